// Small helpers for the DOM. Text only ever enters the page as text nodes or attributes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} selector
 * @param {(element: Element) => void} act
 */
export function onClick(selector, act) {
  for (const element of document.querySelectorAll(selector)) element.addEventListener("click", () => act(element));
}

/**
 * Makes `children` the content of `parent`. Those already there are not moved, which
 * would cost them the focus or a drag in progress.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const old of [...parent.children]) {
    if (!children.includes(old)) old.remove();
  }
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * Keeps one button for each choice in `parent`, with the chosen one pressed.
 * @param {HTMLElement} parent
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function showChoices(parent, choices, chosen, choose) {
  const buttons = choices.map(({ value, label }, i) => {
    const button = /** @type {HTMLButtonElement} */ (parent.children[i] ?? make("button"));
    button.value = value;
    button.onclick = () => choose(value);
    button.setAttribute("aria-pressed", String(value === chosen));
    setText(button, label);
    return button;
  });
  arrange(parent, buttons);
}

/**
 * Sets text only if it differs, which spares a layout and a screen reader's repeat.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @returns {Promise<void>} settled once the page as it stands is on screen; never while it is hidden */
export function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** @param {number} value */
export function threeDigits(value) {
  return String(Number(value.toPrecision(3)));
}
