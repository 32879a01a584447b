// A thin wrapper round CodeMirror. The text's home is the Rust document; this only shows and edits it.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type SelectionRange, type StateEffect, type Transaction } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  type ViewUpdate,
  highlightActiveLine,
  keymap,
  lineNumbers,
  scrollPastEnd,
} from "@codemirror/view";

import { assistance } from "./assist/assistance";
import { difference } from "./assist/difference";
import { Handover } from "./assist/handover";
import type { Language } from "./assist/language";
import { markProblems } from "./assist/problems";
import { applyEdits } from "./assist/steps";
import { wgsl } from "./wgsl";

function shared(label: string): Extension {
  return [
    wgsl,
    lineNumbers(),
    keymap.of(searchKeymap),
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    // A dropped file is for the page to open, not for pasting into the code.
    EditorView.domEventHandlers({ drop: (event: DragEvent): boolean => Boolean(event.dataTransfer?.files.length) }),
  ];
}

/** Showing a file must not scroll the page, as it would on a phone, nor hide the top of a file that fits. */
function scrollOnlyTheEditor(view: EditorView, range: SelectionRange, { y }: { y: string }): boolean {
  if (y !== "start") return false;
  const fits =
    view.lineBlockAt(view.state.doc.length).bottom < view.scrollDOM.clientHeight - 2 * view.defaultLineHeight;
  view.scrollDOM.scrollTop = fits ? 0 : view.lineBlockAt(range.head).top + view.documentPadding.top - 4;
  return true;
}

/** Besides a paste, dictation and a phone's keyboard can bring many lines at once. */
function writesOverTheTop(transaction: Transaction): boolean {
  return transaction.isUserEvent("input") && transaction.changes.touchesRange(0) !== false;
}

/** The furthest scroll that leaves no more than two empty lines under the text. */
function fullestScroll(view: EditorView): number {
  return view.lineBlockAt(view.state.doc.length).bottom + 2 * view.defaultLineHeight - view.scrollDOM.clientHeight;
}

/** The old text's scroll would hide the start of the new text, above an empty editor. */
function scrollBackTo(top: number, { scrollDOM }: EditorView): void {
  scrollDOM.scrollTop = Math.min(scrollDOM.scrollTop, top);
}

export class Editor {
  private readonly view: EditorView;
  /** Each technique keeps its own undo history, cursor and scroll position. */
  private readonly parked = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private readonly handover: Handover;
  private id: string | null = null;

  constructor(
    parent: HTMLElement,
    onEdit: (id: string, text: string) => void,
    private readonly language: Language,
  ) {
    const sendText = (): void => {
      const typed = this.typed();
      if (typed) onEdit(typed.id, typed.text);
    };
    this.handover = new Handover(sendText, () => language.endStep());
    this.view = new EditorView({ parent });
    // An error takes its room from the bottom of the editor, which may be where the cursor is.
    const keepCursorInView = (): void => this.view.dispatch({ scrollIntoView: this.view.hasFocus });
    new ResizeObserver(keepCursorInView).observe(parent);
  }

  /** Shows a technique. Text that differs from what was last typed replaces it, as one undoable change. */
  show(id: string, text: string): void {
    if (id !== this.id) this.switchTo(id, text);
    if (this.handover.isPending) return;
    const { state } = this.view;
    // CodeMirror has one kind of line ending, so compare the text as it would hold it.
    const [shown, wanted] = [state.doc.toString(), state.toText(text).toString()];
    if (shown === wanted) return;
    this.view.dispatch({ changes: difference(shown, wanted), annotations: isolateHistory.of("full") });
    this.handover.cancel();
  }

  /** The present text, whether or not it has been handed over. */
  typed(): { id: string; text: string } | null {
    return this.id === null ? null : { id: this.id, text: this.view.state.doc.toString() };
  }

  /** Hands over what has been typed without waiting for the pause. */
  flush(): void {
    this.handover.flush();
  }

  /** Drops what is remembered of all other techniques, so that one that reuses an id starts afresh. */
  forget(keep: string[]): void {
    for (const id of this.parked.keys()) if (!keep.includes(id)) this.parked.delete(id);
    if (this.id === null || keep.includes(this.id)) return;
    this.handover.cancel();
    this.id = null;
  }

  /** Replaces the underlines, given JSON for `Problem[]`. */
  markProblems(json: string): void {
    markProblems(this.view, this.handover, JSON.parse(json));
  }

  /** Applies JSON for `Edit[]` as one undo step, and hands the text over at once. */
  applyEdits(json: string): void {
    applyEdits(this.view, this.handover, JSON.parse(json));
  }

  goTo(position: number): void {
    const anchor = Math.min(position, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private switchTo(id: string, text: string): void {
    this.flush();
    if (this.id !== null) this.parked.set(this.id, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    const { state, scroll } = this.parked.get(id) ?? this.open(text);
    this.id = id;
    this.view.setState(state);
    this.view.dispatch({ effects: scroll });
  }

  private open(text: string): { state: EditorState; scroll: StateEffect<unknown> } {
    const onUpdate = (update: ViewUpdate): void => {
      if (update.docChanged) this.handover.schedule();
      if (update.transactions.some(writesOverTheTop)) update.view.requestMeasure({ read: fullestScroll, write: scrollBackTo });
    };
    const extensions = [
      shared("WGSL source"),
      assistance(this.language, this.handover),
      history(),
      bracketMatching(),
      closeBrackets(),
      highlightActiveLine(),
      scrollPastEnd(),
      EditorView.scrollHandler.of(scrollOnlyTheEditor),
      indentOnInput(),
      indentUnit.of("    "),
      // The page checks a lesson's step on this key.
      keymap.of([{ key: "Mod-Enter", run: (): boolean => document.querySelector(".checking") !== null }]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.updateListener.of(onUpdate),
      EditorView.domEventObservers({ blur: (): void => queueMicrotask(() => this.flush()) }),
    ];
    // The controls above already show what the header and Params say, so start at the first function.
    const start = Math.max(text.search(/^(\/\/ .*\n)*fn /m), 0);
    const state = EditorState.create({ doc: text, selection: { anchor: start }, extensions });
    return { state, scroll: EditorView.scrollIntoView(start, { y: "start" }) };
  }
}

/** Fills an element with code that can be read, searched and copied. A line, counted from 1, is picked out. */
export function showReadOnly(parent: HTMLElement, text: string, line?: number): void {
  EditorView.findFromDOM(parent)?.destroy();
  const extensions = [shared("Linked WGSL source"), keymap.of(defaultKeymap), EditorState.readOnly.of(true)];
  const doc = EditorState.create({ doc: text }).doc;
  if (!line || line > doc.lines) {
    new EditorView({ parent, doc, extensions });
    return;
  }
  const anchor = doc.line(line).from;
  const highlight = Decoration.line({ class: "assist-shown-line" }).range(anchor);
  extensions.push(EditorView.decorations.of(Decoration.set(highlight)));
  const scrollTo = EditorView.scrollIntoView(anchor, { y: "center" });
  new EditorView({ parent, doc, extensions, selection: { anchor }, scrollTo });
}
