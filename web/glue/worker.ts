// Runs a second instance of the page's wasm. instance.ts is the page's side of this.

/** The first message loads the wasm, and each later one calls one of its exports. */
export type Job = { script: string; module: WebAssembly.Module } | { name: string; inputs: unknown[] };

/** `refusal` is an error in words. After `crash`, the instance cannot be trusted. */
export type Answer = { result: unknown } | { progress: number } | { refusal: string } | { crash: true };

let wasm: Record<string, (...inputs: unknown[]) => unknown>;

function answer(message: Answer, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function work(job: Job): Promise<unknown> {
  if ("name" in job) return wasm[job.name](...job.inputs, (progress: number): void => answer({ progress }));
  wasm = await import(job.script);
  await wasm.default({ module_or_path: job.module });
}

/** The buffers of any byte arrays among some values, which can then be moved and not copied. */
function buffersIn(value: unknown): Transferable[] {
  return [value].flat().flatMap((item: unknown): Transferable[] => (item instanceof Uint8Array ? [item.buffer] : []));
}

addEventListener("message", ({ data }: MessageEvent<Job>): void => {
  work(data).then(
    (result: unknown): void => answer({ result }, buffersIn(result)),
    (cause: unknown): void => answer(typeof cause === "string" ? { refusal: cause } : { crash: true }),
  );
});
