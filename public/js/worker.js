// Starts Go in a Web Worker. The build puts wasm_exec.js in front of this file.
// The first message is the compiled module; Go then takes over onmessage.
self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module>} */ { data }) => {
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(data, go.importObject));
  } finally {
    self.postMessage("died");
  }
};
