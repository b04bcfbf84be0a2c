// Lets the frames of one page share one download of each WebAssembly file, by way of embed.js.
import { compileBlob, fetchAsset, supplyWasm } from "./assets.js";
import { isElement, refusal, tell } from "./guest-line.js";

/** @type {Map<string, {onProgress: (share: number) => void, take: (file: unknown) => void}>} */
const needs = new Map();

/** @param {Promise<unknown>} begun nothing is fetched before it */
export function shareWasm(begun) {
  supplyWasm(async (name, onProgress) => {
    await begun;
    if (!isElement) return fetchAsset(name, onProgress);
    const shelved = findShelf()?.mlsgdModules.get(name);
    if (shelved) return shelved;
    const file = await new Promise((take) => {
      needs.set(name, { onProgress, take });
      tell("need", name);
    });
    const source = await verified(name, file).catch(() => fetchAsset(name, onProgress));
    const module = findShelf()?.mlsgdModules.get(name) ?? await compileBlob(source);
    // The shelf's own copy does not keep this frame alive.
    const shelf = findShelf();
    shelf?.mlsgdModules.set(name, shelf.structuredClone(module));
    return module;
  });
}

/**
 * The hidden frame of shelf.html, in which figures keep what they have compiled: compiling
 * anew takes each far more memory than running. Sandboxed frames cannot reach it.
 */
function findShelf() {
  for (let i = 0; i < parent.length; i++) {
    try {
      const shelf = /** @type {Shelf} */ (parent[i]);
      if (shelf.mlsgdModules && shelf.location.href === new URL("shelf.html", location.href).href) return shelf;
    } catch {
      // A frame of another origin.
    }
  }
  return undefined;
}

/**
 * The program has all the rights of this site, and any page may embed it, so only
 * the site's own file is run. Unlike crypto.subtle, `integrity` works over plain HTTP.
 * @param {string} name
 * @param {unknown} file
 */
async function verified(name, file) {
  const integrity = JSON.parse(await (await fetchAsset("digests.json")).text())[name];
  if (!integrity || !(file instanceof Blob)) throw new Error(`${name} cannot be checked`);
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
 * @param {string} name
 */
export function download(name) {
  const need = needs.get(name);
  if (!need) throw refusal("", "this frame has not asked for that file");
  return fetchAsset(name, need.onProgress);
}

/** @param {{name: string, file: unknown}} supplied */
export function supply({ name, file }) {
  needs.get(name)?.take(file);
  needs.delete(name);
}
