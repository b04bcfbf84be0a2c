// The editor of the focused run's layers: a width for each, and buttons to add and remove.
import { arrange, make, threeDigits } from "./dom.js";
import { fieldSet } from "./field.js";
import { send, state } from "./store.js";

/**
 * Returns a function that brings one editor up to date and gives its element.
 * @returns {(sigma: Control) => HTMLElement}
 */
export function layersEditor() {
  const fieldOf = fieldSet((verb, value, { name }) => send(verb === "set" ? "setLayer" : "adjustLayer", value, name));
  const add = make("button", { className: "link", onclick: () => send("addLayer") }, "+ Add a layer");
  const element = make("div", { className: "layers", role: "group", ariaLabel: "Layers" });
  /** @type {HTMLButtonElement[]} */
  const removers = [];

  /** @param {number} index */
  function remove(index) {
    add.focus();
    send("removeLayer", index);
  }

  return (sigma) => {
    const rows = state.layers.map((layer, index) => {
      const row = fieldOf({
        ...sigma, key: String(index), name: String(index), kind: "number", label: `Layer ${index + 1}, σ`, placeholder: "",
        help: layer.nu ? `ν = ${threeDigits(layer.nu)}` : "No smoothing", value: threeDigits(layer.sigma), min: 0, max: state.sigmaMax,
      });
      if (!removers[index]) {
        removers[index] = make("button", { className: "icon", ariaLabel: `Remove layer ${index + 1}`, onclick: () => remove(index) }, "×");
        row.lastElementChild?.before(removers[index]);
      }
      removers[index].disabled = state.layers.length === 1;
      return row;
    });
    arrange(element, [...rows, add]);
    return element;
  };
}
