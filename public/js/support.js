// What the live figure needs of a browser.

/** The smallest module with a SIMD instruction: (func (result v128) (i8x16.splat (i32.const 0))). */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/** The name of something that this browser lacks, or "". */
export function missingFeature() {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) return "WebAssembly SIMD";
  const context = document.createElement("canvas").getContext("webgl2");
  // A browser allows only a few contexts, so this one is handed back at once.
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context ? "" : "WebGL 2";
}
