// Shows how far start-up has got, and fetches what the first frame does without.

import type * as Editing from "./editor";

/** The share of the bar that the first download fills. Opening the scene takes the rest. */
const DOWNLOAD_SHARE = 0.8;

/** Fetches the program, which is `size` bytes once it has been decompressed, and moves the splash's bar. */
export async function fetchProgram(address: string, size: number): Promise<Response> {
  const response = await fetch(address);
  let arrived = 0;
  const write = ({ length }: Uint8Array): void => {
    arrived += length;
    document.querySelector("#splash progress")?.setAttribute("value", String((DOWNLOAD_SHARE * arrived) / size));
  };
  // The browser caches compiled code only for the response that it made itself, so the copy is the one that is counted.
  response.clone().body?.pipeTo(new WritableStream({ write })).catch((): void => {});
  return response;
}

/** These two are there once `loadEditor` has finished. */
export let Editor: typeof Editing.Editor;
export let showReadOnly: typeof Editing.showReadOnly;

let editing: Promise<typeof Editing> | undefined;

/** Starts fetching the code editor, if that has not begun. */
export async function loadEditor(): Promise<void> {
  ({ Editor, showReadOnly } = await (editing ??= import(new URL("editor.js", import.meta.url).href)));
}
