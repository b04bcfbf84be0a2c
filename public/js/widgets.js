// The HTML input for each kind of control.
import { make } from "./dom.js";

/** @typedef {(verb: "set" | "adjust", value: string) => void} Emit */
/**
 * @typedef {object} Widget
 * @property {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input the one that the label names
 * @property {HTMLElement[]} elements
 * @property {(control: Control, refused: boolean) => void} show refused text stays, to be mended
 */

const SLIDER_STEPS = 200;

/**
 * @param {Control} control
 * @param {Emit} emit
 * @returns {Widget}
 */
export function makeWidget(control, emit) {
  if (control.kind === "choice") return choice(emit);
  if (control.kind === "switch") return onOff(emit);
  if (control.kind === "checkboxes") return checkboxes(control, emit);
  if (control.kind === "formula") return formula(emit);
  const typed = text(make("input", { type: "text" }), emit);
  return control.min < control.max ? withSlider(typed, emit) : typed;
}

/**
 * @param {Emit} emit
 * @returns {Widget}
 */
function choice(emit) {
  const input = make("select", { onchange: () => emit("set", input.value) });
  let listed = "";
  return { input, elements: [input], show({ choices, value }) {
    if (listed !== JSON.stringify(choices)) input.replaceChildren(...choices.map((c) => new Option(c.label, c.value)));
    listed = JSON.stringify(choices);
    input.value = value;
  } };
}

/**
 * @param {Emit} emit
 * @returns {Widget}
 */
function onOff(emit) {
  const input = make("input", { type: "checkbox", role: "switch", onchange: () => emit("set", String(input.checked)) });
  return { input, elements: [input], show({ value }) { input.checked = value === "true"; } };
}

/**
 * @param {Control} first
 * @param {Emit} emit
 * @returns {Widget}
 */
function checkboxes(first, emit) {
  const input = make("input", { type: "hidden" });
  const group = make("div", { role: "group", ariaLabel: first.label });
  const boxes = () => [...group.querySelectorAll("input")];
  group.onchange = () => emit("set", boxes().filter((box) => box.checked).map((box) => box.value).join(","));
  let listed = "";
  return { input, elements: [input, group], show({ choices, checked = [] }) {
    if (listed !== JSON.stringify(choices)) {
      group.replaceChildren(...choices.map(({ value, label }) =>
        make("label", {}, make("input", { type: "checkbox", value }), label)));
    }
    listed = JSON.stringify(choices);
    for (const box of boxes()) {
      box.checked = checked.includes(box.value);
      box.disabled = box.checked && checked.length === 1; // with none, the default would come back
    }
  } };
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {Emit} emit
 * @returns {Widget}
 */
function text(input, emit) {
  Object.assign(input, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  let typing = false;
  input.addEventListener("input", () => { typing = true; });
  input.addEventListener("blur", () => { typing = false; });
  input.addEventListener("change", () => {
    typing = false;
    emit("set", input.value);
  });
  return { input, elements: [input], show({ value, placeholder }, refused) {
    input.placeholder = placeholder;
    if (!typing && !refused && input.value !== value) input.value = value;
  } };
}

/**
 * @param {Emit} emit
 * @returns {Widget}
 */
function formula(emit) {
  const input = make("textarea", { rows: 2 });
  const widget = text(input, emit);
  // An empty formula would bring back a built-in one under the typist's hands.
  input.addEventListener("input", () => input.value.trim() && emit("adjust", input.value));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    input.dispatchEvent(new Event("change"));
  });
  return widget;
}

/**
 * @param {Widget} typed
 * @param {Emit} emit
 * @returns {Widget}
 */
function withSlider(typed, emit) {
  const slider = make("input", { type: "range", min: "0", max: String(SLIDER_STEPS) });
  let range = { min: 0, max: 1, log: false, step: 0 };
  /** What the slider last sent. While that is in force, neither its thumb nor its range moves. */
  let sent = NaN;
  const warp = (/** @type {number} */ x) => (range.log ? Math.log(x) : x);

  function value() {
    const warped = warp(range.min) + ((warp(range.max) - warp(range.min)) * slider.valueAsNumber) / SLIDER_STEPS;
    const decimals = Math.max(2 - Math.floor(Math.log10(range.max - range.min)), 0);
    const rounded = range.log ? Math.exp(warped).toPrecision(2) : warped.toFixed(decimals);
    sent = range.step ? Math.round(Number(rounded)) : Number(rounded);
    return String(sent);
  }
  slider.oninput = () => emit("adjust", value());
  slider.onchange = () => emit("set", value());

  return { input: typed.input, elements: [slider, ...typed.elements], show(control, refused) {
    typed.show(control, refused);
    slider.setAttribute("aria-label", `${control.label}, slider`);
    slider.setAttribute("aria-valuetext", control.value);
    if (slider.matches(":active") || (slider.matches(":focus") && Number(control.value) === sent)) return;
    range = control;
    const share = (warp(Number(control.value)) - warp(range.min)) / (warp(range.max) - warp(range.min));
    slider.value = String(SLIDER_STEPS * share || 0);
  } };
}
