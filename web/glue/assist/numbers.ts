// Changing a number by dragging it sideways, or with Alt and the arrow keys.

import { type Extension, Prec, type StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";

import { element } from "./elements";
import type { Handover } from "./handover";
import type { Language, Literals, Span } from "./language";
import { Gesture, applyStep } from "./steps";

const PIXELS_PER_STEP = 4;
const STEPS_WITH_SHIFT = 10;
const NUMBER_CLASS = "assist-number";
const numberMark = Decoration.mark({ class: NUMBER_CLASS });

export function draggableNumbers(language: Language, handover: Handover, literals: StateField<Literals>): Extension {
  const numberAt = (view: EditorView, position: number): Span | undefined =>
    view.state.field(literals).numbers.find(({ from, to }) => from <= position && position <= to);

  const mousedown = (event: MouseEvent, view: EditorView): boolean => {
    if (event.button !== 0 || event.detail > 1 || event.ctrlKey || event.metaKey || event.altKey) return false;
    const mark = event.target instanceof Element ? event.target.closest(`.${NUMBER_CLASS}`) : null;
    const number = mark && numberAt(view, view.posAtDOM(mark));
    if (number) followPress(view, handover, event, number, stepper(view, language, number));
    return Boolean(number);
  };

  const nudge = (view: EditorView, steps: number): boolean => {
    const { main } = view.state.selection;
    const number = numberAt(view, main.from);
    if (!number || main.to > number.to) return false;
    const insert = stepper(view, language, number)(steps);
    const end = number.from + insert.length;
    applyStep(view, handover, () => ({ edits: [{ ...number, insert }], select: { from: end, to: end } }));
    return true;
  };

  const keys = [
    { key: "Alt-ArrowUp", run: (view: EditorView): boolean => nudge(view, 1) },
    { key: "Alt-ArrowDown", run: (view: EditorView): boolean => nudge(view, -1) },
  ];
  return [
    EditorView.decorations.from(literals, ({ numbers }) =>
      Decoration.set(
        numbers.map(({ from, to }) => numberMark.range(from, to)),
        true,
      ),
    ),
    EditorView.domEventHandlers({ mousedown }),
    Prec.high(keymap.of(keys)),
  ];
}

/** Gives the text for a number at any count of steps from what it is now. */
function stepper(view: EditorView, language: Language, { from, to }: Span): (steps: number) => string {
  const literal = view.state.sliceDoc(from, to);
  const followsMinus = view.state.sliceDoc(Math.max(from - 1, 0), from) === "-";
  return (steps) => {
    const text = steps === 0 ? literal : language.dragged(literal, steps);
    // Two minus signs that touch would be read as one token.
    return followsMinus && text.startsWith("-") ? ` ${text}` : text;
  };
}

/** A press becomes a drag once it has moved a whole step. Otherwise it is a click. */
function followPress(
  view: EditorView,
  handover: Handover,
  press: MouseEvent,
  number: Span,
  textAfter: (steps: number) => string,
): void {
  const { doc } = view.state;
  const listening = new AbortController();
  // It covers the page, to keep the cursor's shape and stop hovering wherever the drag goes.
  const shield = element("div", "assist-drag-shield");
  let gesture: Gesture | undefined;
  let notch = 0;
  let steps = 0;

  const release = (): void => {
    listening.abort();
    shield.remove();
    if (gesture) gesture.end();
    else placeCaret(view, press);
  };
  const move = (event: MouseEvent): void => {
    if (event.buttons === 0 || (gesture ? gesture.isInterrupted : view.state.doc !== doc)) return release();
    const reached = Math.trunc((event.x - press.x) / PIXELS_PER_STEP);
    if (reached === notch) return;
    steps += (reached - notch) * (event.shiftKey ? STEPS_WITH_SHIFT : 1);
    notch = reached;
    if (!gesture) document.body.append(shield);
    gesture ??= new Gesture(view, handover, number);
    gesture.write(textAfter(steps));
  };

  view.focus();
  window.addEventListener("mousemove", move, { signal: listening.signal });
  window.addEventListener("mouseup", release, { signal: listening.signal });
}

function placeCaret(view: EditorView, click: MouseEvent): void {
  const head = view.posAtCoords(click, false);
  const anchor = click.shiftKey ? view.state.selection.main.anchor : head;
  view.dispatch({ selection: { anchor, head }, userEvent: "select.pointer" });
}
