// Finds the controls of any panel, and works one as its kind allows, with real pointer and key input.

const CONTROLS = "button, input, select, summary, .cue, .cm-content, .map > div, [role=application], [role=slider]";
const WORDS = ["0.3", "1", "-2", "0,75", "1e9", "", "#3a7", "paint", "Été <b>", 'a/b "c"'];
const CODE = ["// note\n", "let ", "}", "1.0", "pixel.", "\n"];
const KEYS = ["Enter", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "+", "-", "a", "e", "Delete", "Shift+ArrowLeft"];

/** Those that are on show and enabled, apart from any that match the selector `spared`. */
export function controlsIn(root, spared) {
  return root.locator(CONTROLS).evaluateAll((elements, spared) => {
    const describe = (element, index) => {
      if (element.disabled || element.matches(spared) || !element.checkVisibility({ visibilityProperty: true })) return [];
      const kind = element.matches("input, select") ? element.type : element.matches(".cm-content") ? "code" : element.matches("div") ? "area" : "button";
      // Leave out the parts of a label that change with its value.
      const words = element.labels?.[0]?.textContent.replace(/[\d.]+$/, "") || (element.querySelector("strong") ?? element).textContent;
      // A version's text is its time, which differs from run to run.
      const name = element.matches(".version, .cm-content") ? element.classList[0] : element.ariaLabel || words.trim() || element.title;
      const options = [...(element.options ?? [])].filter((option) => !option.disabled && !option.selected).map((option) => option.index);
      return [{ index, kind, options, name: name.slice(0, 40), takesKeys: element.tabIndex >= 0 }];
    };
    return elements.flatMap(describe);
  }, spared);
}

/** Scrolls to a control, and gives the part of it that is in the window, unless something covers that. */
function boxOf(root, { index }) {
  return root.locator(CONTROLS).evaluateAll((elements, index) => {
    const element = elements[index];
    if (!element) return null;
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { left, top, right, bottom } = (element.closest(".cm-scroller") ?? element).getBoundingClientRect();
    const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
    const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y];
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? { x, y, width, height } : null;
  }, index);
}

/** Chooses something to do to a control. Returns it in words and as a function, or nothing if the control is covered. */
export async function planFor(root, control, random) {
  const box = await boxOf(root, control);
  if (!box) return null;
  const [{ mouse, keyboard }, element] = [root.page(), root.locator(CONTROLS).nth(control.index)];
  const at = ([u, v]) => [box.x + u * box.width, box.y + v * box.height];
  const share = () => (10 + random.below(81)) / 100;
  const click = (point = [0.5, 0.5]) => mouse.click(...at(point));
  const drag = (from, to) => [
    `drag from ${from} to ${to} on`,
    async () => {
      await mouse.move(...at(from));
      await mouse.down();
      await mouse.move(...at(to), { steps: 2 });
      await mouse.up();
    },
  ];
  const press = (key) => [`press ${key} on`, () => element.press(key)];
  const enter = (text) => [
    `enter ${JSON.stringify(text)} in`,
    async () => {
      await element.fill(text);
      await keyboard.press("Tab");
    },
  ];
  switch (control.kind) {
    case "range":
      return random.below(4) ? drag([share(), 0.5], [share(), 0.5]) : press(random.pick(["Home", "End", "ArrowRight"]));
    case "text":
    case "search":
      return enter(random.pick(WORDS));
    case "number":
      return enter(random.pick(["0", "3", "16", "-1", "2.5", ""]));
    case "color":
      return enter(random.pick(["#000000", "#3377aa", "#ffffff"]));
    case "select-one": {
      const index = random.pick(control.options);
      return index === undefined ? null : [`choose option ${index} of`, () => element.selectOption({ index })];
    }
    case "code": {
      const text = random.pick(CODE);
      const type = async () => {
        await click();
        await keyboard.insertText(text);
        // Leaving hands the text over without waiting for a pause.
        await element.blur();
      };
      return [`type ${JSON.stringify(text)} in`, type];
    }
    case "area": {
      const [from, to] = [[share(), share()], [share(), share()]];
      const keys = control.takesKeys ? [press(random.pick(KEYS))] : [];
      return random.pick([drag(from, to), drag(from, to), [`click ${from} on`, () => click(from)], ...keys]);
    }
    default:
      return control.name.startsWith("Move ") ? drag([0.5, 0.5], [0.5, random.pick([-1, 2])]) : ["click", click];
  }
}
