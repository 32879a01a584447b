// Everything that the editor can do once it has a language to ask.

import type { Extension } from "@codemirror/state";
import { EditorView, type Rect, tooltips } from "@codemirror/view";

import { sourceShortcuts } from "./actions";
import { card } from "./card";
import { completion } from "./completion";
import type { Handover } from "./handover";
import type { Language } from "./language";
import { trackLiterals } from "./literals";
import { draggableNumbers } from "./numbers";
import { swatches } from "./swatches";

const WINDOW_MARGIN = 8;
let isTabbing = false;
addEventListener("keydown", (event: KeyboardEvent): void => void (isTabbing = event.key === "Tab"), true);
addEventListener("keyup", (): void => void (isTabbing = false), true);

/** As long as CodeMirror itself waits for a Tab after Escape. */
const TAB_LEAVES_FOR_MS = 2000;

export function assistance(language: Language, handover: Handover): Extension {
  const literals = trackLiterals(language);
  return [
    completion(language),
    card(language, handover),
    sourceShortcuts(language, handover),
    literals,
    draggableNumbers(language, handover, literals),
    swatches(language, handover, literals),
    tooltips({ tooltipSpace }),
    EditorView.domEventObservers({ keydown: letTabLeaveAfterEscape, focus: letTabPassThrough, mousedown: keepTab }),
  ];
}

/** The panel is narrow, so tooltips may spread over the whole window. */
function tooltipSpace(): Rect {
  const { clientWidth, clientHeight } = document.documentElement;
  const [right, bottom] = [clientWidth - WINDOW_MARGIN, clientHeight - WINDOW_MARGIN];
  return { left: WINDOW_MARGIN, top: WINDOW_MARGIN, right, bottom };
}

/** Someone who is tabbing across the page must not indent the code on the way. Any other key ends this. */
function letTabPassThrough(_: FocusEvent, view: EditorView): void {
  if (isTabbing) view.setTabFocusMode(Number.MAX_SAFE_INTEGER);
}

function keepTab(_: MouseEvent, view: EditorView): void {
  view.setTabFocusMode(false);
}

/** CodeMirror does this only for an Escape that closed nothing, so a completion list would trap the keyboard. */
function letTabLeaveAfterEscape(event: KeyboardEvent, view: EditorView): void {
  if (event.key === "Escape") view.setTabFocusMode(TAB_LEAVES_FOR_MS);
}
