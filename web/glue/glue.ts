// What the Rust page imports. Its side of this is web/src/page/glue.rs.

export { Editor, showReadOnly } from "./editor";
export { showFailure } from "./splash";

/** Offers text to the user as a downloaded file. */
export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
