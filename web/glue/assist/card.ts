// The card that explains what is under the pointer or the caret, and offers its actions.

import { closeCompletion } from "@codemirror/autocomplete";
import { type Extension, type Transaction, findClusterBreak } from "@codemirror/state";
import {
  EditorView,
  type PluginValue,
  type Tooltip,
  type TooltipView,
  ViewPlugin,
  activateHover,
  closeHoverTooltips,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";

import { describe, runAction } from "./actions";
import { element, prose } from "./elements";
import type { Handover } from "./handover";
import type { Description, Language } from "./language";

const HOVER_TIME_MS = 400;

export function card(language: Language, handover: Handover): Extension {
  // A pointer that was left on a name after a click, or while typing, is not asking about it.
  let isAsking = false;

  const tooltipAt = (view: EditorView, boundary: number, side: -1 | 1): Tooltip | null => {
    if (!isAsking) return null;
    const position = side < 0 ? findClusterBreak(view.state.doc.toString(), boundary, false) : boundary;
    const found = describe(view, language, position);
    if (!found || position < found.from || position >= found.to) return null;
    if (!found.signature && !found.doc && found.actions.length === 0) return null;
    const run = (name: string): void => {
      close(view);
      runAction(view, language, handover, name, position);
    };
    return { pos: found.from, end: found.to, above: true, create: (): TooltipView => ({ dom: render(found, run) }) };
  };
  const ask = (view: EditorView): boolean => {
    isAsking = true;
    return openAtCaret(view);
  };

  return [
    hoverTooltip(tooltipAt, { hoverTime: HOVER_TIME_MS, hideOnChange: true }),
    EditorView.domEventObservers({
      mousemove: (event): void => void (isAsking = event.buttons === 0),
      mousedown: (): void => void (isAsking = false),
      keydown: (): void => void (isAsking = false),
    }),
    keymap.of([{ key: "Mod-.", run: ask }]),
    ViewPlugin.define(dismissal),
  ];
}

function render({ signature, doc, actions }: Description, run: (name: string) => void): HTMLElement {
  const dom = element("div", "assist-card");
  if (signature) dom.append(element("div", "assist-signature", signature));
  if (doc) dom.append(prose(doc));
  if (actions.length === 0) return dom;
  const row = dom.appendChild(element("div", "assist-actions"));
  for (const { name, label } of actions) {
    const button = row.appendChild(element("button", "assist-action", label));
    button.addEventListener("click", () => run(name));
  }
  return dom;
}

/** Opens any problem's tooltip along with the card, which puts its fix in reach of the keyboard. */
function openAtCaret(view: EditorView): boolean {
  const until = (transaction: Transaction): boolean => transaction.docChanged || transaction.selection !== undefined;
  const { head } = view.state.selection.main;
  closeCompletion(view);
  close(view);
  view.dispatch({ effects: EditorView.scrollIntoView(head) });
  activateHover(view, head, 1, { until });
  if (!hasHoverTooltips(view.state)) activateHover(view, head, -1, { until });
  view.dom.querySelector<HTMLElement>(".cm-tooltip-hover button")?.focus({ preventScroll: true });
  return true;
}

function close(view: EditorView): void {
  if (hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
}

/** Closes the card on Escape or when the focus moves on. CodeMirror's own handlers hear nothing from tooltips. */
function dismissal(view: EditorView): PluginValue {
  const listening = new AbortController();
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !hasHoverTooltips(view.state)) return;
    view.focus();
    close(view);
  };
  const closeIfLeft = (): void => {
    if (!view.dom.contains(document.activeElement)) close(view);
  };
  view.dom.addEventListener("keydown", onKey, { signal: listening.signal });
  // Focus can be lost in the middle of an update, when nothing may be dispatched.
  view.dom.addEventListener("focusout", () => setTimeout(closeIfLeft), { signal: listening.signal });
  return { destroy: (): void => listening.abort() };
}
