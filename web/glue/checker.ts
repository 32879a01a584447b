// Users' text is checked in a worker, so that it cannot block typing. An instance that crashes or hangs is thrown away.

import { Failure, Instance } from "./instance";

/** Far longer than any file within the limits takes, even on a slow and busy laptop. */
const PATIENCE_MS = 15_000;
const ADVICE = "Undo the last change, or write it another way";

let instance = new Instance();
let queue: Promise<unknown> = Promise.resolve();

/** Resolves to the verdict as JSON, or rejects with the reason that there is none. */
export function checkText(text: string): Promise<unknown> {
  return inTurn((): Promise<unknown> => check(text));
}

async function check(text: string): Promise<unknown> {
  const stopAfter = (milliseconds: number): number => setTimeout((): void => instance.stop(), milliseconds);
  let [timer, hasLoaded] = [stopAfter(8 * PATIENCE_MS), false];
  try {
    await instance.load();
    clearTimeout(timer);
    [timer, hasLoaded] = [stopAfter(PATIENCE_MS), true];
    return await instance.call("verdict_on", [text]);
  } catch (cause) {
    instance.stop();
    instance = new Instance();
    if (!hasLoaded)
      throw "the checker did not load, so this text has not been checked. Check the connection, and type again";
    if (cause === Failure.Stopped) throw `checking this text took more than ${PATIENCE_MS / 1000} seconds. ${ADVICE}`;
    throw `the compiler crashed on this text. ${ADVICE}`;
  } finally {
    clearTimeout(timer);
  }
}

/** Starts the worker before anything waits for it. */
export function warmUp(): void {
  checkText("").catch((): void => {});
}

function inTurn(work: () => Promise<unknown>): Promise<unknown> {
  const done = queue.then(work);
  queue = done.catch((): void => {});
  return done;
}

function callInTurn(name: string, ...inputs: unknown[]): Promise<unknown> {
  return inTurn((): Promise<unknown> => instance.call(name, inputs));
}

/** Zips a project. It works after the page's own instance has stopped, and with no connection. */
export function packFiles(files: Map<string, Uint8Array>): Promise<Uint8Array<ArrayBuffer>> {
  return callInTurn("pack_files", [...files.keys()], [...files.values()]) as Promise<Uint8Array<ArrayBuffer>>;
}

const textures = new Map<string, Promise<unknown>>();

/** Has the worker paint some generated textures. It is one job, so that it needs no turns from a page that is busy. */
export function orderTextures(names: string[]): void {
  const fresh = names.filter((name: string): boolean => !textures.has(name));
  if (fresh.length === 0) return;
  const painted = callInTurn("generate_textures", fresh).catch((): unknown[] => []) as Promise<unknown[]>;
  for (const [index, name] of fresh.entries()) {
    textures.set(name, painted.then((all: unknown[]): unknown[] => all.slice(3 * index, 3 * index + 3)));
  }
}

/** Resolves to the width, height and bytes of a texture that has been ordered, or to nothing if the worker failed. */
export async function takeTexture(name: string): Promise<unknown> {
  const painted = textures.get(name);
  textures.delete(name);
  return (await painted) ?? [];
}
