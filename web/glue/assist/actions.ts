// Running the actions that Rust offers for a name or a number, and the shortcuts for going to a name's source.

import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

import type { Handover } from "./handover";
import type { Description, Language } from "./language";
import { applyStep } from "./steps";

const SOURCE_ACTION = "source";

export function describe(view: EditorView, language: Language, position: number): Description | null {
  return JSON.parse(language.describe(view.state.doc.toString(), position));
}

export function runAction(view: EditorView, language: Language, handover: Handover, name: string, at: number): void {
  // Focus comes first, so that a dialog that the action opens gives it back to the text.
  view.focus();
  applyStep(view, handover, () => JSON.parse(language.act(name, view.state.doc.toString(), at)));
}

export function sourceShortcuts(language: Language, handover: Handover): Extension {
  const goToSource = (view: EditorView, position: number): boolean => {
    const isOffered = describe(view, language, position)?.actions.some(({ name }) => name === SOURCE_ACTION) ?? false;
    if (isOffered) runAction(view, language, handover, SOURCE_ACTION, position);
    return isOffered;
  };
  const mousedown = (event: MouseEvent, view: EditorView): boolean => {
    if (event.button !== 0 || !(event.ctrlKey || event.metaKey)) return false;
    const position = view.posAtCoords(event);
    if (position === null) return false;
    // The blank beyond a line's end also gives the position of its last name.
    const isOnText = Math.abs((view.coordsAtPos(position)?.left ?? Infinity) - event.x) <= view.defaultCharacterWidth;
    return isOnText && goToSource(view, position);
  };
  return [
    keymap.of([{ key: "F12", run: (view): boolean => goToSource(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({ mousedown }),
  ];
}
