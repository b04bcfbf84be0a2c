// The HTML input for each kind of control.
import { make } from "./dom.js";

/** @typedef {(verb: "set" | "adjust" | "revert", value: string) => Promise<void>} Emit */
/**
 * @typedef {object} Widget
 * @property {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input the one that the label names
 * @property {HTMLElement[]} elements
 * @property {(control: Control, refused: boolean) => void} show refused text stays, to be mended
 */

const SLIDER_STEPS = 200;

/** @type {Record<string, number>} */
const SLIDER_KEYS = { ArrowRight: 2, ArrowUp: 2, ArrowLeft: -2, ArrowDown: -2, PageUp: 20, PageDown: -20 };

/**
 * @param {Control} control
 * @param {Emit} emit
 * @returns {Widget}
 */
export function makeWidget(control, emit) {
  if (control.kind === "choice") return choice(emit);
  if (control.kind === "switch") return onOff(emit);
  if (control.kind === "checkboxes") return checkboxes(control, emit);
  if (control.kind === "formula") return formula(control, emit);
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
  return { input, elements: [input], show({ choices, headings = {}, value }) {
    if (listed !== JSON.stringify(choices)) {
      input.replaceChildren();
      /** @type {HTMLElement} */
      let group = input;
      for (const { label, value } of choices) {
        if (Object.hasOwn(headings, value)) group = input.appendChild(make("optgroup", { label: headings[value] }));
        group.append(new Option(label, value));
      }
    }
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
  const typing = () => input.hasAttribute("data-typing");
  let inForce = "";

  // The browser's own `change` would also tell of text that Back or Undo has since taken back.
  function commit() {
    if (!typing()) return;
    input.removeAttribute("data-typing");
    emit("set", input.value);
  }
  function forget() {
    input.removeAttribute("data-typing");
    input.value = inForce;
  }
  input.addEventListener("input", () => input.setAttribute("data-typing", ""));
  input.addEventListener("blur", commit);
  document.addEventListener("visit", forget);
  // A phone's keyboard may send a line break without naming its key.
  input.onbeforeinput = (event) => {
    if (event.inputType !== "insertLineBreak" || input.ariaMultiLine === "true") return;
    event.preventDefault();
    commit();
  };
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && input.ariaMultiLine !== "true") {
      event.preventDefault();
      commit();
    } else if (event.key === "Escape" && (typing() || input.getAttribute("aria-invalid") === "true")) {
      event.stopPropagation(); // or it would close the settings too
      forget();
      emit("revert", "");
    }
  };
  return { input, elements: [input], show({ value, placeholder }, refused) {
    inForce = value;
    input.placeholder = placeholder;
    if (!typing() && !refused && input.value !== value) input.value = value;
  } };
}

/**
 * @param {Control} first
 * @param {Emit} emit
 * @returns {Widget}
 */
function formula(first, emit) {
  const input = make("textarea", { rows: first.multiline ? 5 : 2, ariaMultiLine: String(Boolean(first.multiline)) });
  const widget = text(input, emit);
  // An empty formula would bring back a built-in one under the typist's hands.
  input.addEventListener("input", () => input.value.trim() && emit("adjust", input.value));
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
  let inForce = NaN;
  /** What the slider last sent. While that is in force, neither its thumb nor its range moves. */
  let sent = NaN;
  let adjusting = false;
  /** How many of its values Go has yet to take. */
  let unanswered = 0;
  let rangeOffered = range;
  const warp = (/** @type {number} */ x) => (range.log ? Math.log(x) : x);

  /** @param {number} position */
  function valueAt(position) {
    const warped = warp(range.min) + ((warp(range.max) - warp(range.min)) * position) / SLIDER_STEPS;
    const decimals = Math.max(2 - Math.floor(Math.log10(range.max - range.min)), 0);
    const rounded = Number(range.log ? Math.exp(warped).toPrecision(2) : warped.toFixed(Math.min(decimals, 100)));
    return range.step ? Math.round(rounded) : rounded;
  }
  function placeThumb() {
    if (adjusting || unanswered || inForce === sent) return;
    range = rangeOffered;
    sent = NaN;
    const share = (warp(inForce) - warp(range.min)) / (warp(range.max) - warp(range.min));
    slider.value = String(SLIDER_STEPS * share || 0);
  }
  /** @param {"set" | "adjust"} verb */
  async function submit(verb) {
    unanswered++;
    await emit(verb, String(sent));
    unanswered--;
    placeThumb();
  }
  function adjust() {
    sent = valueAt(slider.valueAsNumber);
    adjusting = true;
    submit("adjust");
  }
  function finish() {
    if (adjusting) submit("set");
    adjusting = false;
  }
  slider.oninput = adjust;
  for (const type of ["change", "pointerup", "keyup", "blur"]) slider.addEventListener(type, finish);
  // Values are rounded, so a key goes on until it comes to another.
  slider.onkeydown = (event) => {
    const steps = SLIDER_KEYS[event.key];
    if (!steps || event.altKey || event.metaKey) return;
    event.preventDefault();
    const clamp = (/** @type {number} */ position) => Math.max(0, Math.min(position, SLIDER_STEPS));
    const latest = unanswered ? sent : inForce;
    const isFurther = (/** @type {number} */ position) => (valueAt(position) - latest) * steps > 0;
    let position = clamp(slider.valueAsNumber + steps);
    while (!isFurther(position) && position > 0 && position < SLIDER_STEPS) position += Math.sign(steps);
    if (!isFurther(position)) return;
    slider.value = String(position);
    adjust();
  };

  return { input: typed.input, elements: [slider, ...typed.elements], show(control, refused) {
    typed.show(control, refused);
    slider.setAttribute("aria-label", `${control.label}, slider`);
    slider.setAttribute("aria-valuetext", control.value);
    inForce = Number(control.value);
    rangeOffered = control;
    placeThumb();
  } };
}
