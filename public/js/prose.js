// Shows a lesson's text. Temml typesets its mathematics, and is loaded only once a lesson has some.
import { fetchAsset, manifest, readBlob } from "./assets.js";
import { make } from "./dom.js";

const SCRIPT = "temml.min.js";

/** @type {Promise<void> | undefined} */
let loading;
/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

async function loadScript() {
  const src = manifest.files[SCRIPT]?.url;
  if (src) {
    await new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));
  } else {
    // A packed page has it inside, and its host may allow only inline scripts.
    document.head.append(make("script", {}, await (await fetchAsset(SCRIPT)).text()));
  }
}

async function loadTemml() {
  const [style, font] = await Promise.all([fetchAsset("Temml-Local.css"), fetchAsset("Temml.woff2"), loadScript()]);
  const rules = (await style.text()).replace("'Temml.woff2'", `'${await readBlob(font, "readAsDataURL")}'`);
  document.head.append(make("style", {}, rules));
}

/**
 * Go's Unicode stands in until Temml has come, and stays if that cannot read the formula.
 * @param {Span} span
 */
function mathematics({ text, tex = "", display = false }) {
  const element = make("span", { className: display ? "math display" : "math", ariaBusy: "true" }, text);
  loading ??= loadTemml();
  loading.then(() => {
    const typeset = make("span");
    temml.render(tex, typeset, { displayMode: display, throwOnError: true, trust: false, maxSize: [10, 200] });
    element.replaceChildren(typeset);
  }).catch(() => {}).finally(() => element.removeAttribute("aria-busy"));
  return element;
}

/** @param {Span[]} spans */
export function inline(spans) {
  const punctuationAfter = (/** @type {number} */ i) => {
    const isInline = spans[i]?.tex && !spans[i].display;
    return (isInline && !spans[i + 1]?.tex && /^[,.;:?!)]+/.exec(spans[i + 1]?.text ?? "")?.[0]) || "";
  };
  return spans.map((span, i) => {
    if (!span.tex) return span.text.slice(punctuationAfter(i - 1).length);
    // A browser would break the line between a formula and its comma.
    const punctuation = punctuationAfter(i);
    return punctuation ? make("span", { className: "unbroken" }, mathematics(span), punctuation) : mathematics(span);
  });
}

/**
 * Fills an element with paragraphs, unless it has these already.
 * @param {Element} element
 * @param {Prose} paragraphs
 */
export function showProse(element, paragraphs) {
  const content = JSON.stringify(paragraphs);
  if (shown.get(element) === content) return;
  shown.set(element, content);
  element.replaceChildren(...paragraphs.map((spans) => make("p", {}, ...inline(spans))));
}
