// Ways for work to leave the page.

import type { Video } from "./video";

/** Offers text or bytes to the user as a downloaded file. */
export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copies what a box holds, and leaves it selected in case that fails. */
export async function copyFrom(box: HTMLTextAreaElement): Promise<boolean> {
  box.focus();
  box.select();
  // Over plain http there is no `navigator.clipboard`, and the old command works only straight after a click.
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return false;
  }
}

/** Fetches the video encoder, which few visits need. */
export async function beginVideo(width: number, height: number, fps: number): Promise<Video> {
  const script = new URL("video.js", import.meta.url).href;
  const video: typeof import("./video") = await import(script);
  return video.beginVideo(width, height, fps);
}
