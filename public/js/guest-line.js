// The line from a framed page to the window that embeds it, and the words used on it.

export const VERSION = 1;

/** Whether this frame is that of an <mlsgd-figure>. */
export const isElement = window.name === "mlsgd-figure";

/** Nothing is told to a window that has not asked. */
let listener = "";

/** @param {string} origin the embedding window's; a sandboxed one has none to name */
export function answerTo(origin) {
  listener = origin === "null" ? "*" : origin;
}

/** @param {object} message */
export function post(message) {
  if (listener) parent.postMessage({ mlsgd: VERSION, ...message }, listener);
}

/**
 * @param {string} event
 * @param {unknown} detail
 */
export function tell(event, detail) {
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

/**
 * Lays keys over a scene's. A shared key replaces the runs' own, and sigma and nu each other.
 * @param {SceneKeys} scene
 * @param {SceneKeys} keys
 */
export function overlay(scene, keys) {
  const plain = (/** @type {string} */ key) => key.replace(/\bnu$/, "sigma");
  const given = Object.keys(keys).map(plain);
  const kept = Object.entries(scene).filter(([key]) => !given.includes(plain(key)) && !given.includes(plain(key).replace(/^run\d\./, "")));
  const merged = { ...Object.fromEntries(kept), ...keys };
  // A run that has lost its last own key is still a run.
  const lastRun = (/** @type {SceneKeys} */ of) => Math.max(0, ...Object.keys(of).map((key) => Number(/^run(\d)\./.exec(key)?.[1] ?? 0)));
  if (!scene.preset && !scene.lesson && lastRun(merged) < lastRun(scene)) merged.runs ??= lastRun(scene);
  return merged;
}
