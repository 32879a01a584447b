// Web storage, for small notes. A browser may refuse even a look at it, and the page then goes without.

export type Place = "localStorage" | "sessionStorage";

export function readNote(place: Place, key: string): string | null {
  try {
    return window[place].getItem(`scumble.${key}`);
  } catch {
    return null;
  }
}

/** With null, removes the note. Returns whether it could. */
export function writeNote(place: Place, key: string, value: string | null): boolean {
  try {
    if (value === null) window[place].removeItem(`scumble.${key}`);
    else window[place].setItem(`scumble.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function notesStarting(prefix: string, place: Place = "localStorage"): string[] {
  try {
    const keys = Object.keys(window[place]).filter((key: string): boolean => key.startsWith(`scumble.${prefix}`));
    return keys.map((key: string): string => key.slice("scumble.".length));
  } catch {
    return [];
  }
}

/** Not `randomUUID`, which plain http lacks. */
export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part: number): string => part.toString(36)).join("");
}
