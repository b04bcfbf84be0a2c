// One labelled control of Go's table, with the message that refuses its value beside it.
import { make, setText } from "./dom.js";
import { state } from "./store.js";
import { makeWidget } from "./widgets.js";

/**
 * @callback Apply
 * @param {"set" | "adjust" | "revert"} verb
 * @param {string} value
 * @param {Control} control
 * @returns {Promise<Problem | null>}
 */
/** @typedef {{element: HTMLElement, show: (control: Control) => void}} Field */

/** Characters of a formula quoted on each side of a fault. */
const CONTEXT = 16;
/** The start of a message, which says no more than the place where it stands. */
const LEADING_KEY = /^(run\d\.)?((formula|rule|schedule): )?/;

let fieldsMade = 0;

/**
 * The field that sent the refused value, which need not be the setting that the message names.
 * Until its command is answered it has no message, and any problem counts as its own.
 * @type {{element: HTMLElement, message?: string} | undefined}
 */
let refused;

/** Whether the present problem stands beside a control that can be seen. */
export function showsProblem() {
  return [...document.querySelectorAll(".fault:not([hidden])")]
    .some((fault) => fault.getClientRects().length > 0 && !fault.closest("details:not([open])"));
}

/**
 * @param {string} formula
 * @param {number} position in code points, as Go counts runes
 */
function pointAt(formula, position) {
  const runes = [...formula];
  const line = runes.slice(0, position).lastIndexOf("\n") + 1;
  const start = Math.max(position - CONTEXT, line);
  const before = (start > line ? "…" : "") + runes.slice(start, position).join("");
  const [fault = " ", ...after] = runes.slice(position, position + CONTEXT).join("").split("\n")[0];
  return make("code", {}, before, make("mark", {}, fault), after.join(""));
}

/**
 * @param {Control} first
 * @param {Apply} apply
 * @returns {Field}
 */
function makeField(first, apply) {
  let control = first;
  const id = `field-${fieldsMade++}`;
  const widget = makeWidget(control, async (verb, value) => {
    const sent = { element };
    refused = sent;
    const problem = await apply(verb, value, control);
    if (refused !== sent) return;
    refused = problem ? { element, message: problem.message } : undefined;
    show(control); // by now it has the new value
  });
  const { input } = widget;
  const label = make("label", { htmlFor: id });
  const fault = make("p", { id: `${id}-fault`, className: "fault", role: "alert", hidden: true });
  const reading = make("p", { id: `${id}-reading`, className: "reading", hidden: true });
  const element = make("div", { className: `field ${control.kind}` }, label, ...widget.elements, reading, fault);
  input.id = id;
  input.setAttribute("aria-describedby", `${reading.id} ${fault.id}`);

  /** @param {Control} next */
  function show(next) {
    control = next;
    const draft = [control.key, control.name].includes(state.draft?.key ?? "") ? state.draft : null;
    const problem = draft?.problem ?? state.problem;
    const sender = refused && problem && (refused.message ?? problem.message) === problem.message
      ? refused.element
      : null;
    const named = problem?.key === control.key || problem?.key === control.name;
    const mine = Boolean(draft) || (sender ? sender === element : named);
    element.dataset.name = control.name;
    element.title = control.help;
    setText(label, control.label);
    input.setAttribute("aria-invalid", String(mine));
    widget.show(draft ? { ...control, value: draft.text } : control, !draft && sender === element);
    setText(reading, control.reading ?? "");
    reading.hidden = mine || !control.reading;
    fault.hidden = !mine;
    fault.replaceChildren(mine && problem ? problem.message.replace(LEADING_KEY, "") : "");
    if (draft && draft.problem.position >= 0) fault.append(pointAt(draft.text, draft.problem.position));
  }
  return { element, show };
}

/**
 * Returns a function that gives the up-to-date element of a control, the same one for as long
 * as the control keeps its name and kind.
 * @param {Apply} apply
 */
export function fieldSet(apply) {
  /** @type {Map<string, Field>} */
  const fields = new Map();
  return (/** @type {Control} */ control) => {
    const identity = `${control.kind} ${control.name}`;
    const field = fields.get(identity) ?? makeField(control, apply);
    fields.set(identity, field);
    field.show(control);
    return field.element;
  };
}
