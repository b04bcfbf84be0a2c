// The editor of a run's layers: a width for each, and buttons to add and remove.
import { arrange, make, threeDigits } from "./dom.js";
import { fieldSet } from "./field.js";
import { send, state } from "./store.js";

const VERBS = { set: "setLayer", adjust: "adjustLayer", revert: "revert" };

/**
 * Returns a function that brings one editor up to date and gives its element.
 * @param {(control: Control) => string} keyOf the key that a control's changes go to
 * @returns {(sigma: Control, layers: LayerBand[]) => HTMLElement}
 */
export function layersEditor(keyOf) {
  /** @type {Control} */
  let widths;
  const fieldOf = fieldSet((verb, value, { name }) => send(VERBS[verb], value, `${keyOf(widths)}:${name}`));
  const addLayer = () => send("addLayer", "", keyOf(widths));
  const add = make("button", { className: "link", onclick: addLayer }, "+ Add a layer");
  const element = make("div", { className: "layers", role: "group", ariaLabel: "Layers" });
  /** @type {HTMLButtonElement[]} */
  const removers = [];

  /** @param {number} index */
  function makeRemover(index) {
    const onclick = () => {
      add.focus();
      send("removeLayer", index, keyOf(widths));
    };
    return make("button", { className: "icon", ariaLabel: `Remove layer ${index + 1}`, onclick }, "×");
  }

  return (sigma, layers) => {
    widths = sigma;
    const rows = layers.map((layer, index) => {
      const row = fieldOf({
        ...sigma, key: String(index), name: String(index), kind: "number", label: `Layer ${index + 1}, σ`,
        placeholder: "", help: layer.nu ? `ν = ${threeDigits(layer.nu)}` : "No smoothing",
        value: threeDigits(layer.sigma), min: 0, max: state.sigmaMax,
      });
      if (!removers[index]) {
        removers[index] = makeRemover(index);
        row.lastElementChild?.before(removers[index]);
      }
      removers[index].disabled = layers.length === 1;
      return row;
    });
    arrange(element, [...rows, add]);
    return element;
  };
}
