// The events that a framed page sends: ready, progress, finish, verdict, height and error.
/* global mlsgd */
import { linkTo } from "./address.js";
import { byId } from "./dom.js";
import { attributesApplied, saveSnapshot } from "./frame-attributes.js";
import { emit, isElement, problemOf } from "./frame-messages.js";
import { finishWasReported, momentNow } from "./frame-snapshot.js";
import { state, watch } from "./store.js";

const PROGRESS_EVERY_MS = 100;
/** Go gives the height for a new width only once it has drawn at that width. */
const HEIGHT_SETTLES_MS = 200;
const CRAMPED = 1.3;
const NOTICEABLE_PIXELS = 9;

/** @type {SceneKeys | undefined} */
let scene;
let suited = { width: 0, height: 0 };

/** What a script may know of the figure: the detail of its events. */
export function describe() {
  if (!scene) {
    scene = mlsgd.scene();
    delete scene.data;
  }
  const { length, playing, finished } = state;
  const runs = state.runs.map(({ label, summary, share, low, high }) => ({ label, summary, share, low, high }));
  return { moment: momentNow(), length, playing, finished, runs, scene, verdict: verdictNow() };
}

/** Whether the lesson's goal is met; null if it has none, or until that is known. */
function verdictNow() {
  if (!state.verdict || state.verdict.pending) return null;
  const { lesson, met, reason, measures, query } = state.verdict;
  return { lesson, met, reason, ...measures, link: linkTo(query) };
}

function reportVerdict() {
  const verdict = verdictNow();
  if (verdict) emit("verdict", verdict);
}

/**
 * Returns a function that calls `act` soon, once however often it is called meanwhile.
 * @param {number} ms
 * @param {() => void} act
 */
function soon(ms, act) {
  let timer = 0;
  return () => {
    timer ||= window.setTimeout(() => {
      timer = 0;
      act();
    }, ms);
  };
}

/** The height at which the picture has the room that suits it, beside whatever else is shown. */
function reportHeight() {
  const stage = byId("stage");
  if (stage.clientWidth <= 1) return;
  const text = byId("lesson-body");
  const unread = text.scrollHeight - text.clientHeight;
  const forPicture = innerHeight - stage.clientHeight + state.height;
  const lessonIsBeside = byId("lesson").offsetWidth < innerWidth;
  const forText = unread > 0 ? innerHeight + unread : 0;
  const height = Math.round(lessonIsBeside ? Math.max(forPicture, forText) : forPicture + unread);
  // An element has estimated a height for this width. So that the page does not jump, the estimate
  // stands unless it is cramped or hides text, or until another scene needs another height.
  const changed = Math.abs(height - suited.height) > NOTICEABLE_PIXELS;
  const cramped = height > CRAMPED * innerHeight || (unread > 0 && height > innerHeight);
  const due = suited.width === innerWidth ? changed : !isElement || cramped;
  suited = { width: innerWidth, height };
  if (due) emit("height", height);
}

export async function report() {
  watch(["query", "edits", "controls"], () => { scene = undefined; });
  try {
    await mlsgd.ready;
  } catch (error) {
    emit("error", problemOf(error));
    return;
  }
  // Refused attributes have been reported already, and may yet be mended.
  const whenRight = (/** @type {() => void} */ act) => attributesApplied().then(act, () => {});
  const progress = soon(PROGRESS_EVERY_MS, () => whenRight(() => {
    saveSnapshot();
    emit("progress", describe());
  }));
  const finish = () => whenRight(() => {
    if (!state.finished || finishWasReported()) return;
    saveSnapshot();
    emit("finish", describe());
  });
  const height = soon(HEIGHT_SETTLES_MS, () => whenRight(reportHeight));
  await whenRight(() => emit("ready", describe()));
  watch(["moment", "playing", "finished", "runs", "query", "edits"], progress);
  watch(["finished"], finish);
  watch(["verdict"], () => whenRight(reportVerdict));
  watch(["height", "lesson", "view"], height);
  window.addEventListener("resize", height);
  progress();
  finish();
  whenRight(reportVerdict);
  height();
}
