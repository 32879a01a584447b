// Watches a page's calls to WebGPU and WebGL2 from outside, so that any page can be counted and timed alike.

/** Runs in the page, before its own scripts. */
function install() {
  const meter = (window.meter = {
    made: { pipelines: 0, textures: 0, buffers: 0 },
    /** The text of each shader that has been compiled. */
    shaders: [],
    /** Animation frames so far, and of those that drew: which it was, when it began, and when the GPU finished it. */
    ticks: 0,
    frames: [],
    /** The number of the last animation frame before each input. */
    inputs: [],
    drawsBetweenTicks: 0,
    objects: [],
    /** The milliseconds of each task that held the main thread for over 50. */
    longTasks: [],
  });
  let [drawnWith, isInTick, lastTick] = [undefined, false, NaN];

  function watch(owner, names, note) {
    for (const name of owner ? names : []) {
      const real = owner[name];
      owner[name] = function (...inputs) {
        const result = real.apply(this, inputs);
        note(result, this, inputs);
        return result;
      };
    }
  }
  const [device, queue, gl] = [window.GPUDevice?.prototype, window.GPUQueue?.prototype, WebGL2RenderingContext.prototype];
  const keep = (object) => meter.objects.push(new WeakRef(object));
  const count = (kind) => (object) => (meter.made[kind]++, keep(object));
  watch(device, ["createRenderPipeline", "createComputePipeline"], count("pipelines"));
  watch(gl, ["createProgram"], count("pipelines"));
  for (const owner of [device, gl]) watch(owner, ["createTexture"], count("textures"));
  for (const owner of [device, gl]) watch(owner, ["createBuffer"], count("buffers"));
  watch(device, ["createBindGroup", "createShaderModule"], keep);
  watch(device, ["createShaderModule"], (_, __, [{ code }]) => meter.shaders.push(code));
  watch(gl, ["shaderSource"], (_, __, [, code]) => meter.shaders.push(code));
  new PerformanceObserver((list) => meter.longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: "longtask" });
  let draws = 0;
  const noteFrame = (api, began) => meter.frames.push({ tick: meter.ticks, draws, pipelines: meter.made.pipelines, began, finished: finishTime(api) });
  function noteDraw(_, api) {
    draws++;
    if (isInTick) drawnWith = api;
    else if (!document.querySelector("#splash canvas")) meter.drawsBetweenTicks++;
    // Scumble's first frame does not wait for an animation frame.
    else if (!drawnWith) queueMicrotask(noteFrame.bind(null, (drawnWith = api), performance.now()));
  }
  watch(queue, ["submit"], noteDraw);
  watch(gl, ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"], noteDraw);
  watch(WebAssembly, ["instantiateStreaming"], (made) => made.then(({ instance }) => (meter.memory ??= instance.exports.memory)));
  addEventListener("input", () => meter.inputs.push(meter.ticks), true);

  /** Reading a pixel is the only call that makes WebGL wait for the GPU. */
  function finishTime(api) {
    if (api.onSubmittedWorkDone) return api.onSubmittedWorkDone().then(() => performance.now());
    const bound = api.getParameter(api.READ_FRAMEBUFFER_BINDING);
    api.bindFramebuffer(api.READ_FRAMEBUFFER, null);
    api.readPixels(0, 0, 1, 1, api.RGBA, api.UNSIGNED_BYTE, new Uint8Array(4));
    api.bindFramebuffer(api.READ_FRAMEBUFFER, bound);
    return Promise.resolve(performance.now());
  }

  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== lastTick) meter.ticks++;
      const began = performance.now();
      [drawnWith, isInTick, lastTick] = [undefined, true, time];
      callback(time);
      isInTick = false;
      if (drawnWith) noteFrame(drawnWith, began);
    });
}

/** A blank tab whose pages have a `meter`, and never lower their quality. */
export async function meteredTab(browser, options) {
  const session = await browser.tab(options);
  await session.page.addInitScript(install);
  await session.page.addInitScript(() => localStorage.setItem("scumble.quality", "Full"));
  return session;
}

export function passTicks({ page }, count) {
  return page.evaluate(async (count) => {
    for (let tick = 0; tick < count; tick++) await new Promise(requestAnimationFrame);
  }, count);
}

/** What the page makes and draws during an action. */
export async function during({ page }, action) {
  await page.evaluate(() => {
    const made = { pipelines: 0, textures: 0, buffers: 0 };
    Object.assign(window.meter, { made, shaders: [], frames: [], inputs: [], drawsBetweenTicks: 0 });
  });
  await action();
  return page.evaluate(async () => {
    const { made, shaders, frames, inputs, drawsBetweenTicks } = window.meter;
    const finished = await Promise.all(frames.map(async (frame) => ({ ...frame, finished: await frame.finished })));
    return { made, shaders, inputs, drawsBetweenTicks, frames: finished };
  });
}
