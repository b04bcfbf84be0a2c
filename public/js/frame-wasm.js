// Lets the frames of one page share one download of each WebAssembly file, by way of embed.js.
import { compileStream, fetchAsset, manifest, supplyWasm } from "./assets.js";
import { emit, isElement, refusal } from "./frame-messages.js";

/**
 * The files that this frame has asked the element for. They go by their hashed addresses,
 * since a page may stay open while the site gets a new release.
 * @type {Map<string, {download: () => Promise<Blob>, take: (file: unknown) => void}>}
 */
const needs = new Map();

/** @param {Promise<unknown>} begun nothing is fetched before it */
export function shareWasm(begun) {
  supplyWasm(async (name, onProgress) => {
    await begun;
    const download = () => fetchAsset(name, onProgress);
    if (!isElement) return download();
    const { url, integrity } = manifest.files[name];
    const cached = findModuleCache()?.mlsgdModules.get(url);
    if (cached) return cached;
    const file = await new Promise((take) => {
      needs.set(url, { download, take });
      emit("need", url);
    });
    const source = await verified(file, integrity).catch(download);
    const module = findModuleCache()?.mlsgdModules.get(url) ?? await compileStream(source.stream());
    // A copy made by the cache's own window does not keep this frame alive.
    const cache = findModuleCache();
    cache?.mlsgdModules.set(url, cache.structuredClone(module));
    return module;
  });
}

/**
 * The hidden frame in which figures keep what they have compiled: compiling anew takes
 * each far more memory than running. Sandboxed frames cannot reach it.
 */
function findModuleCache() {
  const address = new URL("module-cache.html", location.href).href;
  for (let i = 0; i < parent.length; i++) {
    try {
      const cache = /** @type {ModuleCache} */ (parent[i]);
      if (cache.mlsgdModules && cache.location.href === address) return cache;
    } catch {
      // A frame of another origin.
    }
  }
  return undefined;
}

/**
 * The program has all the rights of this site, and any page may embed it, so only
 * the site's own file is run. Unlike crypto.subtle, `integrity` works over plain HTTP.
 * @param {unknown} file
 * @param {string} [integrity]
 */
async function verified(file, integrity) {
  if (!integrity || !(file instanceof Blob)) throw new Error("the file cannot be checked");
  const url = URL.createObjectURL(file);
  try {
    await fetch(url, { integrity });
    return file;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * The first frame to need a file is asked to fetch it, as the embedding page may not be allowed to.
 * @param {string} url
 */
export function download(url) {
  const need = needs.get(url);
  if (!need) throw refusal("", "this frame has not asked for that file");
  return need.download();
}

/** @param {{name: string, file: unknown}} supplied */
export function supply({ name, file }) {
  needs.get(name)?.take(file);
  needs.delete(name);
}
