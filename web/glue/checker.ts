// Users' text is checked in a worker, so that it cannot block typing. An instance that crashes or hangs is thrown away.

import { Failure, Instance } from "./instance";

/** Far longer than any file within the limits takes, even on a slow and busy laptop. */
const PATIENCE_MS = 15_000;
const ADVICE = "Undo the last change, or write it another way";

let instance = new Instance();
let queue: Promise<unknown> = Promise.resolve();

/** Resolves to the verdict as JSON, or rejects with the reason that there is none. */
export function checkText(text: string): Promise<unknown> {
  const done = queue.then((): Promise<unknown> => check(text));
  queue = done.catch((): void => {});
  return done;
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

function callInTurn(name: string, ...inputs: unknown[]): Promise<unknown> {
  const done = queue.then((): Promise<unknown> => instance.call(name, inputs));
  queue = done.catch((): void => {});
  return done;
}

/** Zips a project. It works after the page's own instance has stopped, and with no connection. */
export function packFiles(files: Map<string, Uint8Array>): Promise<Uint8Array<ArrayBuffer>> {
  return callInTurn("pack_files", [...files.keys()], [...files.values()]) as Promise<Uint8Array<ArrayBuffer>>;
}

/** Paints one of the generated textures, while the page gets on with its shaders. */
export function generateTexture(name: string): Promise<unknown> {
  return callInTurn("generate_texture", name);
}
