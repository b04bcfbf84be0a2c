// `mlsgd`, the page's interface for scripts. See docs/page.md.
import { bridge, send, state } from "./store.js";

/** @typedef {Record<string, unknown>} Keys settings by name, as in a scene file */

/** @param {Promise<void>} ready */
export function makeAPI(ready) {
  /**
   * @param {string} verb
   * @param {string | number} [value]
   */
  async function command(verb, value) {
    await ready;
    const problem = await send(verb, value);
    if (problem) throw problem;
  }

  return {
    ready,
    /**
     * Runs a scene to its end, apart from the one on screen.
     * @param {Keys} [keys]
     * @param {(share: number) => void} [onProgress]
     * @returns {Promise<object>} what `mlsgd run --json` prints
     */
    async run(keys = {}, onProgress = () => {}) {
      await ready;
      return JSON.parse(await bridge().run(toJSON(keys), onProgress));
    },
    /** @param {Keys} keys */
    set: (keys) => command("setAll", toJSON(keys)),
    /** @param {string | Keys} scene a link, a query, a scene file's text or its keys */
    open: (scene) => command("open", typeof scene === "string" ? scene : toJSON(scene)),
    play: () => command("play"),
    pause: () => command("pause"),
    /** @param {number} moment */
    seek: (moment) => command("seek", moment),
    /** @returns {State} */
    get state() {
      return structuredClone(state);
    },
    /** @returns {Keys} */
    scene: () => JSON.parse(bridge().sceneJSON()),
    /** @param {boolean} [reset] */
    stats: (reset = false) => JSON.parse(bridge().stats(reset)),
  };
}

/**
 * JSON has no NaN or Infinity and would make them null, which means the default.
 * As text they are refused by name.
 * @param {Keys} keys
 */
export function toJSON(keys) {
  return JSON.stringify(keys, (_, value) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value ?? null);
}
