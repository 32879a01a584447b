// wgpu reads and asks for every limit that it knows, and a browser refuses a device over a name that it does not know.

/** What WebGPU guarantees, for the limits that came late. wgpu would read a missing one as 0, and go without compute. */
const GUARANTEED = {
  maxBindGroupsPlusVertexBuffers: 24,
  maxStorageBuffersInVertexStage: 8,
  maxStorageBuffersInFragmentStage: 8,
  maxStorageTexturesInVertexStage: 4,
  maxStorageTexturesInFragmentStage: 4,
};

interface Adapter {
  limits: object;
  requestDevice(this: Adapter, options?: { requiredLimits?: object }): Promise<unknown>;
}

const { GPUAdapter, GPUSupportedLimits } = globalThis as {
  GPUAdapter?: { prototype: Adapter };
  GPUSupportedLimits?: { prototype: object };
};

if (GPUAdapter && GPUSupportedLimits) {
  const missing = Object.entries(GUARANTEED).filter(([name]): boolean => !(name in GPUSupportedLimits.prototype));
  const supplied = Object.fromEntries(missing);
  Object.assign(GPUSupportedLimits.prototype, supplied);
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = function (options): Promise<unknown> {
    const isKnown = ([name]: [string, unknown]): boolean => name in this.limits && !(name in supplied);
    const requiredLimits = Object.fromEntries(Object.entries(options?.requiredLimits ?? {}).filter(isKnown));
    return requestDevice.call(this, { ...options, requiredLimits });
  };
}
