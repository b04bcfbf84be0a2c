// The table of the best fit to data.
import { byId, make, setText } from "./dom.js";
import { state, watch } from "./store.js";

/** @param {string[]} cells a name, then numbers */
function row([name, ...numbers]) {
  return make("tr", {}, make("th", { scope: "row" }, name), ...numbers.map((number) => make("td", {}, number)));
}

function showButton() {
  byId("open-fit").hidden = !state.fit;
}

function showTable() {
  const fit = state.fit;
  if (!fit) return;
  const run = state.runs.length > 1 && state.runs.find(({ focused }) => focused);
  setText(byId("fit-title"), run ? `Best fit: ${run.label}` : "Best fit");
  byId("fit-warnings").replaceChildren(...(fit.warnings ?? []).map(({ text }) => make("p", {}, text)));
  byId("fit-table").replaceChildren(
    make("thead", {}, make("tr", {}, ...fit.header.map((name) => make("th", { scope: "col" }, name)))),
    make("tbody", {}, ...(fit.coefficients ?? []).map(row)),
    make("tbody", {}, ...fit.scores.map(row)),
  );
  const copy = byId("fit-copy");
  setText(copy, "Copy");
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(fit.text);
      setText(copy, "Copied");
    } catch {
      getSelection()?.selectAllChildren(byId("fit-table"));
      setText(copy, "Press Ctrl+C");
    }
  };
}

export function wireFit() {
  watch(["fit"], showButton);
  byId("fit").addEventListener("opening", showTable);
}
