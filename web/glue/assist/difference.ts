// Finds the part of a text that changed, so that the caret and scroll position can stay where they are.

import type { Edit } from "./language";

/** The one edit that turns `before` into `after`, leaving their common start and end alone. */
export function difference(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let prefix = 0;
  while (prefix < shorter && before[prefix] === after[prefix]) prefix += 1;
  if (splitsCharacter(before, prefix)) prefix -= 1;
  let suffix = 0;
  while (prefix + suffix < shorter && before.at(-1 - suffix) === after.at(-1 - suffix)) suffix += 1;
  if (splitsCharacter(before, before.length - suffix)) suffix -= 1;
  return { from: prefix, to: before.length - suffix, insert: after.slice(prefix, after.length - suffix) };
}

/** Whether a position falls between the halves of a surrogate pair. */
function splitsCharacter(text: string, position: number): boolean {
  return (text.codePointAt(position - 1) ?? 0) > 0xffff;
}
