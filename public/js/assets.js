// Gets the built files: from the page itself when it is packed, otherwise from build/.

/** @typedef {(share: number) => void} OnProgress */
/** @typedef {(name: string, onProgress: OnProgress) => Promise<Blob | WebAssembly.Module>} Supplier */

/** About how much larger our WebAssembly is unpacked. */
const GZIP_RATIO = 4.5;

/** @type {Supplier} */
let supplier = fetchAsset;

/**
 * Lets an embedding page, which has downloaded them once for all its figures, supply
 * main.wasm.gz and worker.wasm.gz: as bytes, gzipped or not, or compiled. Call this while
 * the modules load; `fetchAsset` remains for a supplier to fall back on.
 * @param {Supplier} other
 */
export function supplyWasm(other) {
  supplier = other;
}

/**
 * @param {string} name
 * @param {OnProgress} [onProgress]
 */
export async function fetchAsset(name, onProgress = () => {}) {
  const packed = document.getElementById(`packed-${name}`);
  const response = await fetch(packed ? `data:;base64,${packed.textContent}` : `build/${name}`);
  if (!response.ok || !response.body) throw new Error(`build/${name} gave ${response.status} ${response.statusText}`);
  const total = Number(response.headers.get("Content-Length")) * (response.headers.has("Content-Encoding") ? GZIP_RATIO : 1);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      if (total) onProgress(Math.min(received / total, 1));
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}

/**
 * @param {string} name
 * @param {OnProgress} [onProgress]
 */
export async function compileAsset(name, onProgress = () => {}) {
  const source = await supplier(name, onProgress);
  return source instanceof Blob ? compileBlob(source) : source;
}

/** @param {Blob} source */
export async function compileBlob(source) {
  // Some hosts send a .gz file with Content-Encoding, and the browser has then unpacked it.
  const [first] = new Uint8Array(await source.slice(0, 1).arrayBuffer());
  const bytes = first === 0x1f ? source.stream().pipeThrough(new DecompressionStream("gzip")) : source;
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * @param {Blob} blob
 * @param {"readAsDataURL" | "readAsText"} how
 * @returns {Promise<string>}
 */
export function readBlob(blob, how) {
  const reader = new FileReader();
  reader[how](blob);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
  });
}
