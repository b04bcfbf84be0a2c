// What a frame leaves with its <mlsgd-figure>, so that the element can stand in for it
// with a picture and later bring it back at the same scene and moment.
/* global mlsgd */
import { byId } from "./dom.js";
import { tell } from "./guest-line.js";
import { bridge, state, watch } from "./store.js";

const REST_CHECK_MS = 300;

/** @type {Blob | undefined} */
let sceneFile;

/**
 * Where an earlier frame stood, until the scene or the moment is changed. A new frame's
 * picture takes time to get there, and makes no way while it is out of sight.
 * @type {{moment: number, finished: boolean, edits: number} | undefined}
 */
let resumed;

/** @param {Memento} memento of the scene that is open */
export async function resume({ moment, running, finished }) {
  if (running) {
    // From the very end, play would start again.
    await mlsgd.seek(Math.min(moment, state.length - 1));
    await mlsgd.play();
  }
  resumed = { moment, finished, edits: state.edits };
}

/** The moment that the figure shows, or is on its way back to. */
export function momentNow() {
  const onItsWay = resumed?.edits === state.edits && (state.playing ? state.moment <= resumed.moment : state.moment === resumed.moment);
  if (!onItsWay) resumed = undefined;
  return resumed?.moment ?? state.moment;
}

/** Whether the figure has only come back to a finish that an earlier frame told of. */
export function finishWasTold() {
  const told = resumed?.finished && resumed.edits === state.edits;
  resumed = undefined;
  return told;
}

/** @param {Record<string, string>} applied the attributes in force */
export function leaveMemento(applied) {
  sceneFile ??= new Blob([bridge().sceneJSON()]);
  const moment = momentNow();
  const finished = state.finished || Boolean(resumed?.finished);
  const running = state.playing || (finished && !/&moment=/.test(state.query));
  tell("memento", { applied, scene: sceneFile, moment, running, finished });
}

/** Makes the canvas keep its pixels, without which it cannot be copied once it is shown. */
export function keepPixels() {
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(/** @type {string} */ kind, /** @type {object} */ options) {
      return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
    },
  });
}

/** Tells when the figure could give way to another, and sends its picture whenever it stops. */
export function reportRest() {
  let seen = false;
  let everSeen = false;
  let resting = false;
  let timer = 0;
  const check = () => {
    const blank = byId("figure").hidden || !document.body.classList.contains("live");
    const idle = blank || (!state.playing && bridge().idle());
    timer = idle || !seen ? 0 : window.setTimeout(check, REST_CHECK_MS);
    if (timer) return;
    const rest = () => tell("rest", resting = idle && !timer);
    if (blank || !everSeen || byId("stage").clientWidth <= 1) return rest();
    document.querySelector("canvas")?.toBlob((picture) => {
      if (picture) tell("picture", picture);
      rest();
    });
  };
  const stir = () => {
    if (resting) tell("rest", resting = false);
    timer ||= window.setTimeout(check, seen ? REST_CHECK_MS : 0);
  };
  watch(["playing", "moment", "query", "edits"], stir);
  new IntersectionObserver((entries) => {
    seen = entries[entries.length - 1].isIntersecting;
    everSeen ||= seen;
    clearTimeout(timer);
    timer = 0;
    stir();
  }).observe(byId("stage"));
}

watch(["query", "edits", "controls"], () => { sceneFile = undefined; });
