// Makes the self-contained HTML file, as wasm/site does for the command line.
import { fetchAsset, readBlob } from "./assets.js";
import { packedScene } from "./place.js";
import { bridge } from "./store.js";

const POSTER_SLOT = /<img id="poster"( src="[^"]*")?/;
const SCENE_SLOT = /(<script type="application\/json" id="packed-scene">)[^<]*/;
const POSTER = { format: "png", width: 1280, height: 700, scale: 1 };

/** A packed page cannot fetch itself, so it is copied before the other modules change it. */
const original = packedScene ? /** @type {HTMLElement} */ (document.documentElement.cloneNode(true)) : null;

async function packedPage() {
  if (!original) return (await fetchAsset("offline.html")).text();
  // Without the root's attributes, which the classic scripts have set for this visit.
  return `<!doctype html>\n<html lang="${original.lang}">${original.innerHTML}</html>`;
}

export async function offlinePage() {
  // With "<" escaped, no text in the scene can close the element.
  const scene = JSON.stringify(bridge().sharedJSON()).replaceAll("<", "\\u003c");
  const [page, picture] = await Promise.all([packedPage(), bridge().poster(JSON.stringify(POSTER))]);
  const poster = await readBlob(new Blob([picture], { type: "image/png" }), "readAsDataURL");
  return new Blob([
    page.replace(POSTER_SLOT, `<img id="poster" src="${poster}"`).replace(SCENE_SLOT, (_, tag) => tag + scene),
  ]);
}
