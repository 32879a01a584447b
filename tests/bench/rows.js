// How measurements become rows.

import { launch } from "../browser/session.js";
import { OPTIONS } from "./options.js";

const SAMPLES = 7;

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A row that holds if its figure is at most its target. */
export function atMost(name, figure, target, detail) {
  return { name, figure: Number(figure.toFixed(2)), target, holds: figure <= target, detail };
}

/** Takes turns between two measurements in milliseconds, so that both meet the same load. The first turn only warms up. */
export async function ratio(name, target, ours, theirs, samples = SAMPLES) {
  const pairs = [];
  for (let turn = 0; turn <= Number(OPTIONS.samples ?? samples); turn++) pairs.push([await ours(turn), await theirs(turn)]);
  const [a, b] = [0, 1].map((side) => median(pairs.slice(1).map((pair) => pair[side])));
  return atMost(name, a / b, target, `${a.toFixed(0)} ms against ${b.toFixed(0)} ms`);
}

/** A row for ten times some input. `measureFor` takes an amount, and returns a measurement. */
export function tenTimes(name, unit, amount, measureFor) {
  return ratio(`${name}: ${10 * amount} ${unit} over ${amount}`, 11, measureFor(10 * amount), measureFor(amount), 1);
}

/** Runs `use` in a browser of its own, which has compiled and cached nothing. */
export async function inFreshBrowser(use, folder, flags) {
  const browser = await launch(flags, folder);
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}
