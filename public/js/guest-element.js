// The frame's side of <mlsgd-figure>: it follows the element's attributes.
/* global mlsgd */
import { readBlob } from "./assets.js";
import { byId } from "./dom.js";
import { overlay, problemOf, refusal, tell } from "./guest-line.js";
import { keepPixels, leaveMemento, reportRest, resume } from "./guest-memento.js";
import { complain, dismiss } from "./status.js";
import { state } from "./store.js";

const SWITCHES = ["overlay", "fair", "log", "standardize"];
/** A change of one of these opens the scene anew, from all the attributes. */
const FOUNDATIONS = ["src", "preset", "lesson", "lessons", "landscape", "formula", "data"];

/**
 * The attributes in force; none while the first are refused.
 * @type {Record<string, string> | undefined}
 */
let applied;
/** @type {Promise<unknown>} */
let applying = Promise.resolve();
/** @type {unknown} */
let refused;
let start = () => {};

/** Waits for the attributes given so far. Rejects while there is no scene of the author's to show. */
export async function attributesApplied() {
  await applying;
  if (refused) throw refused;
}

/**
 * The attributes that belong to the scene. A switch is on by its name alone.
 * @param {Record<string, string>} keys
 */
function sceneKeys(keys) {
  const entries = Object.entries(keys).filter(([key]) => key !== "controls" && key !== "autoplay");
  return Object.fromEntries(entries.map(([key, value]) => [key, value || (SWITCHES.includes(key) ? "true" : "")]));
}

/**
 * @param {Attributes} attributes
 * @returns {Promise<SceneKeys>}
 */
async function sceneOf({ keys, files }) {
  /** @param {string} key */
  const read = (key) => {
    const file = files[key];
    if (typeof file === "string") throw refusal(key, `${key}: ${keys[key]} could not be loaded: ${file}`);
    return readBlob(file, "readAsText");
  };
  const { src, ...scene } = sceneKeys(keys);
  if (files.data) Object.assign(scene, { data: await read("data"), dataname: keys.dataname ?? keys.data.split(/[?#]/)[0].split("/").pop() });
  if (!src) return scene;
  const text = await read("src");
  try {
    const file = JSON.parse(text);
    if (file?.constructor !== Object) throw new Error("it is not an object of keys");
    return overlay(file, scene);
  } catch (error) {
    throw refusal("src", `src: ${src} is not a scene file (a CSV goes in data): ${problemOf(error).message}`);
  }
}

/** @param {Attributes} attributes */
async function apply(attributes) {
  const keys = sceneKeys(attributes.keys);
  const changed = Object.keys({ ...applied, ...keys }).filter((key) => keys[key] !== applied?.[key]);
  // A key that is taken away may uncover the value in a scene file.
  if (!applied || changed.some((key) => FOUNDATIONS.includes(key) || (keys.src && !keys[key]))) await mlsgd.open(await sceneOf(attributes));
  else if (changed.length) await mlsgd.set(Object.fromEntries(changed.map((key) => [key, keys[key] ?? ""])));
  applied = keys;
}

/**
 * Tries a change once those before it are done. A figure whose first scene is refused
 * shows the reason alone, lest the default scene be taken for the author's.
 * @param {() => Promise<void>} change
 */
function attempt(change) {
  applying = applying.then(() => mlsgd.ready).then(() => change().then(() => {
    refused = undefined;
    dismiss();
  }, (error) => {
    if (!applied) refused = error;
    complain(error.message);
    tell("error", problemOf(error));
  })).then(() => {
    byId("figure").hidden = byId("problem-close").hidden = Boolean(refused);
    keepMemento();
  }, () => {});
}

/** @param {Attributes} attributes */
export function takeAttributes(attributes) {
  attempt(() => apply(attributes));
}

/**
 * Starts the figure where the memento left it, or else from the attributes.
 * @param {{attributes: Attributes, memento?: Memento}} from
 */
export function adopt({ attributes, memento }) {
  const first = memento
    ? memento.scene.text().then((text) => ({ ...JSON.parse(text), moment: memento.moment }))
    : sceneOf(attributes);
  // The page opens the scene that its entry in the history holds.
  first.then((scene) => history.replaceState({ scene: JSON.stringify(scene) }, ""), () => {}).then(start);
  attempt(async () => {
    await first;
    if (state.problem && !memento) throw refusal(state.problem.key, state.problem.message);
    applied = memento?.applied ?? sceneKeys(attributes.keys);
    if (memento) await resume(memento);
    await apply(attributes);
  });
}

export function keepMemento() {
  if (applied) leaveMemento(applied);
}

/** @returns {Promise<void>} settled once the element has said what to show */
export function prepareElement() {
  keepPixels();
  for (const type of ["pointerdown", "focusin"]) window.addEventListener(type, () => tell("touch", null), { capture: true, passive: true });
  return new Promise((resolve) => {
    start = () => {
      resolve();
      mlsgd.ready.then(reportRest, () => tell("rest", true));
    };
  });
}
