// What the page says about the figure: its title, size and theme, progress and problems.
import { byId, setText } from "./dom.js";
import { showsProblem } from "./field.js";
import { send, state, watch } from "./store.js";

/**
 * Shows a message that belongs beside no control, until it is dismissed or outdated.
 * @param {string} message "" takes it away
 */
export function complain(message) {
  byId("problem").hidden = !message;
  setText(byId("problem-text"), message);
}

export function dismiss() {
  complain("");
  send("dismiss");
}

function showBusy() {
  setText(byId("busy"), state.busy ? "Computing…" : "");
  byId("busy").hidden = !state.busy;
}

function showTitle() {
  document.title = `${state.courseName || state.title} · mlsgd`;
  setText(byId("title"), state.title);
  byId("title").hidden = Boolean(state.lesson);
  // The first example is the opening scene, and keeps its title until it is edited.
  byId("intro").hidden = Boolean(state.lesson) || state.title !== state.presets[0].title || state.view !== "map";
}

function showComparison() {
  const { text, brief, canTune } = state.comparison;
  byId("comparison").hidden = !text;
  setText(byId("comparison-text"), text);
  setText(byId("comparison-brief"), brief);
  // The focus would be lost with the button.
  if (!canTune && document.activeElement === byId("compare")) byId("stage").focus({ preventScroll: true });
  byId("compare").hidden = !canTune;
}

function showProgress() {
  byId("work").hidden = !state.progress;
  if (!state.progress) return;
  setText(byId("work-text"), state.progress.label);
  const bar = /** @type {HTMLProgressElement} */ (byId("work-bar"));
  if (state.progress.share < 0) bar.removeAttribute("value");
  else bar.value = state.progress.share;
}

function describeFigure() {
  const runs = state.playing ? [] : state.runs.map((run) => `${run.label}: ${run.summary}`);
  byId("stage").setAttribute("aria-label", [state.title, ...runs].join(". "));
}

export function wireStatus() {
  const root = document.documentElement;
  watch(["title", "courseName", "lesson", "view"], showTitle);
  watch(["theme", "view"], () => Object.assign(root.dataset, { theme: state.theme, view: state.view }));
  watch(["height"], () => root.style.setProperty("--figure-height", `${Math.round(state.height)}px`));
  watch(["busy"], showBusy);
  watch(["waiting"], () => byId("stage").setAttribute("aria-busy", String(state.waiting)));
  watch(["moved"], () => { byId("reset-view").hidden = !state.moved; });
  watch(["dropped"], () => { byId("clear-drops").hidden = !state.dropped; });
  watch(["announcement"], () => setText(byId("announcement"), state.announcement));
  watch(["title", "runs", "playing"], describeFigure);
  watch(["comparison"], showComparison);
  watch(["progress"], showProgress);
  watch(["problem", "edits"], () => complain(state.problem && !showsProblem() ? state.problem.message : ""));
  byId("problem-close").onclick = dismiss;
}
