// Starts the Web Workers that Go asks for. Their files are fetched at the first request.
import { compileAsset, fetchAsset } from "./assets.js";
import { isElement } from "./frame-messages.js";
import { framed } from "./place.js";

const FRAME_WORKERS = isElement ? 1 : 2;

/** A framed page has few, since the page around it may hold many figures. 0 is no limit. */
export const maxWorkers = framed ? FRAME_WORKERS : 0;

/** @type {Promise<[string, WebAssembly.Module]> | undefined} */
let program;

/** @returns {Promise<Worker>} a worker in which Go is listening */
export async function spawnWorker() {
  // Only a blob: URL can start a worker from file:// or in a sandboxed frame.
  program ??= Promise.all([
    fetchAsset("worker.js").then((script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }))),
    compileAsset("worker.wasm.gz"),
  ]).catch((error) => {
    program = undefined;
    throw error;
  });
  const [url, module] = await program;
  const worker = new Worker(url);
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      worker.terminate();
      reject(new Error("no Web Worker could be started; the site that hosts this page may forbid them"));
    };
    worker.onerror = giveUp;
    worker.onmessage = ({ data }) => (data === "ready" ? resolve(worker) : giveUp());
    worker.postMessage(module);
  });
}
