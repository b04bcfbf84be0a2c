// Passes Go's shortcuts on, unless the focused control has its own use for the key.
import { openDialog } from "./dialogs.js";
import { byId, make } from "./dom.js";
import { send, state, watch } from "./store.js";

/**
 * @param {Element} target
 * @param {string} key
 */
function usesKey(target, key) {
  if (target.closest("dialog")) return true;
  if (target.matches("[type=range]")) return /^(Arrow|Page|Home|End)/.test(key);
  if (target.matches("button, a, summary, [type=checkbox]")) return key === " " || key === "Enter";
  return target.matches("input, select, textarea");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!document.body.classList.contains("live") || event.altKey) return;
  if (usesKey(/** @type {Element} */ (event.target), event.key)) return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
  if (key === "?") {
    event.preventDefault();
    openDialog("help");
  } else if (state.shortcuts.some(({ keys }) => keys.includes(key))) {
    event.preventDefault();
    send("key", key);
  }
}

function showShortcuts() {
  byId("shortcuts").replaceChildren(...state.shortcuts.flatMap(({ label, help }) => [
    make("dt", {}, make("kbd", {}, label)),
    make("dd", {}, help),
  ]));
}

export function wireKeyboard() {
  document.addEventListener("keydown", onKey);
  watch(["shortcuts"], showShortcuts);
}
