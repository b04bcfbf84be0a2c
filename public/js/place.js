// Where this page finds itself: framed or not, packed into one file or not.
import { byId } from "./dom.js";

export const framed = document.documentElement.classList.contains("framed");

/** The names in the `controls` parameter, as poster.js read them. */
export const parts = (document.documentElement.dataset.parts ?? "").split(" ");

const packedText = byId("packed-scene").textContent;

/**
 * The scene file inside a self-contained page, or "" on a site.
 * @type {string}
 */
export const packedScene = packedText ? JSON.parse(packedText) : "";
