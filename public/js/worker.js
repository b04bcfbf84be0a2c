// Starts Go in a Web Worker. The build puts wasm_exec.js in front of this file.
// The first message is the compiled module; Go then takes over onmessage.
self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module>} */ { data }) => {
  try {
    const go = new Go();
    const instance = await WebAssembly.instantiate(data, go.importObject);
    globalThis.mlsgdMemory = instance.exports.mem;
    await go.run(instance);
  } finally {
    self.postMessage("died");
  }
};
