// Answers the window that embeds this page, and no other. The protocol is in docs/embedding.md.
// This module comes before engine.js, which keeps the requestAnimationFrame that it finds.
/* global mlsgd */
import { adopt, attributesApplied, keepMemento, prepareElement, takeAttributes } from "./guest-element.js";
import { VERSION, answerTo, isElement, overlay, post, problemOf, refusal } from "./guest-line.js";
import { momentNow } from "./guest-memento.js";
import { describe, report } from "./guest-reports.js";
import { download, shareWasm, supply } from "./guest-wasm.js";
import { limitWorkers } from "./guest-workers.js";
import { framed } from "./place.js";

/** A frame's wait for its first pictures where the browser gives it no animation frames. */
const UNSEEN_FRAME_MS = 100;

/** Nothing is downloaded or started before the figure is seen or asked something. */
let begin = () => {};
const begun = new Promise((resolve) => { begin = () => resolve(undefined); });

/** @param {unknown} keys */
function checkKeys(keys) {
  if (Object.getPrototypeOf(keys ?? 0) !== Object.prototype) throw refusal("", "settings are given as an object, such as {rate: 0.01}");
  return /** @type {SceneKeys} */ (keys);
}

/** @param {unknown} moment */
function checkMoment(moment) {
  if (typeof moment !== "number" || Number.isNaN(moment)) throw refusal("moment", "seek takes a number");
  return Math.max(0, Math.min(moment, mlsgd.state.length));
}

async function play() {
  if (momentNow() === mlsgd.state.length) await mlsgd.seek(0);
  keepMemento();
  await mlsgd.play();
}

/**
 * Keys that name a scene run on their own; others lie over the scene on show.
 * @param {SceneKeys} keys
 */
function run(keys) {
  const own = ["preset", "lesson", "landscape", "formula", "data"].some((key) => keys[key]);
  return mlsgd.run(own ? keys : overlay(mlsgd.scene(), keys));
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
  if (isElement && Object.hasOwn(ELEMENT_METHODS, name)) return ELEMENT_METHODS[name](/** @type {never} */ (argument));
  if (!Object.hasOwn(METHODS, name)) throw refusal("", `method is one of ${Object.keys(METHODS).join(", ")}`);
  await mlsgd.ready;
  await attributesApplied();
  const result = await METHODS[name](argument);
  keepMemento();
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

/** A hidden or distant frame gets no animation frames, and must still start to answer a method. */
function startEvenUnseen() {
  const requestFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => {
    if (!document.body.classList.contains("loading")) return requestFrame(callback);
    const frame = requestFrame((time) => {
      clearTimeout(timer);
      callback(time);
    });
    const timer = setTimeout(() => {
      cancelAnimationFrame(frame);
      callback(performance.now());
    }, UNSEEN_FRAME_MS);
    return frame;
  };
}

if (framed) {
  limitWorkers(isElement ? 1 : 2);
  startEvenUnseen();
  shareWasm(isElement ? prepareElement() : begun);
  new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && begin()).observe(document.documentElement);
  window.addEventListener("message", onMessage);
  // By then main.js has made `mlsgd`.
  queueMicrotask(report);
  parent.postMessage({ mlsgd: VERSION, event: "hello" }, "*");
}
