// Lets the frame loop rest. Asking for every animation frame costs a tenth of a core, even if nothing is drawn.

/** The loop still looks round this often, for what wakes nobody, such as a lost device. */
const LONGEST_REST_MS = 400;

let sleeper: (() => void) | undefined;
let timer: number | undefined;
let watched: Element | undefined;
/** It is made on first use, because a worker loads this file too. */
let observer: ResizeObserver | undefined;

/** Calls `resume` once: at `wakeFrameLoop`, when `canvas` changes size, or after the longest rest. */
export function restUntilWoken(canvas: Element, resume: () => void): void {
  if (canvas !== watched) {
    observer ??= new ResizeObserver(wakeFrameLoop);
    observer.disconnect();
    observer.observe((watched = canvas));
  }
  sleeper = resume;
  timer = setTimeout(wakeFrameLoop, LONGEST_REST_MS);
}

export function wakeFrameLoop(): void {
  const resume = sleeper;
  if (resume === undefined) return;
  sleeper = undefined;
  clearTimeout(timer);
  resume();
}
