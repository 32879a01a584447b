// The page's parts share dozens of tiny chunks of wasm. The build puts those in one file, as its custom sections.

let bundle: Promise<WebAssembly.Module> | undefined;

/** Stands in for fetching a chunk's own file. A bundle that did not arrive is fetched again. */
export async function fetchChunk(bundleAddress: URL, name: string): Promise<Response> {
  bundle ??= WebAssembly.compileStreaming(fetch(bundleAddress)).catch((cause: unknown): never => {
    bundle = undefined;
    throw cause;
  });
  const [bytes] = WebAssembly.Module.customSections(await bundle, name);
  return new Response(bytes, { headers: { "content-type": "application/wasm" } });
}
