// When the wasm has stopped, says so and offers the work as a file. Nothing here calls that instance.

import { packFiles } from "./checker";
import { Draft } from "./drafts/draft";
import type { Editor } from "./editor";
import { download } from "./handing-out";
import { showFailure } from "./splash";
import { noteTrouble } from "./visits";

let editor: Editor | undefined;

export function rescueFrom(shown: Editor): void {
  editor = shown;
  // A stack overflow or a full memory stops the wasm without a panic.
  addEventListener("error", ({ error }: ErrorEvent): void => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError)
      showCrash("Scumble has stopped", String(error));
  });
}

export function showCrash(heading: string, detail: string): void {
  noteTrouble();
  const advice = "Download your work to be safe, then reload the page. It will start paused, from your latest draft.";
  const panel = showFailure(heading, Draft.current ? advice : "Reload the page to try again.", detail);
  if (!panel || !Draft.current) return;
  const button = Object.assign(document.createElement("button"), {
    className: "primary",
    textContent: "Download my work",
  });
  button.addEventListener("click", (): void => void downloadWork());
  panel.append(button);
}

async function downloadWork(): Promise<void> {
  const [draft, typed] = [Draft.current, editor?.typed()];
  const files = new Map(draft?.names().map((name: string): [string, Uint8Array] => [name, draft.bytesOf(name)]));
  if (typed?.id) files.set(`${typed.id}.wgsl`, new TextEncoder().encode(typed.text));
  try {
    download(`${draft?.title || "project"}.scumble`, await packFiles(files));
  } catch {
    for (const [name, bytes] of files) download(name, new Uint8Array(bytes));
  }
}
