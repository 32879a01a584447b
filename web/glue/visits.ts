// Notices that an earlier visit crashed or hung. Each visit leaves a note until it ends properly, and
// answers when asked, so a note whose visit does not answer is from one that went wrong. A busy tab may be
// slow to answer, so each also holds a lock where there are any; plain http has none.
// A hidden tab leaves no note, because the system may end it at any time. A hung one never learns that it is hidden.

import { notesStarting, randomId, readNote, writeNote } from "./notes";

const TIME_TO_ANSWER_MS = 400;

let key = "";
/** How many visits in a row went wrong before this one drew anything. */
let failedStarts = 0;
let isTroubled = false;

/** Resolves to 0 after a clean visit, 1 after one that went wrong, and more after each that then failed to start. */
export async function beginVisit(): Promise<number> {
  const [others, channel] = [new Set(notesStarting("visit.")), new BroadcastChannel("scumble.visits")];
  key = `visit.${randomId()}`;
  if ("locks" in navigator) {
    void navigator.locks.request(key, (): Promise<never> => new Promise((): void => {})).catch((): void => {});
    const { held } = await navigator.locks.query().catch((): LockManagerSnapshot => ({}));
    for (const { name } of held ?? []) others.delete(name ?? "");
  }
  await new Promise<void>((resolve): void => {
    channel.onmessage = ({ data }: MessageEvent<string>): void => {
      if (data === "who") channel.postMessage(key);
      if (others.delete(data) && others.size === 0) resolve();
    };
    channel.postMessage("who");
    if (others.size === 0) resolve();
    setTimeout(resolve, TIME_TO_ANSWER_MS);
  });
  for (const other of others) {
    // A visit that was just ending has removed its note by now.
    const note = readNote("localStorage", other);
    if (note !== null) failedStarts = Math.max(failedStarts, 1 + Number(note));
    writeNote("localStorage", other, null);
  }
  leaveNote();
  addEventListener("pageshow", leaveNote);
  document.addEventListener("visibilitychange", leaveNote);
  addEventListener("pagehide", (): void => void (isTroubled || writeNote("localStorage", key, null)));
  return failedStarts;
}

export function noteFirstFrame(): void {
  failedStarts = 0;
  leaveNote();
}

/** Makes the next visit careful, however this one ends. */
export function noteTrouble(): void {
  isTroubled = true;
  leaveNote();
}

function leaveNote(): void {
  // An embedded page begins no visit.
  if (key) writeNote("localStorage", key, document.hidden && !isTroubled ? null : String(failedStarts));
}
