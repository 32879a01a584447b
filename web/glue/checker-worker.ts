// The worker's side of checker.ts. It answers each job with its result, or with null if the wasm has crashed.

export type Job =
  | { kind: "start"; script: string; module: WebAssembly.Module }
  | { kind: "check"; text: string }
  | { kind: "pack"; names: string[]; contents: Uint8Array[] };

/** The exports of web/src/page/checker.rs. */
interface Wasm {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  verdict_on(text: string): string;
  pack_files(names: string[], contents: Uint8Array[]): Uint8Array;
}

let wasm: Wasm;

async function work(job: Job): Promise<unknown> {
  if (job.kind === "check") return wasm.verdict_on(job.text);
  if (job.kind === "pack") return wasm.pack_files(job.names, job.contents);
  wasm = await import(job.script);
  await wasm.default({ module_or_path: job.module });
  return true;
}

addEventListener("message", ({ data }: MessageEvent<Job>): void => {
  work(data).then(
    (result: unknown): void => postMessage({ result }),
    (): void => postMessage(null),
  );
});
