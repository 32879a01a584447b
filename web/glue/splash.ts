// The screen that covers the page until its first frame. It is not drawn from Rust, so that
// it can still speak when the wasm has failed to load or has panicked.

/** Replaces the loading indicator with an explanation, or adds one above a page that has started. Only the first shows. */
export function showFailure(heading: string, advice: string, detail: string): HTMLElement | null {
  const splash = document.getElementById("splash");
  const panel = element("div", "");
  panel.className = splash ? "failure" : "failure over-page";
  panel.setAttribute("role", "alert");
  panel.append(element("h2", heading), element("p", advice), element("pre", detail));
  if (document.querySelector(".failure")) return null;
  if (splash) splash.replaceChildren(element("h1", "Scumble"), panel);
  else document.body.append(panel);
  closeDialogs();
  new MutationObserver(closeDialogs).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  return panel;
}

/** A modal dialog covers the notice and takes every click, and its own buttons may have stopped with the wasm. */
function closeDialogs(): void {
  document.querySelectorAll("dialog").forEach((dialog: HTMLDialogElement): void => dialog.close());
}

function element(tag: string, text: string): HTMLElement {
  const created = document.createElement(tag);
  created.textContent = text;
  return created;
}

function reportFailedStart(cause: unknown): void {
  // The checker's worker loads this too, and has no document.
  if (!globalThis.document?.getElementById("splash")) return;
  const advice = "Check your connection and reload. Scumble needs a browser with WebAssembly.";
  showFailure("The page did not load", advice, String(cause));
}

addEventListener("error", (event: ErrorEvent): void => reportFailedStart(event.message));
addEventListener("unhandledrejection", (event: PromiseRejectionEvent): void => reportFailedStart(event.reason));
