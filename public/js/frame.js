// Answers the window that embeds this page, and no other. The protocol is in docs/embedding.md.
/* global mlsgd */
import { toJSON } from "./api.js";
import {
  adopt, attributesApplied, override, prepareElement, saveSnapshot, takeAttributes,
} from "./frame-attributes.js";
import { describe, report } from "./frame-events.js";
import { VERSION, answerTo, isElement, post, problemOf, refusal } from "./frame-messages.js";
import { momentNow } from "./frame-snapshot.js";
import { download, shareWasm, supply } from "./frame-wasm.js";
import { framed } from "./place.js";

/** Nothing is downloaded or started before the figure is seen or asked something. */
let begin = () => {};
const begun = new Promise((resolve) => { begin = () => resolve(undefined); });

/** @param {unknown} keys */
function checkKeys(keys) {
  if (Object.getPrototypeOf(keys ?? 0) !== Object.prototype) {
    throw refusal("", "settings are given as an object, such as {rate: 0.01}");
  }
  return /** @type {SceneKeys} */ (keys);
}

/** @param {unknown} moment */
function checkMoment(moment) {
  if (typeof moment !== "number" || Number.isNaN(moment)) throw refusal("moment", "seek takes a number");
  return Math.max(0, Math.min(moment, mlsgd.state.length));
}

async function play() {
  if (momentNow() === mlsgd.state.length) await mlsgd.seek(0);
  saveSnapshot();
  await mlsgd.play();
}

/**
 * Keys that name a scene run on their own; others lie over the scene on show.
 * @param {SceneKeys} keys
 */
function run(keys) {
  const own = ["preset", "lesson", "landscape", "formula", "data"].some((key) => keys[key]);
  if (own) return mlsgd.run(keys);
  // An empty value restores the default.
  const kept = Object.entries(mlsgd.scene()).filter(([key]) => keys[key] !== "" && keys[key] !== null);
  return mlsgd.run(JSON.parse(override(JSON.stringify(Object.fromEntries(kept)), toJSON(keys))));
}

/**
 * Each gives its own result, or else the state that it leaves.
 * @type {Record<string, (argument: unknown) => Promise<unknown> | void>}
 */
const METHODS = {
  state() {},
  set: (keys) => mlsgd.set(checkKeys(keys)),
  play,
  pause: () => mlsgd.seek(momentNow()),
  seek: (moment) => mlsgd.seek(checkMoment(moment)),
  run: (keys = {}) => run(checkKeys(keys)),
};

/**
 * What embed.js alone asks. These do not wait for the figure, which waits for them.
 * @type {Record<string, (argument: never) => unknown>}
 */
const ELEMENT_METHODS = { adopt, attributes: takeAttributes, download, supply };

/**
 * @param {unknown} method
 * @param {unknown} argument
 */
async function perform(method, argument) {
  begin();
  const name = typeof method === "string" ? method : "";
  if (isElement && Object.hasOwn(ELEMENT_METHODS, name)) {
    return ELEMENT_METHODS[name](/** @type {never} */ (argument));
  }
  if (!Object.hasOwn(METHODS, name)) throw refusal("", `method is one of ${Object.keys(METHODS).join(", ")}`);
  await mlsgd.ready;
  await attributesApplied();
  const result = await METHODS[name](argument);
  saveSnapshot();
  return result ?? describe();
}

/** @param {MessageEvent} event */
async function onMessage({ source, origin, data }) {
  if (source !== parent || data?.mlsgd === undefined) return;
  answerTo(origin);
  const id = ["number", "string"].includes(typeof data.id) ? data.id : undefined;
  try {
    if (data.mlsgd !== VERSION) throw refusal("", `this figure speaks version ${VERSION} of the protocol`);
    const result = await perform(data.method, data.argument);
    if (id !== undefined) post({ id, result });
  } catch (error) {
    post(id === undefined ? { event: "error", detail: problemOf(error) } : { id, error: problemOf(error) });
  }
}

if (framed) {
  shareWasm(isElement ? prepareElement() : begun);
  new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) begin();
  }).observe(document.documentElement);
  window.addEventListener("message", onMessage);
  // By then main.js has made `mlsgd`.
  queueMicrotask(report);
  parent.postMessage({ mlsgd: VERSION, event: "hello" }, "*");
}
