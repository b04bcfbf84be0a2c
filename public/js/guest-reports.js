// The events that a framed page sends: ready, progress, finish, height and error.
/* global mlsgd */
import { byId } from "./dom.js";
import { attributesApplied, keepMemento } from "./guest-element.js";
import { isElement, problemOf, tell } from "./guest-line.js";
import { finishWasTold, momentNow } from "./guest-memento.js";
import { state, watch } from "./store.js";

const PROGRESS_EVERY_MS = 100;
/** Go gives the height for a new width only once it has drawn at that width. */
const HEIGHT_SETTLES_MS = 200;
const CRAMPED = 1.3;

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
  return { moment: momentNow(), length, playing, finished, runs, scene };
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
function tellHeight() {
  const stage = byId("stage");
  if (stage.clientWidth <= 1) return;
  const lesson = byId("lesson");
  const unread = lesson.offsetWidth < innerWidth ? 0 : lesson.scrollHeight - lesson.clientHeight;
  const height = Math.round(innerHeight - stage.clientHeight + state.height + unread);
  // An element has guessed a height for this width. Lest the page jump, the guess stands
  // unless it is cramped, or until another scene needs another height.
  const due = suited.width === innerWidth ? Math.abs(height - suited.height) > 9 : !isElement || height > CRAMPED * innerHeight;
  suited = { width: innerWidth, height };
  if (due) tell("height", height);
}

export async function report() {
  watch(["query", "edits", "controls"], () => { scene = undefined; });
  try {
    await mlsgd.ready;
  } catch (error) {
    tell("error", problemOf(error));
    return;
  }
  // Refused attributes have been told of already, and may yet be mended.
  const whenRight = (/** @type {() => void} */ act) => attributesApplied().then(act, () => {});
  const progress = soon(PROGRESS_EVERY_MS, () => whenRight(() => {
    keepMemento();
    tell("progress", describe());
  }));
  const finish = () => whenRight(() => {
    if (!state.finished || finishWasTold()) return;
    keepMemento();
    tell("finish", describe());
  });
  const height = soon(HEIGHT_SETTLES_MS, () => whenRight(tellHeight));
  await whenRight(() => tell("ready", describe()));
  watch(["moment", "playing", "finished", "runs", "query", "edits"], progress);
  watch(["finished"], finish);
  watch(["height", "lesson", "view"], height);
  window.addEventListener("resize", height);
  progress();
  finish();
  height();
}
