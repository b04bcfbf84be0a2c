// Keeps the scene in the address, so that a reload loses nothing. Go holds the one history; the browser's
// follows it, so that Back is Undo. A browser may refuse any write, which is then tried again.
import { inputById } from "./dom.js";
import { framed, packedScene } from "./place.js";
import { bridge, send, state, watch } from "./store.js";

/** Browsers refuse a page that rewrites its address much more often than this. */
const WRITE_EVERY_MS = 300;

/** How long a refused write waits, and how long the browser may take to go back. */
const RETRY_MS = 1000;

/** Copying a longer scene into the history would stall the page, so that waits until it or the page is left. */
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

const openedAt = location.href;
/** The browser's number for Go's entry 0. Entries from before a reload lie below it. */
let offset = history.state?.entry ?? 0;
/** The browser's present entry, and whether it has none of this page before it. */
let { entry = 0, first = true } = history.state ?? {};
/** The entry whose address was refused. It stays as it is, to be mended. */
let refusedEntry = NaN;
/** The query of the browser's present entry, while it waits to be written. */
let unwritten = "";
let started = false;
let stale = false;
let unsaved = false;
let heavy = false;
let writes = 0;
let nextWrite = 0;
let goingBack = 0;
/** How many moves through the browser's history Go has yet to follow. Nothing is written meanwhile. */
let visits = 0;

const wantedEntry = () => offset + state.entry;
const addressOf = (/** @type {string} */ query) => linkTo([query, ...pageParameters].filter(Boolean).join("&"));

/**
 * Safari and Firefox refuse by throwing, and Chrome in silence.
 * @param {"pushState" | "replaceState"} method
 * @param {{entry: number, first: boolean, scene?: string}} content
 * @param {string | null} address
 */
function tryToWrite(method, content, address) {
  const stamp = `${performance.timeOrigin} ${writes++}`;
  try {
    history[method]({ ...content, stamp }, "", address);
  } catch {
    return false;
  }
  return history.state?.stamp === stamp;
}

function write({ leaving = false, urgent = false } = {}) {
  const pushes = wantedEntry() > entry && !framed && !leaving && !(heavy && state.linkTooLong);
  // An entry's state holds a scene that its address cannot: one too long, one in a page whose
  // address may not change, such as a srcdoc frame, or one too late for a reload already begun.
  const fixed = leaving || !/^(https?|file):$/.test(location.protocol);
  if (pushes && (heavy || unwritten && !fixed)) {
    const left = { entry, first, scene: heavy ? bridge().entryJSON(entry - offset) : undefined };
    tryToWrite("replaceState", left, unwritten && !fixed ? addressOf(unwritten) : null);
  }
  heavy = bridge().sceneSize() > HEAVY_SCENE;
  const putOff = heavy && state.linkTooLong && !urgent && !leaving;
  const scene = (state.linkTooLong || fixed) && !putOff ? bridge().sceneJSON() : undefined;
  const content = { entry: wantedEntry(), first: first && !pushes, scene };
  unsaved = !tryToWrite(pushes ? "pushState" : "replaceState", content, fixed ? null : addressOf(state.query));
  stale = unsaved || putOff;
  if (!unsaved) {
    ({ entry, first } = content);
    unwritten = "";
    refusedEntry = refusedEntry < entry ? refusedEntry : NaN;
  }
  clearTimeout(nextWrite);
  nextWrite = window.setTimeout(() => {
    nextWrite = 0;
    follow();
  }, unsaved ? RETRY_MS : WRITE_EVERY_MS);
}

/** A browser keeps only so many entries, and going back past the last of ours would leave the page. */
function canGoBack() {
  return !framed && !first && Reflect.get(window, "navigation")?.canGoBack !== false;
}

/** Takes the browser one step towards Go's entry. A frame's writes count against its host's, so it waits to be left. */
function follow() {
  if (!stale || framed || goingBack || visits) return;
  if (heavy && state.linkTooLong) {
    // A heavy scene's edits share one entry, which must name the latest, or coming back to it would undo them.
    if (wantedEntry() !== entry && !unsaved) write();
  } else if (wantedEntry() < entry && canGoBack()) {
    goingBack = window.setTimeout(() => {
      goingBack = 0;
      write();
    }, RETRY_MS);
    history.back();
  } else if (!nextWrite || (wantedEntry() > entry && !unsaved)) {
    if (needsWriting()) write();
  }
}

const keepsRefusedAddress = () => entry === refusedEntry && entry === wantedEntry();
const needsWriting = () => stale && !visits && !keepsRefusedAddress();

/** Writes now what would have been written shortly. */
export function flushAddress() {
  if (needsWriting()) write({ urgent: true });
}

function showUndo() {
  inputById("undo").disabled = !state.canUndo && !canGoBack();
}

function changed() {
  if (visits) return;
  if (!started && state.problem) refusedEntry = entry;
  // A packed page's address stays bare at first, as its file may be replaced.
  stale = started || !packedScene;
  started = true;
  if (stale && wantedEntry() === entry && entry !== refusedEntry) unwritten = state.query;
  // A scene without a link is long, so copying it gets a task of its own.
  if (state.linkTooLong) setTimeout(follow);
  else follow();
  showUndo();
}

/** Tells the fields to let go of what is being typed in them. */
function announceVisit() {
  document.dispatchEvent(new Event("visit"));
}

/** Only the browser knows the entries from before a reload. */
export function undo() {
  if (state.canUndo) send("undo");
  else if (canGoBack()) history.back();
  announceVisit();
}

async function onPopState() {
  if (!started) return;
  // An entry that is not ours was made by typing after the "#" of the address.
  const isTyped = !history.state && (framed || location.href !== openedAt);
  const left = entry;
  ({ entry = 0, first = true } = isTyped ? { entry: left + 1, first: framed } : history.state ?? {});
  unwritten = "";
  if (goingBack) {
    clearTimeout(goingBack);
    goingBack = 0;
  } else {
    announceVisit();
    visits++;
    const refusal = await send(isTyped ? "open" : "visit", sceneInAddress(), String(entry - offset));
    visits--;
    if (visits) return;
    if (refusal) refusedEntry = entry;
    offset = entry - state.entry;
  }
  changed();
}

export function keepAddress() {
  watch(["query", "entry", "edits"], changed);
  // Without a query, nothing else tells of a seek.
  watch(["moment"], () => { stale ||= state.linkTooLong; });
  inputById("undo").onclick = undo;
  window.addEventListener("popstate", onPopState);
  document.addEventListener("visibilitychange", flushAddress);
  window.addEventListener("beforeunload", (event) => {
    if (needsWriting()) write({ leaving: true });
    if (unsaved && !framed) event.preventDefault();
  });
}
