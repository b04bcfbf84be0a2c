// The views, the examples, the themes and the lessons.
import { byId, make, showChoices } from "./dom.js";
import { packedScene } from "./place.js";
import { controlOf, send, state, watch } from "./store.js";

/**
 * Fills a dropdown's list, with the current entry marked.
 * @param {string} id
 * @param {(Node | string)[][]} entries the content of each button
 * @param {number} current
 * @param {(index: number) => void} choose
 */
function fillList(id, entries, current, choose) {
  byId(id).replaceChildren(...entries.map((content, index) => {
    const button = make("button", { onclick: () => choose(index) }, ...content);
    button.setAttribute("aria-current", String(index === current));
    button.dataset.closes = "";
    return make("li", {}, button);
  }));
}

/**
 * A preset's poster, which is fetched only once the list is opened. A packed page has none.
 * @param {string} name
 */
function thumbnail(name) {
  const poster = !packedScene && globalThis.mlsgdPosters[`preset=${name}`];
  return poster ? make("img", { loading: "lazy", alt: "", src: `${poster}-wide.jpg` }) : "";
}

function showPresets() {
  const { presets } = state;
  const current = presets.findIndex(({ name }) => name === state.preset);
  const entries = presets.map(({ name, title }) => [thumbnail(name), title]);
  fillList("preset-list", entries, current, (index) => send("preset", presets[index].name));
}

function showLessons() {
  const { lessons, chapters, lesson } = state;
  fillList("lesson-list", lessons.map((title) => [title]), lesson?.index ?? -1, (index) => send("lesson", index));
  chapters.forEach((chapter, i) => {
    if (!chapter || chapter === chapters[i - 1]) return;
    byId("lesson-list").children[i].prepend(make("h3", { className: "eyebrow" }, chapter));
  });
}

/**
 * @param {string} id
 * @param {string} key
 */
function showSegments(id, key) {
  const control = controlOf(key);
  showChoices(byId(id), control?.choices ?? [], control?.value ?? "", (value) => send("set", value, key));
}

/** On a phone the tabs scroll sideways. scrollIntoView would also scroll a host page. */
function revealView() {
  const tabs = byId("views");
  const { left = 0, width = 0 } = tabs.querySelector("[aria-pressed=true]")?.getBoundingClientRect() ?? {};
  tabs.scrollLeft += left + width / 2 - tabs.clientWidth / 2;
}

/** Marks the ends of the tabs beyond which there are more. A tap on a mark scrolls there. */
function wireOverflow() {
  const tabs = byId("views");
  const mark = () => {
    tabs.classList.toggle("more-before", tabs.scrollLeft > 1);
    tabs.classList.toggle("more-after", tabs.scrollLeft + tabs.clientWidth < tabs.scrollWidth - 1);
  };
  tabs.onscroll = mark;
  tabs.onclick = ({ target, offsetX }) => {
    if (target === tabs) tabs.scrollLeft += 0.7 * tabs.clientWidth * Math.sign(offsetX - tabs.clientWidth / 2);
  };
  new ResizeObserver(mark).observe(tabs);
  watch(["view", "controls"], mark); // a network has fewer views
}

export function wireMenus() {
  watch(["presets", "preset"], showPresets);
  watch(["lessons", "chapters", "lesson"], showLessons);
  watch(["controls"], () => {
    showSegments("views", "view");
    showSegments("themes", "theme");
  });
  watch(["view"], revealView);
  wireOverflow();
}
