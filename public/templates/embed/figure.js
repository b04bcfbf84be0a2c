// One figure: its picture, its frame, and the messages that pass to and from that.
import { baseQuery, estimateHeight } from "./heights.js";
import { BUILT, SITE, downloadOnce, fetchBlob } from "./site.js";

const HELLO_TIMEOUT_MS = 5000;
const RETRY_MS = 20000;
const NARROW = 700;
export const REMOVED = "the figure is not in the page";

const NOT_A_KEY = /^(id|class|style|hidden|slot|lang|dir|role|tabindex|inert|name|width|height|on.*)$|[^a-z\d.]/;

const SHADOW = `<style>
  :host { display: block; position: relative; width: 100%; overflow: hidden; overflow: clip; }
  :host([hidden]), [hidden] { display: none; }
  iframe, img, button {
    position: absolute; top: 0; left: 0; width: 100%; height: 100%; border: 0; background: none;
  }
  button { cursor: pointer; }
  img { object-fit: contain; object-position: top; }
  .similar { filter: blur(7px); }
  .offscreen { left: -200%; }
  b, p {
    position: absolute; left: 12px; bottom: 9px; margin: 0 12px 0 0; padding: .6em 1.2em;
    border-radius: 1.2em; background: #1f2530; color: #fff; font: 14px/1.3 system-ui, sans-serif;
  }
</style><div></div><img alt loading=lazy><button hidden><b>Start figure</b></button><p role=alert hidden></p>`;

const makeFrame = (properties = {}) => Object.assign(document.createElement("iframe"), properties);
const moduleCache = makeFrame({ src: `${SITE}module-cache.html`, hidden: true });

let lastCallId = 0;

/** What lies behind one element: a picture, and at times a frame with the live page. */
export class Figure {
  /**
   * @param {HTMLElement} element
   * @param {(figure: Figure) => void} onTouch
   */
  constructor(element, onTouch) {
    this.onTouch = onTouch;
    this.element = element;
    const root = element.attachShadow({ mode: "open" });
    root.innerHTML = SHADOW;
    const part = (tag = "") => /** @type {HTMLElement} */ (root.querySelector(tag));
    this.spacer = part("div");
    this.image = /** @type {HTMLImageElement} */ (part("img"));
    this.button = part("button");
    this.notice = part("p");

    /** @type {HTMLIFrameElement | undefined} */
    this.frame = undefined;
    /** Known once the frame has said hello. */
    this.frameOrigin = "";
    /** @type {Map<number, PendingCall>} */
    this.calls = new Map();
    this.outbox = Promise.resolve();
    /** @type {Snapshot | undefined} what the last frame left for the next */
    this.snapshot = undefined;
    this.pictureURL = "";
    /** Why this browser cannot run the figure. */
    this.unsupported = "";
    this.pageOptions = "";
    this.width = 0;
    this.inView = false;
    this.idle = false;
    this.visibleTicks = 0;
    this.usedAt = 0;
    this.retryAt = 0;

    this.button.onclick = () => {
      onTouch(this);
      this.frame?.focus();
    };
    new IntersectionObserver((entries) => {
      this.inView = entries[entries.length - 1].isIntersecting;
    }).observe(element);
    new ResizeObserver(() => requestAnimationFrame(() => this.layOut())).observe(element);
    new MutationObserver(() => {
      this.idle = false;
      this.layOut();
      this.send("attributes", () => this.loadAttributes());
    }).observe(element, { attributes: true });
  }

  keys() {
    const attributes = [...this.element.attributes].filter(({ name }) => !NOT_A_KEY.test(name));
    return Object.fromEntries(attributes.map(({ name, value }) => [name, value]));
  }

  /** The keys, with the files that `src` and `data` name. Data of several lines is the table itself. */
  async loadAttributes() {
    const keys = this.keys();
    /** @type {Record<string, unknown>} */
    const files = {};
    for (const key of ["src", "data"]) {
      const url = keys[key];
      if (url && !url.includes("\n")) files[key] = await downloadOnce(document.baseURI + url, () => fetchBlob(url));
    }
    return { keys, files };
  }

  layOut() {
    const keys = this.keys();
    // A frame reads these only from its address.
    const pageOptions = `${keys.controls} ${keys.autoplay}`;
    if (pageOptions !== this.pageOptions) this.stop();
    this.pageOptions = pageOptions;

    const width = this.element.clientWidth;
    if (!width) return;
    const resized = width !== this.width;
    this.width = width;
    this.setHeight(resized ? estimateHeight(keys, width) : 0);
    this.showPicture();
  }

  /** @param {number} wanted 0 for no change. On a wide screen the figure stays within the window. */
  setHeight(wanted) {
    const limit = this.width < 600 ? 4000 : Math.max(560, 0.85 * innerHeight);
    const height = parseInt(this.element.getAttribute("height") ?? "") || Math.min(wanted, limit);
    if (height) this.spacer.style.height = `${Math.round(height)}px`;
  }

  /** The poster of another scene is blurred, so that nobody reads its numbers. */
  showPicture() {
    const keys = this.keys();
    const query = BUILT.posters.scenes.includes(baseQuery(keys)) ? baseQuery(keys) : "";
    const name = `${query.replace("=", "-") || "default"}-${this.width < NARROW ? "narrow" : "wide"}`;
    const isShown = (key = "") => query.startsWith(`${key}=`) || /^(v|controls|autoplay)$/.test(key);
    const exact = Object.keys(keys).every(isShown);
    this.image.src = this.pictureURL || `${SITE}${BUILT.posters.folder}${name}.jpg`;
    this.image.classList.toggle("similar", !this.pictureURL && !exact);
  }

  /**
   * Calls a method in the frame. A call outlives its frame, and is then sent to the next.
   * @param {string} method
   * @param {unknown} [given]
   */
  async call(method, given = {}) {
    // Copied now, as the caller may change it before it is sent.
    const argument = await (globalThis.structuredClone?.(given) ?? given);
    if (!this.element.isConnected) throw new Error(REMOVED);
    if (this.unsupported) throw new Error(this.unsupported);
    const id = ++lastCallId;
    return new Promise((resolve, reject) => {
      const send = () => this.send(method, () => argument, id);
      this.calls.set(id, { send, resolve, reject });
      send();
    });
  }

  /**
   * Messages leave in order, though an argument may take time to load.
   * @param {string} method
   * @param {() => unknown} getArgument
   */
  send(method, getArgument, id = 0) {
    const target = this.frame?.contentWindow;
    const origin = this.frameOrigin;
    if (!origin) return;
    this.outbox = this.outbox.then(getArgument).then((argument) => {
      target?.postMessage({ mlsgd: 1, id, method, argument }, origin);
    });
  }

  start() {
    // The address serves for the frame's poster and controls. The scene itself follows by message.
    const query = new URLSearchParams(Object.entries(this.keys()).filter(([, value]) => /^.{1,200}$/.test(value)));
    const title = this.element.title || "Figure";
    const frame = makeFrame({ name: "mlsgd-figure", title, src: `${SITE}index.html?${query}` });
    frame.onload = () => setTimeout(() => {
      if (frame !== this.frame || this.frameOrigin) return;
      this.retryAt = Date.now() + RETRY_MS;
      this.fail(`This is a still picture. The live figure could not be loaded from ${SITE}`);
    }, HELLO_TIMEOUT_MS);
    this.frame = frame;
    this.idle = false;
    this.spacer.after(frame);
    if (!moduleCache.isConnected) document.documentElement.append(moduleCache);
  }

  stop() {
    this.frame?.remove();
    this.frame = undefined;
    this.frameOrigin = "";
    this.image.hidden = false;
  }

  /** @param {string} message */
  rejectCalls(message) {
    for (const call of this.calls.values()) call.reject(new Error(message));
    this.calls.clear();
  }

  /** @param {string} message */
  fail(message) {
    this.stop();
    this.rejectCalls(message);
    this.notice.textContent = message;
    this.notice.hidden = false;
    this.element.dispatchEvent(new CustomEvent("error", { detail: { key: "", message } }));
  }

  /** @param {MessageEvent} message from the frame: the answer to a call, or an event */
  receive({ origin, data: { id, result, error, event, detail } }) {
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (error) call?.reject(Object.assign(new Error(), error));
    else call?.resolve(result);

    switch (event) {
      case undefined:
        break;
      case "hello":
        this.connect(origin);
        break;
      case "unsupported":
        this.unsupported = detail;
        this.fail(detail);
        break;
      case "need":
        downloadOnce(detail, () => this.call("download", detail))
          ?.then((file) => this.send("supply", () => ({ name: detail, file })));
        break;
      case "picture":
        URL.revokeObjectURL(this.pictureURL);
        this.pictureURL = URL.createObjectURL(detail);
        this.showPicture();
        break;
      case "snapshot":
        this.snapshot = detail;
        break;
      case "height":
        this.setHeight(detail);
        break;
      case "idle":
        this.idle = detail;
        break;
      case "touch":
        this.onTouch(this);
        break;
      default:
        this.image.hidden = true;
        this.element.dispatchEvent(new CustomEvent(event, { detail, bubbles: event !== "error" }));
    }
  }

  /** @param {string} origin the frame's; a sandboxed one has none to name */
  connect(origin) {
    this.frameOrigin = origin === "null" ? "*" : SITE.origin;
    this.send("adopt", async () => ({ attributes: await this.loadAttributes(), snapshot: this.snapshot }));
    for (const call of this.calls.values()) call.send();
    this.notice.hidden = true;
    // The frame has the poster too, and a progress bar.
    this.image.hidden = !this.pictureURL;
  }
}
