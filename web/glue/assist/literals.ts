// Keeps track of where the numbers and colours are.

import { StateField, type Text, type Transaction } from "@codemirror/state";

import type { Language, Literals } from "./language";
import { isWithin } from "./steps";

/** The whole text is searched on every keystroke, which would slow typing in a larger one. */
const LARGEST_TEXT_BYTES = 64 * 1024;
const NONE: Literals = { numbers: [], colors: [] };

export function trackLiterals(language: Language): StateField<Literals> {
  return StateField.define<Literals>({
    create: ({ doc }): Literals => find(language, doc),
    update: (literals: Literals, transaction: Transaction): Literals =>
      transaction.docChanged ? find(language, transaction.newDoc) : literals,
  });
}

function find(language: Language, doc: Text): Literals {
  if (doc.length > LARGEST_TEXT_BYTES) return NONE;
  const text = doc.toString();
  if (new TextEncoder().encode(text).length > LARGEST_TEXT_BYTES) return NONE;
  const { numbers, colors }: Literals = JSON.parse(language.literals(text)) ?? NONE;
  return {
    numbers: numbers.filter((number) => isWithin(doc, number) && number.from < number.to),
    colors: colors.filter((color) => isWithin(doc, color)),
  };
}
