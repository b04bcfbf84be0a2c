// What a frame leaves with its <mlsgd-figure>, so that the element can stand in for it
// with a picture and later bring it back at the same scene and moment.
/* global mlsgd */
import { byId } from "./dom.js";
import { emit } from "./frame-messages.js";
import { bridge, state, watch } from "./store.js";

const IDLE_CHECK_MS = 300;

/** @type {Blob | undefined} */
let sceneFile;

/**
 * Where an earlier frame stood, until the scene or the moment is changed. A new frame's
 * picture takes time to get there, and does not advance while it is out of sight.
 * @type {{moment: number, finished: boolean, edits: number} | undefined}
 */
let resumed;

/** @param {Snapshot} snapshot of the scene that is open */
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
  const onItsWay = resumed?.edits === state.edits
    && (state.playing ? state.moment <= resumed.moment : state.moment === resumed.moment);
  if (!onItsWay) resumed = undefined;
  return resumed?.moment ?? state.moment;
}

/** Whether the figure has only come back to a finish that an earlier frame reported. */
export function finishWasReported() {
  const told = resumed?.finished && resumed.edits === state.edits;
  resumed = undefined;
  return told;
}

/** @param {Record<string, string>} applied the attributes in force */
export function sendSnapshot(applied) {
  sceneFile ??= new Blob([bridge().sceneJSON()]);
  const moment = momentNow();
  const finished = state.finished || Boolean(resumed?.finished);
  const running = state.playing || (finished && !/&moment=/.test(state.query));
  emit("snapshot", { applied, scene: sceneFile, moment, running, finished });
}

/** Reports when the figure could give way to another, and sends its picture whenever it stops. */
export function reportIdle() {
  let seen = false;
  let everSeen = false;
  let reportedIdle = false;
  let timer = 0;
  const report = (/** @type {boolean} */ idle) => {
    reportedIdle = idle;
    emit("idle", idle);
  };
  const check = () => {
    const blank = byId("figure").hidden || !document.body.classList.contains("live");
    const idle = blank || (!state.playing && bridge().idle());
    timer = idle || !seen ? 0 : window.setTimeout(check, IDLE_CHECK_MS);
    if (timer) return;
    if (blank || !everSeen || byId("stage").clientWidth <= 1) {
      report(idle);
      return;
    }
    // Chrome encodes a PNG only when it is idle, by when the frame may be gone. A WebP it encodes at once.
    document.querySelector("canvas")?.toBlob((picture) => {
      if (picture) emit("picture", picture);
      // A timer means that something has changed meanwhile.
      report(idle && !timer);
    }, "image/webp", 1);
  };
  const onChange = () => {
    if (reportedIdle) report(false);
    timer ||= window.setTimeout(check, seen ? IDLE_CHECK_MS : 0);
  };
  watch(["playing", "moment", "query", "edits"], onChange);
  new IntersectionObserver((entries) => {
    seen = entries[entries.length - 1].isIntersecting;
    everSeen ||= seen;
    clearTimeout(timer);
    timer = 0;
    onChange();
  }).observe(byId("stage"));
}

watch(["query", "edits", "controls"], () => { sceneFile = undefined; });
