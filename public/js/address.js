// Keeps the scene in the address, so that a reload loses nothing and Back undoes.
import { framed, packedScene } from "./place.js";
import { bridge, send, state, watch } from "./store.js";

/** Browsers refuse a page that rewrites its address much more often than this. */
const WRITE_EVERY_MS = 300;

/** Copying a scene file longer than this into the history at every edit would stall the page. */
const HEAVY_SCENE = 1_000_000;

const addressParts = `${location.search.slice(1)}&${location.hash.slice(1)}`.split("&");

/** The parameters that belong to the page and not to the scene. */
const pageParameters = addressParts.filter((part) => /^(controls|autoplay)=/.test(part));

export const autoplay = !pageParameters.some((part) => /^autoplay=(false|0)$/.test(part));

/**
 * A link to this page with the query. A packed page keeps its scene after "#", as whatever
 * hosts an uploaded file may have its own use for the query.
 * @param {string} query
 */
export function linkTo(query) {
  const link = new URL(location.href);
  link.hash = "";
  link[packedScene ? "hash" : "search"] = query;
  return link.href;
}

/** The scene of this entry in the history, as text for the command `open`. */
export function sceneInAddress() {
  if (history.state?.scene) return String(history.state.scene);
  if (!packedScene) return location.search + location.hash;
  return /[#&]v=/.test(location.hash) ? location.hash : packedScene;
}

/** @type {number | undefined} */
let writtenEdits;
let timer = 0;
let stale = false;
let unsaved = false;
let heavy = false;

function write(leaving = false) {
  const method = framed || state.edits === writtenEdits || (heavy && state.linkTooLong) ? "replaceState" : "pushState";
  writtenEdits = state.edits;
  stale = false;
  // An entry's state holds a scene that its address cannot: one too long, one in a page whose
  // address may not change, such as a srcdoc frame, or one too late for a reload already begun.
  const fixed = leaving || !/^(https?|file):$/.test(location.protocol);
  try {
    const entry = state.linkTooLong || fixed ? { scene: bridge().sceneJSON() } : null;
    heavy = (entry?.scene.length ?? 0) > HEAVY_SCENE;
    history[method](entry, "", fixed ? null : linkTo([state.query, ...pageParameters].filter(Boolean).join("&")));
    unsaved = false;
  } catch {
    unsaved = true;
  }
}

/** Writes now what would have been written shortly. */
export function flushAddress() {
  if (stale) write();
}

function changed() {
  const first = writtenEdits === undefined;
  writtenEdits ??= state.edits;
  // A refused address stays, to be mended. A packed page's stays bare, as its file may be replaced.
  if (first && (state.problem || packedScene)) return;
  stale = true;
  if (heavy && state.linkTooLong) return;
  if (timer && (framed || state.edits === writtenEdits)) return;
  write();
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    timer = 0;
    flushAddress();
  }, WRITE_EVERY_MS);
}

export function keepAddress() {
  watch(["query", "edits"], changed);
  // Without a query, nothing else tells of a seek.
  watch(["moment"], () => { stale ||= state.linkTooLong; });
  window.addEventListener("popstate", () => {
    if (writtenEdits === undefined) return;
    stale = false;
    send("open", sceneInAddress(), "history");
    writtenEdits = state.edits;
  });
  document.addEventListener("visibilitychange", flushAddress);
  window.addEventListener("beforeunload", (event) => {
    if (stale) write(true);
    if (unsaved && !framed) event.preventDefault();
  });
}
