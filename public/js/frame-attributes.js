// The frame's side of <mlsgd-figure>: it follows the element's attributes.
/* global mlsgd */
import { manifest, readBlob } from "./assets.js";
import { byId } from "./dom.js";
import { emit, problemOf, refusal } from "./frame-messages.js";
import { reportIdle, resume, sendSnapshot } from "./frame-snapshot.js";
import { complain, dismiss } from "./status.js";
import { bridge, state } from "./store.js";

/** A change of one of these opens the scene anew, from all the attributes. */
const REOPENING_KEYS = ["src", "preset", "lesson", "lessons", "lessons.z", "landscape", "formula", "data", "data.z"];

/**
 * The attributes in force; none while the first are refused.
 * @type {AttributeKeys | undefined}
 */
let applied;
/** @type {Promise<unknown>} */
let applying = Promise.resolve();
/** @type {unknown} */
let refused;
let start = () => {};

/** @typedef {(goOverride: Override) => string} SceneMaker makes a scene file with Go's help, or throws a refusal */

/** @type {SceneMaker} */
let makeFirstScene = () => "";
/** @type {unknown} */
let firstRefusal;

/** Waits for the attributes given so far. Rejects while there is no scene of the author's to show. */
export async function attributesApplied() {
  await applying;
  if (refused) throw refused;
}

/**
 * Lays one scene file over another, as flags lie over a file at the command line.
 * @param {string} base
 * @param {string} top
 * @param {Override} goOverride
 */
export function override(base, top, goOverride = bridge().override) {
  /** @type {OverrideResult} */
  const { scene, problem, inBase } = JSON.parse(goOverride(base, top));
  if (!problem) return scene;
  if (inBase) throw refusal("src", `src: this is not a scene file (a CSV goes in data): ${problem.message}`);
  throw refusal(problem.key, problem.message);
}

/**
 * The attributes that belong to the scene. A switch is on by its name alone.
 * @param {AttributeKeys} keys
 */
function sceneKeys(keys) {
  const entries = Object.entries(keys).filter(([key]) => key !== "controls" && key !== "autoplay");
  const isSwitch = (/** @type {string} */ key) => manifest.switches.includes(key.replace(/^run\d\./, ""));
  return Object.fromEntries(entries.map(([key, value]) => [key, value || (isSwitch(key) ? "true" : "")]));
}

/**
 * @param {Attributes} attributes
 * @returns {Promise<SceneMaker>}
 */
async function readAttributes({ keys, files }) {
  /** @param {string} key */
  const read = (key) => {
    const file = files[key];
    if (typeof file === "string") throw refusal(key, `${key}: ${keys[key]} could not be loaded: ${file}`);
    return readBlob(file, "readAsText");
  };
  const { src, ...top } = sceneKeys(keys);
  if (files.data) {
    top.data = await read("data");
    top.dataname ??= keys.data.split(/[?#]/)[0].split("/").pop() ?? "";
  }
  const base = src ? await read("src") : "{}";
  return (goOverride) => override(base, JSON.stringify(top), goOverride);
}

/**
 * @param {Snapshot} snapshot
 * @returns {Promise<SceneMaker>}
 */
async function readSnapshot({ scene, moment }) {
  const text = JSON.stringify({ ...JSON.parse(await scene.text()), moment });
  return () => text;
}

/** @param {Attributes} attributes */
async function apply(attributes) {
  const keys = sceneKeys(attributes.keys);
  const changed = Object.keys({ ...applied, ...keys }).filter((key) => keys[key] !== applied?.[key]);
  // A key that is taken away may uncover the value in a scene file.
  const reopens = (/** @type {string} */ key) => REOPENING_KEYS.includes(key) || (keys.src && !keys[key]);
  if (!applied || changed.some(reopens)) {
    const makeScene = await readAttributes(attributes);
    await mlsgd.open(makeScene(bridge().override));
  } else if (changed.length) {
    await mlsgd.set(Object.fromEntries(changed.map((key) => [key, keys[key] ?? ""])));
  }
  applied = keys;
}

/**
 * A figure whose first scene is refused shows only the reason, or the default scene would pass for the author's.
 * @param {() => Promise<void>} change
 */
async function attempt(change) {
  try {
    await change();
    refused = undefined;
    dismiss();
  } catch (error) {
    if (!applied) refused = error;
    complain(problemOf(error).message);
    emit("error", problemOf(error));
  }
  byId("figure").hidden = Boolean(refused);
  byId("problem-close").hidden = Boolean(refused);
  saveSnapshot();
}

/**
 * Tries a change once those before it are done. A page that cannot start reports that itself.
 * @param {() => Promise<void>} change
 */
function enqueue(change) {
  applying = applying.then(() => mlsgd.ready).then(() => attempt(change)).catch(() => {});
}

/** @param {Attributes} attributes */
export function takeAttributes(attributes) {
  enqueue(() => apply(attributes));
}

/**
 * Starts the figure where the snapshot left it, or else from the attributes.
 * @param {{attributes: Attributes, snapshot?: Snapshot}} from
 */
export async function adopt({ attributes, snapshot }) {
  enqueue(async () => {
    if (firstRefusal) throw firstRefusal;
    if (state.problem && !snapshot) throw refusal(state.problem.key, state.problem.message);
    applied = snapshot?.applied ?? sceneKeys(attributes.keys);
    if (snapshot) await resume(snapshot);
    await apply(attributes);
  });
  try {
    makeFirstScene = await (snapshot ? readSnapshot(snapshot) : readAttributes(attributes));
  } catch (error) {
    firstRefusal = error;
  }
  start();
}

/**
 * The scene that Go opens first. Go calls this, and would end on an exception.
 * @param {Override} goOverride
 */
export function elementScene(goOverride) {
  try {
    return makeFirstScene(goOverride);
  } catch (error) {
    firstRefusal = error;
    return "";
  }
}

export function saveSnapshot() {
  if (applied) sendSnapshot(applied);
}

/** @returns {Promise<void>} settled once the element has said what to show */
export function prepareElement() {
  for (const type of ["pointerdown", "focusin"]) {
    window.addEventListener(type, () => emit("touch", null), { capture: true, passive: true });
  }
  return new Promise((resolve) => {
    start = () => {
      resolve();
      mlsgd.ready.then(reportIdle, () => emit("idle", true));
    };
  });
}
