// A swatch before each colour, which opens the browser's colour picker.

import { type Extension, Prec, type StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import { element } from "./elements";
import type { Handover } from "./handover";
import type { Language, Literals } from "./language";
import { Gesture } from "./steps";

type Connect = (input: HTMLInputElement, view: EditorView) => void;

class Swatch extends WidgetType {
  constructor(
    private readonly hex: string,
    private readonly connect: Connect,
  ) {
    super();
  }

  override eq(other: Swatch): boolean {
    return other.hex === this.hex;
  }

  override toDOM(view: EditorView): HTMLElement {
    const input = element("input", "assist-swatch");
    input.type = "color";
    input.value = this.hex;
    input.setAttribute("aria-label", "Colour");
    // Escape and Tab must leave the editor, not stop at every colour in it.
    input.tabIndex = -1;
    this.connect(input, view);
    return input;
  }

  /** Keeps the same input, since an open picker closes when its input is replaced. */
  override updateDOM(input: HTMLInputElement): boolean {
    // The text rounds a colour, and writing that back would fight the picker.
    if (!("picking" in input.dataset)) input.value = this.hex;
    return true;
  }

  /** The input keeps the focus after a pick, and undo should still work from there. */
  override ignoreEvent(event: Event): boolean {
    return !(event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey));
  }
}

export function swatches(language: Language, handover: Handover, literals: StateField<Literals>): Extension {
  const connect: Connect = (input, view) => {
    let pick: { gesture: Gesture; originalHex: string } | undefined;

    const recolor = (): void => {
      if (!pick || pick.gesture.isInterrupted) {
        const position = view.posAtDOM(input);
        const color = view.state.field(literals).colors.find(({ from }) => from === position);
        if (!color) return;
        input.dataset.picking = "";
        pick = { gesture: new Gesture(view, handover, color), originalHex: color.hex };
      }
      const { gesture, originalHex } = pick;
      // Cancelling goes back to the first colour, which should bring back its exact digits.
      gesture.write(input.value === originalHex ? gesture.original : language.recolored(gesture.original, input.value));
    };
    const finish = (): void => {
      const gesture = pick?.gesture;
      pick = undefined;
      delete input.dataset.picking;
      gesture?.end();
    };

    input.addEventListener("input", recolor);
    input.addEventListener("change", finish);
    // A cancelled pick sends no change event. Blur can come in the middle of an update, so it waits.
    input.addEventListener("click", finish);
    input.addEventListener("blur", () => queueMicrotask(finish));
  };

  const decorate = ({ colors }: Literals): DecorationSet =>
    Decoration.set(
      colors.map(({ from, hex }) => Decoration.widget({ widget: new Swatch(hex, connect), side: -1 }).range(from)),
      true,
    );
  // The lowest precedence keeps an input out of the highlighting's spans, which are rebuilt as the text changes.
  return Prec.lowest(EditorView.decorations.from(literals, decorate));
}
