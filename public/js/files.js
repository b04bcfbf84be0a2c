// Opening, dropping, saving and exporting files.
import { fetchAsset, readBlob } from "./assets.js";
import { byId, inputById, make, onClick } from "./dom.js";
import { offlinePage } from "./offline.js";
import { framed, parts } from "./place.js";
import { complain } from "./status.js";
import { bridge, send, state } from "./store.js";

/** Refused unread, since copying such a file into Go would itself stall the tab. */
const MAX_FILE_MB = 80;

const picker = inputById("file");

/** @param {string} accept the endings that the chooser offers */
export function chooseFile(accept) {
  picker.accept = accept;
  picker.value = "";
  picker.click();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  // Text that is still being typed would otherwise be applied later, over the file.
  /** @type {HTMLElement | null} */ (document.querySelector("[data-typing]"))?.blur();
  if (file.size > MAX_FILE_MB * 2 ** 20) {
    throw new Error(`${file.name} is too large: the page opens files of up to ${MAX_FILE_MB} MB.`);
  }
  // Unlike file.text(), this honours the byte-order mark of UTF-16, which Excel writes.
  const text = await readBlob(file, "readAsText");
  if (/\.json$/i.test(file.name)) {
    await send("openFile", text);
  } else if (!(await send("data", text, file.name))) {
    // Laying out the settings is slow enough for a task of its own.
    setTimeout(() => document.dispatchEvent(new Event("dataloaded")));
  }
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A picture is named after its scene, and a file that holds a course after that. */
function stem(name = state.title) {
  return name.toLowerCase().match(/[\p{L}\p{Nd}]+/gu)?.slice(0, 6).join("-") ?? "scene";
}

/** @param {HTMLFormElement} form */
async function exportScene(form) {
  const { format, ...sizes } = Object.fromEntries(new FormData(form));
  const numbers = Object.entries(sizes).map(([name, value]) => [name, Number(value)]);
  const options = { format, ...Object.fromEntries(numbers) };
  const name = stem() + (format === "paths" || format === "chart" ? `-${format}.csv` : `.${format}`);
  download(name, await bridge().export(JSON.stringify(options)));
}

/** @param {Promise<void>} work */
function reporting(work) {
  work.catch((error) => {
    if (error.name !== "AbortError") complain(error.message);
  });
}

function acceptDrops() {
  /** @param {DragEvent} event */
  const take = (event) => {
    const usable = event.dataTransfer?.types.includes("Files") && document.body.classList.contains("live");
    if (usable) event.preventDefault();
    document.documentElement.classList.toggle("dropping", Boolean(usable) && event.type === "dragover");
    return usable;
  };
  window.addEventListener("dragover", take, true);
  window.addEventListener("dragleave", take, true);
  window.addEventListener("drop", (event) => take(event) && reporting(openFile(event.dataTransfer?.files[0])), true);
}

/**
 * Shows the sizes that the chosen format has. The others are disabled, or a bad value in one would block the form.
 * @param {HTMLFormElement} form
 */
function showSizes(form) {
  const format = String(new FormData(form).get("format"));
  for (const label of form.querySelectorAll("label")) {
    if (!label.dataset.formats) continue;
    label.hidden = !label.dataset.formats.split(" ").includes(format);
    label.control?.toggleAttribute("disabled", label.hidden);
  }
}

export function wireFiles() {
  const form = /** @type {HTMLFormElement} */ (byId("export-form"));
  form.onchange = () => showSizes(form);
  byId("export").addEventListener("opening", () => showSizes(form));
  form.onsubmit = () => reporting(exportScene(form));
  picker.onchange = () => reporting(openFile(picker.files?.[0]));
  byId("open").onclick = () => chooseFile(".json,.csv,.tsv,.txt");
  const saved = () => stem(state.ownCourse ? state.courseName || "course" : state.title);
  onClick("[data-saves=scene]", () => download(`${saved()}.json`, bridge().sharedJSON()));
  onClick("[data-saves=page]", () => reporting(offlinePage().then((page) => download(`${saved()}.html`, page))));
  byId("licences").onclick = () =>
    reporting(fetchAsset("LICENSES.txt").then((text) => download("mlsgd-licences.txt", text)));
  if (!framed || parts.includes("settings")) acceptDrops();
}
