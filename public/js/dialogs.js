// Opens and closes the dialogs. The browser sees to the focus and to Escape.
import { byId } from "./dom.js";

/**
 * @param {string} id
 * @param {Element} [opener] the button that a dropdown hangs from
 */
export function openDialog(id, opener) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (opener) {
    const { right, bottom } = opener.getBoundingClientRect();
    dialog.style.setProperty("--right", `${document.documentElement.clientWidth - right}px`);
    dialog.style.setProperty("--top", `${bottom + 4}px`);
  }
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector("[aria-current=true]"))?.focus();
}

/**
 * A press on the backdrop arrives at the dialog itself, outside its box.
 * @param {HTMLDialogElement} dialog
 * @param {MouseEvent} event
 */
function onBackdrop(dialog, { target, clientX, clientY }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom);
}

export function wireDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    // In the capture phase, since the button's own action may replace the button.
    dialog.addEventListener("click", (event) => {
      if (onBackdrop(dialog, event) || /** @type {Element} */ (event.target).closest("[data-closes]")) dialog.close();
    }, true);
  }
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.setAttribute("aria-haspopup", "dialog");
    button.addEventListener("click", () => openDialog(button.getAttribute("data-opens") ?? "", button));
  }
}
