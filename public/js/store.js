// The page's copy of Go's state, and the way to send Go a command.

/** Empty until Go reports; watchers run only after that. */
export const state = /** @type {State} */ ({});

/** @type {{fields: (keyof State)[], show: () => void}[]} */
const watchers = [];

/** @type {Bridge | undefined} */
let connected;

/**
 * Calls `show` whenever one of the fields changes.
 * @param {(keyof State)[]} fields
 * @param {() => void} show
 */
export function watch(fields, show) {
  watchers.push({ fields, show });
}

/** @type {Partial<State> | undefined} */
let unshown;

/**
 * Takes the fields that Go changed. Watchers run once Go has returned, since one of them
 * may cause an event (a blur, a resize) that calls Go again.
 * @param {Partial<State>} changed
 */
export function receive(changed) {
  Object.assign(state, changed);
  if (!unshown) queueMicrotask(showChanges);
  unshown = { ...unshown, ...changed };
}

function showChanges() {
  const changed = unshown ?? {};
  unshown = undefined;
  for (const { fields, show } of watchers) {
    if (fields.some((field) => field in changed)) show();
  }
}

/** @param {Bridge} to */
export function connect(to) {
  connected = to;
}

export function bridge() {
  if (!connected) throw new Error("mlsgd is not running yet: await mlsgd.ready");
  return connected;
}

/**
 * Sends a command of wasm/app. Most take effect at once; a slow one, and those after it, later and in order.
 * @param {string} verb
 * @param {string | number} [value]
 * @param {string} [key]
 * @returns {Promise<(Problem & Error) | null>} its refusal, which is shown through the state too
 */
export function send(verb, value = "", key = "") {
  const go = bridge();
  return new Promise((resolve) => go.send(verb, key, String(value), resolve));
}

/** @param {string} name */
export function controlOf(name) {
  return state.controls.find((control) => control.name === name);
}
