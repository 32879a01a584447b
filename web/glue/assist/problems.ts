// Underlines errors and warnings, and offers their fixes.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";

import { prose } from "./elements";
import type { Handover } from "./handover";
import type { Problem } from "./language";
import { applyEdits } from "./steps";

export function markProblems(view: EditorView, handover: Handover, problems: Problem[]): void {
  // While a newer text is waiting to be checked, these positions belong to an older one.
  if (handover.isPending) return;
  const { doc } = view.state;
  const diagnostic = ({ from, to, severity, message, fix }: Problem): Diagnostic => {
    const range = { from: Math.min(from, doc.length), to: Math.min(to, doc.length) };
    const marked = { ...range, severity, message, renderMessage: (): HTMLElement => prose(message) };
    if (!fix) return marked;
    const apply = (): void => {
      view.focus();
      if (view.state.doc.eq(doc)) applyEdits(view, handover, fix.edits);
    };
    return { ...marked, actions: [{ name: fix.label, apply }] };
  };
  view.dispatch(setDiagnostics(view.state, problems.map(diagnostic)));
}
