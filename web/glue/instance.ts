// Another instance of the page's wasm, in a worker, for work that may be slow or may crash.

import type { Answer, Job } from "./worker";

/** Why a call got no answer. A refusal is the wasm's own words instead. */
export const enum Failure {
  NotLoaded = "the page's helper did not load. Check the connection, and try again",
  Crashed = "it needs more memory than this browser gives, or is damaged",
  Stopped = "it was cancelled",
}

let program: Job;

/** Says what every instance runs. */
export function useProgram(script: string, module: WebAssembly.Module): void {
  program = { script, module };
}

/** It takes one call at a time. */
export class Instance {
  private worker?: Worker;
  private ready?: Promise<unknown>;
  private abandon = (): void => {};
  isStopped = false;

  /** Starts the worker, if it has not started. */
  load(): Promise<unknown> {
    return (this.ready ??= this.ask(program).catch((cause: unknown): never => {
      throw cause === Failure.Stopped ? cause : Failure.NotLoaded;
    }));
  }

  /** Calls an export. Rejects with a reason in words. */
  async call(name: string, inputs: unknown[], onProgress?: (share: number) => void): Promise<unknown> {
    await this.load();
    return this.ask({ name, inputs }, onProgress);
  }

  /** Ends any call at once, and frees the worker's memory. */
  stop(): void {
    this.isStopped = true;
    this.worker?.terminate();
    this.abandon();
  }

  private ask(job: Job, onProgress?: (share: number) => void): Promise<unknown> {
    return new Promise((resolve, reject): void => {
      this.abandon = (): void => reject(Failure.Stopped);
      if (this.isStopped) return this.abandon();
      this.worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.worker.onmessage = ({ data }: MessageEvent<Answer>): void => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("result" in data) resolve(data.result);
        else reject("refusal" in data ? data.refusal : Failure.Crashed);
      };
      this.worker.onerror = (event: ErrorEvent): void => {
        event.preventDefault();
        reject(Failure.Crashed);
      };
      this.worker.postMessage(job);
    });
  }
}
