// The list of names that could go at the caret.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  completionKeymap,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec, StateField, Transaction } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

import { prose } from "./elements";
import type { Completions, Language, Suggestion } from "./language";

/** An Enter this soon after a letter was on its way before the list could be read. */
const READING_TIME_MS = 150;

const lastChangeTime = StateField.define<number>({
  create: (): number => 0,
  update: (time: number, transaction: Transaction): number =>
    transaction.docChanged ? (transaction.annotation(Transaction.time) ?? time) : time,
});

export function completion(language: Language): Extension {
  const keys = [
    { key: "Tab", run: acceptCompletion },
    { key: "Enter", run: acceptUnlessEndingLine },
    ...completionKeymap.filter(({ key }) => key !== "Enter"),
  ];
  return [
    lastChangeTime,
    autocompletion({
      override: [(context): CompletionResult | null => suggest(language, context)],
      defaultKeymap: false,
      icons: false,
      optionClass: ({ type }): string => `assist-${type}`,
    }),
    Prec.highest(keymap.of(keys)),
  ];
}

function suggest(language: Language, context: CompletionContext): CompletionResult | null {
  if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_.@]/u)) return null;
  const found: Completions | null = JSON.parse(language.complete(context.state.doc.toString(), context.pos));
  if (!found) return null;
  return {
    from: found.from,
    options: found.options.map(option),
    // Answering at once keeps an open list from being disabled between keystrokes.
    update: (_result, _from, _to, next): CompletionResult | null => suggest(language, next),
  };
}

function option({ label, kind, detail, doc, boost }: Suggestion): Completion {
  return { label, type: kind, detail, boost, info: doc ? (): HTMLElement => prose(doc) : undefined };
}

function acceptUnlessEndingLine(view: EditorView): boolean {
  const { state } = view;
  const label = selectedCompletion(state)?.label;
  if (label === undefined || Date.now() - state.field(lastChangeTime) < READING_TIME_MS) return false;
  const { head } = state.selection.main;
  const word = state.sliceDoc(state.wordAt(head)?.from ?? head, head);
  const isAlreadyTyped = label === word || label === `@${word}`;
  return !isAlreadyTyped && acceptCompletion(view);
}
