// Changes that are not typed. Each is one undo step, both in CodeMirror's history and in the page's.

import { isolateHistory } from "@codemirror/commands";
import { type Text, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import type { Handover } from "./handover";
import type { Edit, Outcome, Span } from "./language";

export function isWithin(doc: Text, { from, to }: Span): boolean {
  return from >= 0 && from <= to && to <= doc.length;
}

/** Applies edits and then reveals a selection. `decide` runs inside the step, once Rust has the present text. */
export function applyStep(view: EditorView, handover: Handover, decide: () => Outcome | null): void {
  handover.endStep();
  const { doc } = view.state;
  const outcome = decide();
  // Edits meant for some other text would only damage this one.
  if (!outcome || view.state.doc !== doc || !outcome.edits.every((edit) => isWithin(doc, edit))) return;
  const { edits, select } = outcome;
  if (edits.length > 0) view.dispatch({ changes: edits, annotations: isolateHistory.of("full") });
  handover.endStep();
  if (select && isWithin(view.state.doc, select)) reveal(view, select);
}

export function applyEdits(view: EditorView, handover: Handover, edits: Edit[]): void {
  applyStep(view, handover, () => ({ edits, select: null }));
  // A fix that is made out of sight cannot be learnt from.
  const first = Math.min(view.state.doc.length, ...edits.map(({ from }) => from));
  view.dispatch({ effects: EditorView.scrollIntoView(first) });
}

/** Selects a span, and centres it unless it can already be seen. */
function reveal(view: EditorView, { from, to }: Span): void {
  const [place, frame] = [view.coordsAtPos(from), view.scrollDOM.getBoundingClientRect()];
  const isVisible = place !== null && place.top >= frame.top && place.bottom <= frame.bottom;
  const effects = EditorView.scrollIntoView(from, { y: isVisible ? "nearest" : "center" });
  view.dispatch({ selection: { anchor: from, head: to }, effects });
}

/** One literal being rewritten again and again, by a drag or a colour picker. */
export class Gesture {
  readonly original: string;
  private readonly from: number;
  private readonly startTime = Date.now();
  private written: string;
  private doc: Text;

  constructor(
    private readonly view: EditorView,
    private readonly handover: Handover,
    { from, to }: Span,
  ) {
    handover.endStep();
    // Undo scrolls to the caret, so the caret has to be where the change is.
    view.dispatch({ selection: { anchor: from }, annotations: isolateHistory.of("full") });
    this.from = from;
    this.doc = view.state.doc;
    this.original = this.written = this.doc.sliceString(from, to);
  }

  /** Whether something else has changed the text, so that the literal's place is no longer known. */
  get isInterrupted(): boolean {
    return this.view.state.doc !== this.doc;
  }

  write(insert: string): void {
    if (this.isInterrupted || insert === this.written) return;
    const changes = { from: this.from, to: this.from + this.written.length, insert };
    // The history joins changes that are close in time, so these all claim the same instant.
    this.view.dispatch({ changes, annotations: Transaction.time.of(this.startTime) });
    this.written = insert;
    this.doc = this.view.state.doc;
    this.handover.flush();
  }

  end(): void {
    this.view.dispatch({ annotations: isolateHistory.of("full") });
    this.handover.endStep();
  }
}
