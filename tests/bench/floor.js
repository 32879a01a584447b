// The least that an edit can cost: the page's own WebGPU calls, made again with no page round them.

/** Runs in the page. It records calls while `recording` is a list. */
function install() {
  for (const kind of ["GPUDevice", "GPUQueue", "GPUCommandEncoder", "GPURenderPassEncoder", "GPUComputePassEncoder", "GPUTexture", "GPUCanvasContext"]) {
    const owner = window[kind].prototype;
    for (const [name, { value: real }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (typeof real !== "function" || name === "constructor") continue;
      owner[name] = function (...inputs) {
        const result = real.apply(this, inputs);
        // Offsets arrive as views of wasm memory, which will be written over.
        window.recording?.push({ on: this, name, result, inputs: name === "setBindGroup" ? inputs.map((it) => it?.slice?.() ?? it) : inputs });
        return result;
      };
    }
  }
}

/** Runs in the page. Compiles what was recorded, with one number changed to miss every cache, and draws its last frame. */
async function replay([from, to]) {
  const calls = window.recording;
  window.recording = undefined;
  const compiling = calls.filter(({ name }) => /^create(ShaderModule|RenderPipeline|ComputePipeline)$/.test(name));
  const frame = calls.slice(calls.findLastIndex(({ name }) => name === "getCurrentTexture"));
  const drawing = frame.filter(({ name }) => !/^(write|onSubmitted|destroy|p(ush|op)ErrorScope|create(?!View|CommandEncoder))/.test(name));
  const again = new Map();
  const renew = (value) => {
    if (typeof value === "string") return value.replace(from, to);
    if (Array.isArray(value)) return value.map(renew);
    if (value?.constructor !== Object) return again.get(value) ?? value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, renew(part)]));
  };
  const began = performance.now();
  for (const { on, name, inputs, result } of [...compiling, ...drawing]) {
    const made = renew(on)[name](...renew(inputs));
    if (result) again.set(result, made);
  }
  await drawing.find(({ name }) => name === "submit").on.onSubmittedWorkDone();
  return performance.now() - began;
}

export const allowRecording = ({ page }) => page.addInitScript(install);
export const startRecording = ({ page }) => page.evaluate(() => void (window.recording = []));
export const timeReplay = ({ page }, from, to) => page.evaluate(replay, [from, to]);
