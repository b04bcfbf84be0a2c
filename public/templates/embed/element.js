// <mlsgd-figure>: see docs/embedding.md. The build joins this and what it imports into embed.js.
// All keep to the language of 2020, so that a browser too old for the live figure shows its poster.
import { Figure, REMOVED } from "./figure.js";
import { TICK_MS, assignFrames, figures, putFirst } from "./frames.js";

setInterval(assignFrames, TICK_MS);
addEventListener("message", (message) => {
  for (const figure of figures) {
    if (message.source === figure.frame?.contentWindow) figure.receive(message);
  }
});

const FIGURE = Symbol("figure");

customElements.define("mlsgd-figure", class extends HTMLElement {
  constructor() {
    super();
    this[FIGURE] = new Figure(this, putFirst);
  }

  connectedCallback() {
    figures.add(this[FIGURE]);
    this[FIGURE].layOut();
  }

  disconnectedCallback() {
    figures.delete(this[FIGURE]);
    this[FIGURE].stop();
    this[FIGURE].rejectCalls(REMOVED);
  }

  set(keys = {}) { return this[FIGURE].call("set", keys); }
  play() { return this[FIGURE].call("play"); }
  pause() { return this[FIGURE].call("pause"); }
  seek(moment = NaN) { return this[FIGURE].call("seek", moment); }
  run(keys = {}) { return this[FIGURE].call("run", keys); }
});
