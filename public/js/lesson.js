// The open lesson: its text, its prediction and its goal.
import { linkTo } from "./address.js";
import { arrange, byId, inputById, make, setText } from "./dom.js";
import { framed } from "./place.js";
import { showProse } from "./prose.js";
import { send, state, watch } from "./store.js";

/** Pixels above a panel that its caption takes. */
const CAPTION = 64;

let indexShown = -1;
let controlsUsed = false;

function showText() {
  const { lesson, course } = state;
  byId("lesson").hidden = !lesson || Boolean(course && !course.preview);
  byId("lesson-leave").hidden = Boolean(course);
  byId("lesson-edit").hidden = !course;
  if (!lesson) {
    indexShown = -1;
    return;
  }
  setText(byId("lesson-place"), `Lesson ${lesson.index + 1} of ${lesson.count}`);
  setText(byId("lesson-chapter"), [state.courseName, lesson.chapter].filter(Boolean).join(" · "));
  setText(byId("lesson-title"), lesson.title);
  showProse(byId("lesson-text"), lesson.text);
  showProse(byId("lesson-try-text"), lesson.try);
  byId("lesson-try").hidden = lesson.try.length === 0;
  inputById("lesson-previous").disabled = lesson.index === 0;
  inputById("lesson-next").disabled = lesson.index === lesson.count - 1;
  if (lesson.index !== indexShown) startAtTheTop();
  indexShown = lesson.index;
}

function startAtTheTop() {
  controlsUsed = false;
  unfold(true);
  byId("lesson-body").scrollTop = 0;
  if (!framed && !byId("lesson").hidden) scrollTo(0, 0);
}

/** @param {boolean} open whether a phone shows the lesson's text, or gives its room to the figure */
function unfold(open) {
  byId("lesson").classList.toggle("folded", !open);
  byId("lesson-fold").setAttribute("aria-expanded", String(open));
}

/** On a phone the panel that a lesson's controls change may be far down, so their first use scrolls to it. */
function revealPanel() {
  const isSheet = getComputedStyle(byId("lesson")).position === "fixed";
  if (controlsUsed || !isSheet) return;
  controlsUsed = true;
  const [top, bottom] = state.lessonPanel.map((y) => y + byId("stage").getBoundingClientRect().top);
  const limit = Math.min(byId("transport").getBoundingClientRect().top, innerHeight);
  if (top < 0 || bottom > limit) scrollBy(0, top - CAPTION);
}

function showPrediction() {
  const predict = state.lesson?.predict;
  byId("predict").hidden = !predict;
  if (!predict) return;
  const { question, choices, guess } = predict;
  const answer = state.revealed ? predict.answer : 0;
  showProse(byId("predict-question"), question);
  const list = byId("predict-choices");
  arrange(list, choices.map((choice, i) => {
    const button = /** @type {HTMLButtonElement} */ (list.children[i] ?? make("button", { className: "outline" }));
    showProse(button, choice);
    button.onclick = () => guess || send("set", i + 1, "guess");
    // Once chosen, only the guess and the answer stay, to leave room for what follows.
    button.hidden = guess > 0 && i + 1 !== guess && i + 1 !== answer;
    button.setAttribute("aria-pressed", String(i + 1 === guess));
    button.setAttribute("aria-disabled", String(guess > 0));
    button.dataset.right = answer ? String(i + 1 === answer) : "";
    return button;
  }));
  const outcome = guess === answer ? "You were right." : "Not this time.";
  setText(byId("predict-outcome"), answer ? outcome : "");
}

/**
 * Words a verdict, and marks the element for its colour.
 * @param {HTMLElement} element
 */
export function showVerdict(element) {
  const { met = false, reason = "", pending = false } = state.verdict ?? {};
  element.dataset.met = String(met);
  element.setAttribute("aria-busy", String(pending));
  element.hidden = !state.verdict;
  setText(element, reason ? `${met ? "✓ Met" : "Not met"}: ${reason}` : "Running…");
}

function showGoal() {
  byId("goal").hidden = !state.verdict;
  setText(byId("goal-text"), state.lesson?.goal.replaceAll("<=", "≤").replaceAll(">=", "≥") ?? "");
  showVerdict(byId("verdict"));
  setText(byId("goal-copy"), "Copy my link");
  inputById("goal-link").hidden = true;
}

async function copyAnswer() {
  const field = inputById("goal-link");
  field.value = linkTo(state.verdict?.query ?? "");
  try {
    await navigator.clipboard.writeText(field.value);
    setText(byId("goal-copy"), "Copied");
  } catch {
    field.hidden = false;
    field.focus();
    field.select();
  }
}

export function wireLesson() {
  watch(["lesson", "course", "courseName"], showText);
  watch(["lesson", "revealed"], showPrediction);
  watch(["lesson", "verdict"], showGoal);
  byId("lesson-fold").onclick = () => unfold(byId("lesson").classList.contains("folded"));
  for (const type of ["input", "click"]) byId("lesson-controls").addEventListener(type, revealPanel);
  byId("goal-copy").onclick = copyAnswer;
  byId("goal-reset").onclick = () => send("resetLesson");
}
