// Passes Go's shortcuts on, unless the focused control has its own use for the key.
import { undo } from "./address.js";
import { openDialog } from "./dialogs.js";
import { byId, make } from "./dom.js";
import { send, state, watch } from "./store.js";

/**
 * @param {Element} target
 * @param {string} key
 */
function usesKey(target, key) {
  if (target.closest("dialog")) return true;
  // Text that is being typed has its own undo.
  if (key.startsWith("Ctrl+")) return target.matches("[data-typing]");
  if (target.matches("[type=range]")) return /^(Arrow|Page|Home|End)/.test(key);
  if (target.matches("button, a, summary, [type=checkbox]")) return key === " " || key === "Enter";
  return target.matches("input, select, textarea");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!document.body.classList.contains("live") || event.altKey) return;
  const pressed = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
  const key = event.shiftKey && pressed.toLowerCase() === "ctrl+z" ? "Ctrl+y" : pressed;
  if (usesKey(/** @type {Element} */ (event.target), key)) return;
  if (key === "?") {
    event.preventDefault();
    openDialog("help");
  } else if (key === "Ctrl+z") {
    event.preventDefault();
    undo();
  } else if (state.shortcuts.some(({ keys }) => keys.includes(key))) {
    event.preventDefault();
    send("key", key);
  }
}

/**
 * A button that hides or disables itself would drop the focus to the top of the page.
 * @param {MouseEvent} event
 */
function keepFocus({ target }) {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button || (button.offsetParent && !button.disabled)) return;
  if (document.activeElement !== button && document.activeElement !== document.body) return;
  const panel = /** @type {HTMLElement | null} */ (button.closest(":is(#settings, #lesson, #editor):not([hidden])"));
  (panel ?? byId("stage")).focus({ preventScroll: true });
}

function showShortcuts() {
  byId("shortcuts").replaceChildren(...state.shortcuts.flatMap(({ label, help }) => [
    make("dt", {}, make("kbd", {}, label)),
    make("dd", {}, help),
  ]));
}

export function wireKeyboard() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", keepFocus);
  watch(["shortcuts"], showShortcuts);
}
