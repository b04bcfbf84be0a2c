// The editor of a course. All that it shows is in the scene, and every change is a command.
import { arrange, byId, inputById, make, onClick, setText, showChoices } from "./dom.js";
import { showVerdict } from "./lesson.js";
import { framed } from "./place.js";
import { send, state, watch } from "./store.js";

const form = /** @type {HTMLFormElement} */ (byId("editor-lesson"));
const fields = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"));
const courseName = inputById("course-name");

/** The field that is being typed in keeps its own text, with any blank lines at its end. */
let typedIn = /** @type {EventTarget | null} */ (null);

/**
 * @param {HTMLInputElement} field
 * @param {string} value
 */
function fill(field, value) {
  if (field !== typedIn) field.value = value;
}

/** @param {Course} course */
function showControls({ controls, fields: values }) {
  const chosen = values?.controls.split(/[\s,]+/).filter(Boolean) ?? [];
  const list = byId("editor-controls");
  showChoices(list, controls ?? [], "", (name) => {
    const next = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    send("writeLesson", next.join(","), "controls");
  });
  for (const button of list.querySelectorAll("button")) {
    button.type = "button";
    button.setAttribute("aria-pressed", String(chosen.includes(button.value)));
  }
}

/** @param {Record<string, string>} values */
function showAnswers({ choices }) {
  const labels = ["None: let the picture tell", ...choices.split("\n").filter(Boolean)];
  const menu = byId("editor-answer");
  // An option that is replaced would take the choice with it.
  const options = labels.map((_, i) => menu.children[i] ?? make("option", { value: String(i) }));
  options.forEach((option, i) => setText(option, labels[i]));
  arrange(menu, options);
}

function show() {
  const { course, lesson } = state;
  byId("editor").hidden = !course || (course.preview && Boolean(lesson));
  setText(byId("write-course"), state.ownCourse ? "Edit this course…" : "Write your own course…");
  if (!course) return;
  const open = course.fields && lesson ? lesson.index : -1;
  const titles = course.titles.map((title, i) => ({ value: String(i), label: `${i + 1}. ${title || "Untitled"}` }));
  fill(courseName, state.courseName);
  showChoices(byId("editor-list"), titles, String(open), (index) => send("lesson", index));
  byId("editor-empty").hidden = titles.length > 0;
  byId("editor-departed").hidden = !course.departed;
  inputById("editor-preview").disabled = titles.length === 0;
  inputById("editor-share").disabled = titles.length === 0;
  setText(byId("editor-mistake"), course.mistake);
  form.hidden = !course.fields;
  if (!course.fields) return;
  setText(byId("editor-place"), `Lesson ${open + 1}`);
  inputById("editor-up").disabled = open === 0;
  inputById("editor-down").disabled = open === titles.length - 1;
  showAnswers(course.fields);
  showControls(course);
  for (const field of fields) fill(field, course.fields[field.name]);
  showVerdict(byId("editor-verdict"));
}

/**
 * @param {HTMLInputElement} field
 * @param {string} key
 * @param {[string, string]} verbs while it is typed in, and when it is left
 */
function wireField(field, key, [typing, done]) {
  field.oninput = () => {
    typedIn = field;
    send(typing, field.value, key);
  };
  field.onchange = () => send(done, field.value, key);
  field.onblur = () => { typedIn = null; };
}

export function wireEditor() {
  watch(["course", "courseName", "ownCourse", "lesson", "verdict"], show);
  for (const field of fields) wireField(field, field.name, ["adjustLesson", "writeLesson"]);
  wireField(courseName, "coursename", ["adjust", "set"]);
  form.onsubmit = (event) => event.preventDefault();
  document.addEventListener("visit", () => { typedIn = null; });
  onClick("[data-author]", async (button) => {
    await send("set", button.getAttribute("data-author") ?? "", "author");
    // On a phone the editor opens below the figure, out of sight. A frame must not scroll its host.
    if (!framed) byId("editor").scrollIntoView({ block: "nearest" });
  });
  onClick("[data-moves]", (button) =>
    send("moveLesson", (state.lesson?.index ?? 0) + Number(button.getAttribute("data-moves"))));
  byId("editor-add").onclick = async () => {
    if (!(await send("addLesson"))) fields[0].select();
  };
}
