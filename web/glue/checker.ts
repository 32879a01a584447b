// A second instance of the page's wasm, in a worker. Users' text is checked there, so that it cannot
// block typing, and an instance that crashes or hangs is thrown away.

import type { Job } from "./checker-worker";

/** Far longer than any file within the limits takes, even on a slow and busy laptop. */
const PATIENCE_MS = 15_000;

let program: { script: string; module: WebAssembly.Module } | undefined;
let instance: Promise<Worker> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Says what to run. The worker starts when it is first needed, or now if `atOnce`. */
export function startChecker(script: string, module: WebAssembly.Module, atOnce: boolean): void {
  program = { script, module };
  if (atOnce) checkText("").catch((): void => {});
}

/** Resolves to the verdict as JSON, or rejects with the reason that there is none. */
export function checkText(text: string): Promise<string> {
  return run({ kind: "check", text });
}

/** Zips a project. It works after the page's own instance has stopped. */
export function packFiles(files: Map<string, Uint8Array>): Promise<Uint8Array<ArrayBuffer>> {
  return run({ kind: "pack", names: [...files.keys()], contents: [...files.values()] });
}

function run<T>(job: Job): Promise<T> {
  const done = queue.then(async (): Promise<T> => {
    try {
      return await ask<T>(await (instance ??= spawn()), job, PATIENCE_MS);
    } catch (cause) {
      instance?.then((worker: Worker): void => worker.terminate()).catch((): void => {});
      instance = undefined;
      throw cause;
    }
  });
  queue = done.catch((): void => {});
  return done;
}

async function spawn(): Promise<Worker> {
  try {
    const worker = new Worker(new URL("checker-worker.js", import.meta.url), { type: "module" });
    if (program) await ask(worker, { kind: "start", ...program }, 8 * PATIENCE_MS);
    return worker;
  } catch {
    throw "the checker did not load, so this text has not been checked. Check the connection, and type again";
  }
}

function ask<T>(worker: Worker, job: Job, patience: number): Promise<T> {
  let timer: number | undefined;
  const answer = new Promise<T>((resolve, reject): void => {
    const advice = "Undo the last change, or write it another way";
    const crash = (): void => reject(`the compiler crashed on this text. ${advice}`);
    timer = setTimeout(
      (): void => reject(`checking this text took more than ${patience / 1000} seconds. ${advice}`),
      patience,
    );
    worker.onmessage = ({ data }: MessageEvent<{ result: T } | null>): void => (data ? resolve(data.result) : crash());
    worker.onerror = (event: ErrorEvent): void => {
      event.preventDefault();
      crash();
    };
    worker.postMessage(job);
  });
  return answer.finally((): void => clearTimeout(timer));
}
