// Lays Go's controls out: all in the drawer, a view's own above the figure,
// those named by the `controls` parameter beneath it, and a lesson's own under its text.
import { arrange, byId, make, setText, showChoices } from "./dom.js";
import { fieldSet } from "./field.js";
import { chooseFile } from "./files.js";
import { layersEditor } from "./layers.js";
import { framed, parts } from "./place.js";
import { controlOf, send, state, watch } from "./store.js";

const GROUPS = ["Landscape", "Runs", "Descent", "Smoothing", "Each step", "Swarm", "View", "Scene"];
/** Their headings say which run is being edited. */
const RUN_GROUPS = ["Descent", "Smoothing", "Each step"];
/** These have their own places in the bar and the menu. */
const ELSEWHERE = ["view", "theme"];

const everyRun = make("input", { type: "checkbox", onchange: showRuns });

/**
 * A control may show in several places at once, and each has elements of its own.
 * @param {(control: Control) => string} keyOf the key that a control's changes go to
 */
function makePlace(keyOf) {
  return { field: fieldSet((verb, value, control) => send(verb, value, keyOf(control))), layers: layersEditor(keyOf) };
}

const drawer = makePlace(({ key, name }) => (everyRun.checked ? name : key));
const above = makePlace(({ key }) => key);
const beneath = makePlace(({ key }) => key);
const inLesson = makePlace(({ key }) => key);

const sections = new Map(GROUPS.map((name) => {
  const basic = make("div");
  const advanced = make("div");
  const more = make("details", {}, make("summary", { ariaLabel: `More: ${name}` }, "More"), advanced);
  const run = make("span");
  const element = make("section", {}, make("h3", { className: "eyebrow" }, name, run), basic, more);
  return [name, { run, basic, advanced, more, element }];
}));

const notes = make("ul", { className: "note", ariaLabel: "Notes" });
const loadData = make("button", { id: "load-data", className: "link", onclick: () => chooseFile(".csv,.tsv,.txt") },
  "Fit your own data: choose or drop a CSV");

const autoNote = make("p", { className: "note" }, "It picks its own smoothing, method and rates.");

const runChoices = make("div", { id: "runs", className: "chips", role: "group", ariaLabel: "The run to edit" });
const runButtons = [["addRun", "+ Add"], ["copyRun", "Copy"], ["removeRun", "Remove"]].map(([verb, label]) => (
  make("button", { id: verb, className: "link", title: `${label.replace("+ ", "")} a run`, onclick: () => send(verb) },
    label)));
const tuneButton = make("button", {
  id: "tune", className: "link", title: "Give every run the same budget and its best settings",
  onclick: () => send("compare"),
}, "Tune");
const everyRunLabel = make("label", {}, everyRun, "Edit all at once");
const runActions = make("div", { className: "row" }, ...runButtons, tuneButton, everyRunLabel);

function showRuns() {
  const choices = state.runs.map(({ label }, i) => ({ label, value: String(i + 1) }));
  const focus = String(state.runs.findIndex((run) => run.focused) + 1);
  showChoices(runChoices, choices, focus, (value) => send("set", value, "focus"));
  runButtons[2].disabled = everyRunLabel.hidden = choices.length === 1;
  const edited = everyRun.checked ? "every run" : state.runs.find((run) => run.focused)?.label ?? "";
  for (const [group, { run }] of sections) {
    setText(run, RUN_GROUPS.includes(group) && choices.length > 1 ? edited : "");
  }
}

/**
 * The elements of a group that are always in sight.
 * @param {string} group
 * @param {Control[]} controls
 */
function basicElements(group, controls) {
  if (group === "Runs") return [runChoices, runActions];
  const elements = controls.flatMap((control) => {
    if (control.name === "sigma") return [drawer.layers(control, state.layers)];
    return control.advanced ? [] : [drawer.field(control)];
  });
  if (group === "Descent" && state.layers[0]?.auto) return [...elements, autoNote];
  return group === "Landscape" ? [...elements, loadData, notes] : elements;
}

function showDrawer() {
  const listed = state.controls.filter(({ name, unlisted }) => !unlisted && !ELSEWHERE.includes(name));
  const shown = [...sections].filter(([group, { basic, advanced, more }]) => {
    const controls = listed.filter((control) => control.group === group);
    const elements = basicElements(group, controls);
    const rest = controls.filter((control) => control.advanced || control.name === "sigma").map(drawer.field);
    // A section never consists of "More" alone.
    const folds = elements.length > 0;
    arrange(basic, folds ? elements : rest);
    arrange(advanced, folds ? rest : []);
    more.hidden = advanced.children.length === 0;
    return controls.length > 0 || group === "Runs";
  });
  arrange(byId("groups"), shown.map(([, { element }]) => element));
}

/** @param {Control} control */
function belongsToView({ name, group, advanced, quiet }) {
  if (name === "fair") return state.view === "chart" && state.runs.length > 1;
  return group === "View" && !advanced && !quiet && !ELSEWHERE.includes(name);
}

/** @param {string[]} names of settings, or "layers", or "params" for every letter of the formula */
function namedElements(names) {
  const sigma = controlOf("sigma");
  return [...new Set(names)].flatMap((wanted) => {
    if (wanted === "layers") return sigma ? [beneath.layers(sigma, state.layers)] : [];
    return state.controls.filter(({ name }) => name.split(".")[0] === wanted).map(beneath.field);
  });
}

function lessonElements() {
  const { controls = [], layers = [] } = state.lesson ?? {};
  return controls.map((control) => (
    control.name === "sigma" && layers.length > 0 ? inLesson.layers(control, layers) : inLesson.field(control)));
}

function showNotes() {
  notes.replaceChildren(...state.notes.map((note) => make("li", {}, note)));
  notes.hidden = state.notes.length === 0;
}

/** @param {boolean} open */
function setDrawer(open) {
  byId("settings").hidden = !open;
  byId("settings-toggle").setAttribute("aria-expanded", String(open));
  // On a phone the drawer covers half the screen, and the figure should have the other half.
  if (open && !framed) byId("frame").scrollIntoView();
  byId(open ? "settings-close" : "settings-toggle").focus({ preventScroll: open });
}

export function wireSettings() {
  watch(["controls", "layers", "problem", "draft", "sigmaMax", "lesson"], () => {
    showDrawer();
    arrange(byId("view-options"), state.controls.filter(belongsToView).map(above.field));
    // As parts, these two are the σ slider and the heading.
    arrange(byId("chosen"), namedElements(parts.filter((part) => part !== "sigma" && part !== "title")));
    arrange(byId("lesson-controls"), lessonElements());
  });
  watch(["runs"], showRuns);
  watch(["comparison"], () => {
    // Where there is a line above the figure, that has the button.
    tuneButton.hidden = !state.comparison.canTune || Boolean(state.comparison.text);
  });
  watch(["notes"], showNotes);
  // The refused formula of the link that opens the page is mended in the drawer.
  let opening = !framed;
  watch(["draft"], () => {
    if (opening && state.draft) setDrawer(true);
    opening = false;
  });
  byId("settings-toggle").onclick = () => setDrawer(Boolean(byId("settings").hidden));
  byId("settings-close").onclick = () => setDrawer(false);
  byId("settings").onkeydown = (event) => {
    if (event.key === "Escape") setDrawer(false);
  };
  // A file's notes and its target column are in the drawer.
  document.addEventListener("dataloaded", () => setDrawer(true));
}
