// The messages from a framed page to the window that embeds it.

export const VERSION = 1;

/** Whether this frame is that of an <mlsgd-figure>. */
export const isElement = window.name === "mlsgd-figure";

/** Nothing is sent to a window that has not asked. */
let parentOrigin = "";

/** @param {string} origin the embedding window's; a sandboxed one has none to name */
export function answerTo(origin) {
  parentOrigin = origin === "null" ? "*" : origin;
}

/** @param {object} message */
export function post(message) {
  if (parentOrigin) parent.postMessage({ mlsgd: VERSION, ...message }, parentOrigin);
}

/**
 * @param {string} event
 * @param {unknown} detail
 */
export function emit(event, detail) {
  post({ event, detail });
}

/**
 * @param {string} key
 * @param {string} message
 */
export function refusal(key, message) {
  return Object.assign(new Error(message), { key });
}

/**
 * An Error loses its own fields in a message.
 * @param {unknown} error
 */
export function problemOf(error) {
  const { name = "Error", message, key = "" } = /** @type {Error & {key?: string}} */ (error);
  return { name, message, key };
}
