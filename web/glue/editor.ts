// A thin wrapper round CodeMirror. The text's home is the Rust document; this only shows and edits it.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, type ViewUpdate, highlightActiveLine, keymap, lineNumbers, scrollPastEnd } from "@codemirror/view";

import { wgsl } from "./wgsl";

/** Long enough to skip the keystrokes inside a word, short enough to feel immediate. */
const TYPING_PAUSE_MS = 90;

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

export class Editor {
  private readonly view: EditorView;
  /** Each technique keeps its own undo history, cursor and scroll position. */
  private readonly parked = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private id: string | null = null;
  private timer: number | undefined;

  constructor(
    parent: HTMLElement,
    private readonly onEdit: (id: string, text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Shows a technique. Text that differs from what was last typed replaces it, as one undoable change. */
  show(id: string, text: string): void {
    if (id !== this.id) this.switchTo(id, text);
    if (this.timer !== undefined || text === this.view.state.doc.toString()) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.cancelPending();
  }

  /** Underlines an error, given in UTF-16 units. An empty message clears it. */
  markError(from: number, to: number, message: string): void {
    // While a newer text is waiting to be checked, these positions belong to an older one.
    if (this.timer !== undefined) return;
    const { state } = this.view;
    const range = { from: Math.min(from, state.doc.length), to: Math.min(to, state.doc.length) };
    this.view.dispatch(setDiagnostics(state, message ? [{ ...range, severity: "error", message }] : []));
  }

  goTo(position: number): void {
    const anchor = Math.min(position, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** Hands over what has been typed without waiting for the pause. */
  private flush(): void {
    if (this.timer === undefined || this.id === null) return;
    this.cancelPending();
    this.onEdit(this.id, this.view.state.doc.toString());
  }

  private cancelPending(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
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
      if (!update.docChanged) return;
      this.cancelPending();
      this.timer = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
    };
    const extensions = [
      shared("WGSL source"),
      history(),
      bracketMatching(),
      closeBrackets(),
      highlightActiveLine(),
      scrollPastEnd(),
      indentOnInput(),
      indentUnit.of("    "),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.updateListener.of(onUpdate),
      EditorView.domEventObservers({ blur: (): void => queueMicrotask(() => this.flush()) }),
    ];
    // The controls above already show what the header and Params say, so start at the first function.
    const start = Math.max(text.search(/^(\/\/ .*\n)*fn /m), 0);
    const state = EditorState.create({ doc: text, selection: { anchor: start }, extensions });
    return { state, scroll: EditorView.scrollIntoView(start, { y: "start", yMargin: 4 }) };
  }
}

/** Fills an element with code that can be read, searched and copied. */
export function showReadOnly(parent: HTMLElement, text: string): void {
  EditorView.findFromDOM(parent)?.destroy();
  const extensions = [shared("Linked WGSL source"), keymap.of(defaultKeymap), EditorState.readOnly.of(true)];
  new EditorView({ parent, doc: text, extensions });
}
