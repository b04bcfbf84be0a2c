// Gets the built files: from the page itself when it is packed, otherwise from build/.
import { byId } from "./dom.js";

/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Bytes */
/** @typedef {(share: number) => void} OnProgress */
/** @typedef {(name: string, onProgress: OnProgress) => Promise<Blob | Bytes | WebAssembly.Module>} Supplier */

/** About how much larger our WebAssembly is unpacked. */
const GZIP_RATIO = 4.5;

/** @type {Manifest} */
export const manifest = JSON.parse(String(byId("manifest").textContent));

/** @type {Supplier} */
let supplier = streamAsset;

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
 * A host's content security policy may forbid fetching a data: URL.
 * @param {string} base64
 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}

/**
 * @param {string} name
 * @param {OnProgress} [onProgress]
 */
export async function fetchAsset(name, onProgress = () => {}) {
  return new Response(await streamAsset(name, onProgress)).blob();
}

/**
 * @param {string} name
 * @param {OnProgress} onProgress
 * @returns {Promise<Bytes>}
 */
async function streamAsset(name, onProgress) {
  const packed = document.getElementById(`packed-${name}`);
  if (packed) return decode(String(packed.textContent)).stream();
  const { url } = manifest.files[name];
  // The address holds a hash of the file, so a cached copy is right however old it is.
  const cached = await fetch(url, { cache: "force-cache" });
  // A cached failure is not.
  const response = cached.ok ? cached : await fetch(url, { cache: "reload" });
  if (!response.ok || !response.body) throw new Error(`${url} gave ${response.status} ${response.statusText}`);
  const growth = response.headers.has("Content-Encoding") ? GZIP_RATIO : 1;
  const total = Number(response.headers.get("Content-Length")) * growth;
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      if (total) onProgress(Math.min(received / total, 1));
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter);
}

/**
 * @param {string} name
 * @param {OnProgress} [onProgress]
 */
export async function compileAsset(name, onProgress = () => {}) {
  const source = await supplier(name, onProgress);
  if (source instanceof Blob) return compileStream(source.stream());
  return source instanceof ReadableStream ? compileStream(source) : source;
}

/**
 * Unpacks and compiles a program while it is still arriving.
 * @param {Bytes} source
 */
export async function compileStream(source) {
  const [start, whole] = source.tee();
  const reader = start.getReader();
  const { value: first } = await reader.read();
  reader.cancel().catch(() => {}); // a failure is the other branch's too
  // Some hosts send a .gz file with Content-Encoding, and the browser has then unpacked it.
  const bytes = first?.[0] === 0x1f ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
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
