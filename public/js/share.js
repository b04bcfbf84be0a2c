// The Share dialog: a link, two snippets for embedding, and the command line.
import { linkTo } from "./address.js";
import { byId, make, setText } from "./dom.js";
import { packedScene } from "./place.js";
import { state, watch } from "./store.js";

/** What an author may show in an embed, and whether it shows unless they choose. */
const PARTS = /** @type {const} */ ([
  ["play", "Play", true], ["timeline", "Timeline", true], ["sigma", "σ slider", true],
  ["speed", "Speed", false], ["views", "Views", false], ["settings", "Settings", false],
  ["params", "Formula’s sliders", false], ["rate", "Rate", false], ["layers", "Layers", false],
]);

const MOMENT = /&moment=\d+/;

const atMoment = make("input", { type: "checkbox", checked: true, onchange: show });
const atMomentText = make("span");
const boxes = PARTS.map(([value, , checked]) =>
  make("input", { type: "checkbox", value, defaultChecked: checked, onchange: show }));

/**
 * @param {string} id
 * @param {string} title
 * @param {number} rows
 */
function snippet(id, title, rows) {
  const text = make("textarea", { id, rows, readOnly: true, spellcheck: false, onfocus: () => text.select() });
  const copy = make("button", { className: "link", onblur: () => { copy.textContent = "Copy"; } }, "Copy");
  copy.setAttribute("aria-live", "polite");
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text.value);
      copy.textContent = "Copied";
    } catch {
      text.focus();
      copy.textContent = "Press Ctrl+C";
    }
  };
  const box = make("div", { className: "snippet" }, make("label", { htmlFor: id }, title), copy, text);
  byId("snippets").append(box);
  return (/** @type {string} */ value) => {
    text.value = value;
    box.hidden = !value;
  };
}

const showLink = snippet("share-link", "Link", 2);
const showFrame = snippet("share-iframe", "Embed as an iframe", 3);
const showElement = snippet("share-element", "Embed as an element, for pages with several figures", 3);
const showCommand = snippet("share-command", "Command line", 2);

/** @param {Iterable<string[]>} pairs */
function attributes(pairs) {
  const escape = (/** @type {string} */ text) =>
    text.replace(/[&"<>\r\n]/g, (c) => (c === "&" ? "&amp;" : `&#${c.charCodeAt(0)};`));
  return [...pairs].map(([name, value]) => ` ${name}="${escape(value)}"`).join("");
}

/** The value of `controls`, or "" while the usual ones are chosen. */
function chosenParts() {
  if (boxes.every((box) => box.checked === box.defaultChecked)) return "";
  return [...boxes.filter((box) => box.checked).map((box) => box.value), "lesson", "link"].join(",");
}

/** While a course is being written, it is shared from its start. */
function shared() {
  const { course, query } = state;
  return course && state.ownCourse ? { what: "course", query: course.query } : { what: "scene", query };
}

/**
 * An element loads a course file as src, which is relative to the page that holds it.
 * @param {string} query
 */
function elementAttributes(query) {
  return attributes([...new URLSearchParams(query)].map(([name, value]) => (
    name === "course" ? ["src", new URL(value, location.href).href] : [name, value])));
}

function note() {
  const { what, query } = shared();
  if (!query) return `This ${what} is too large for a link. Save it as a file or as one offline page.`;
  if (location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname)) {
    return "These addresses work on this computer only. For others, publish the site, or save one offline page.";
  }
  return "";
}

function show() {
  const controls = chosenParts();
  const { what, query: whole } = shared();
  const query = atMoment.checked ? whole : whole.replace(MOMENT, "");
  const embedded = query + (controls && `&controls=${controls}`);
  const height = state.runs.length > 2 || state.lesson ? 720 : 500;
  const frame = {
    src: linkTo(embedded), title: state.title, loading: "lazy", style: `width:100%;height:${height}px;border:0`,
  };
  const fits = Boolean(whole);
  showLink(fits ? linkTo(query) : "");
  showFrame(fits ? `<iframe${attributes(Object.entries(frame))}></iframe>` : "");
  showElement(fits && !packedScene
    ? `<script${attributes([["src", new URL("embed.js", location.href).href]])}></script>\n`
      + `<mlsgd-figure${elementAttributes(embedded)}></mlsgd-figure>`
    : "");
  showCommand(what === "scene" ? state.commandLine : "");
  setText(byId("share-title"), `Share this ${what}`);
  setText(byId("share-save"), `Save the ${what}`);
  byId("share-moment").hidden = !fits || !MOMENT.test(whole);
  atMomentText.textContent = `Open paused at step ${state.moment}`;
  byId("share-parts").hidden = !fits;
  byId("share-note").textContent = note();
  byId("share-note").hidden = !note();
}

export function wireShare() {
  byId("share-parts").append(...PARTS.map(([, label], i) => make("label", {}, boxes[i], label)));
  byId("share-moment").append(atMoment, atMomentText);
  byId("share").addEventListener("opening", show);
  watch(["query"], () => Object.assign(byId("full-page"), { href: linkTo(state.query), hidden: state.linkTooLong }));
}
