// Makes the self-contained HTML file, as wasm/site does for the command line.
import { fetchAsset, readBlob } from "./assets.js";
import { packedScene } from "./place.js";
import { bridge } from "./store.js";

const SLOT = '<script type="application/json" id="packed-scene">';
const POSTER = { format: "png", width: 1280, height: 700, scale: 1 };

/** A packed page cannot fetch itself, so it is copied before the other modules change it. */
const original = packedScene ? /** @type {HTMLElement} */ (document.documentElement.cloneNode(true)) : null;

async function packedPage() {
  if (!original) return (await fetchAsset("offline.html")).text();
  original.querySelector("#poster")?.removeAttribute("src");
  return `<!doctype html>\n${original.outerHTML}`;
}

export async function offlinePage() {
  const scene = bridge().sceneJSON();
  const [page, picture] = await Promise.all([
    packedPage(),
    bridge().export(JSON.stringify(POSTER)),
  ]);
  const poster = await readBlob(new Blob([picture], { type: "image/png" }), "readAsDataURL");
  const start = page.indexOf(SLOT) + SLOT.length;
  // With "<" escaped, no text in the scene can close the element.
  const content = JSON.stringify({ poster, scene }).replaceAll("<", "\\u003c");
  return new Blob([page.slice(0, start), content, page.slice(page.indexOf("</script>", start))]);
}
