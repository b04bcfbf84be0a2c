// <mlsgd-figure>: see docs/embedding.md. The build fills in BUILT.
// This keeps to the language of 2020, so that a browser too old for the live figure shows its poster.
(() => {
  if (customElements.get("mlsgd-figure")) return;

  /** @type {EmbedData} */
  const BUILT = MLSGD_EMBED_DATA;

  const MAX_LIVE = 3;
  /** Frames out of view are kept only while they leave room for one that comes into view. */
  const MAX_KEPT = MAX_LIVE - 1;
  const TICK_MS = 200;
  const KEEP_MS = 3000;
  const HELLO_TIMEOUT_MS = 5000;
  const RETRY_MS = 20000;
  const NARROW = 700;
  const REMOVED = "the figure is not in the page";

  /** Which figures get a frame. One that has a frame ranks 1 higher, so that equals do not swap. */
  const PRIORITY = { none: 0, idle: 2, visible: 4, touched: 6, called: 8 };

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

  /** A module has no currentScript, and import.meta is an error in a classic script. A stack names the file. */
  function scriptURL() {
    const script = document.currentScript;
    if (script instanceof HTMLScriptElement && script.src) return script.src;
    return /https?:\/\/\S+(?=:\d+:\d+)/.exec(new Error().stack ?? "")?.[0];
  }

  const SITE = new URL(".", scriptURL());
  const makeFrame = (properties = {}) => Object.assign(document.createElement("iframe"), properties);
  const moduleCache = makeFrame({ src: `${SITE}module-cache.html`, hidden: true });

  /** @type {Map<string, Promise<unknown>>} */
  const downloads = new Map();

  /**
   * Gives a file that is fetched once for all figures, or else the reason why not.
   * @param {string} url
   * @param {() => Promise<unknown>} download
   */
  function downloadOnce(url, download) {
    if (!downloads.has(url)) {
      downloads.set(url, download().catch((error) => {
        downloads.delete(url);
        return error.message;
      }));
    }
    return downloads.get(url);
  }

  /** @param {string} url */
  async function fetchBlob(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.blob();
  }

  /**
   * The query of the built-in scene that the keys start from.
   * @param {AttributeKeys} keys
   */
  function baseQuery(keys) {
    const key = ["preset", "lesson", "landscape"].find((name) => keys[name]);
    return key ? `${key}=${keys[key]}` : "";
  }

  /**
   * The heights that Go gives this scene, or one with panels like its own.
   * @param {AttributeKeys} keys
   */
  function heightCurve(keys) {
    const { curves, scenes, views, panels } = BUILT.heights;
    if (keys.view in views) return curves[views[keys.view]];

    const base = keys.formula || keys.data ? undefined : scenes[baseQuery(keys)];
    const [baseCurve, baseRuns] = base ?? [0, 1];
    const namedRuns = Object.keys(keys).map((key) => Number(/^run(\d)\./.exec(key)?.[1] ?? 0));
    const runs = "overlay" in keys ? 1 : Number(keys.runs) || Math.max(baseRuns, ...namedRuns);
    if (base && runs === baseRuns && !keys.dim && !keys.view) return curves[baseCurve];

    const oneDimension = keys.dim === "1" || (keys.formula && !/y|x\d/.test(keys.formula));
    let byRuns = panels.maps;
    if (keys.data) byRuns = panels.data;
    else if (oneDimension) byRuns = panels.curves;
    return curves[byRuns[runs - 1] ?? byRuns[0]];
  }

  /**
   * @param {number[][]} curve points of width and height, by rising width
   * @param {number} width
   */
  function interpolate(curve, width) {
    const next = curve.findIndex(([w]) => w >= width);
    if (next === 0) return curve[0][1];
    if (next < 0) return curve[curve.length - 1][1];
    const [[w0, h0], [w1, h1]] = curve.slice(next - 1);
    return h0 + (h1 - h0) * (width - w0) / (w1 - w0);
  }

  /**
   * About the height of the controls and a lesson's text. The frame says if they need more.
   * @param {AttributeKeys} keys
   * @param {number} width
   */
  function controlsHeight({ controls = "lesson", lesson }, width) {
    if (controls === "none") return 0;
    const transport = width < 480 ? 100 : 52;
    const settings = /params|rate|layers/.test(controls) ? 42 : 0;
    const lessonIsAbove = lesson && /lesson|all/.test(controls) && width < 860;
    return transport + settings + (lessonIsAbove ? 190 + 60000 / width : 0);
  }

  /** @type {Set<Figure>} those in the document */
  const figures = new Set();
  /** @type {Figure | undefined} */
  let lastTouched;
  let lastCallId = 0;

  /** What lies behind one element: a picture, and at times a frame with the live page. */
  class Figure {
    /** @param {HTMLElement} element */
    constructor(element) {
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
        lastTouched = this;
        assignFrames();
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
      this.setHeight(resized ? interpolate(heightCurve(keys), width) + controlsHeight(keys, width) : 0);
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
          lastTouched = this;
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

    /** No observer reports a slide that is hidden by opacity, so this is polled. */
    updateVisibility() {
      const shown = this.element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;
      // Moved out of view, the frame sleeps.
      this.frame?.classList.toggle("offscreen", this.inView && !shown);
      this.visibleTicks = this.inView && shown ? this.visibleTicks + 1 : 0;
      if (this.visibleTicks || this.calls.size) this.usedAt = Date.now();
    }

    priority() {
      const live = this.frame ? 1 : 0;
      if (this.calls.size) return PRIORITY.called + live;
      if (this.unsupported || (!live && Date.now() < this.retryAt)) return PRIORITY.none;
      // One that is only scrolled past does not start.
      if (this.visibleTicks >= (live ? 1 : 2)) {
        if (this === lastTouched) return PRIORITY.touched + live;
        return (this.idle ? PRIORITY.idle : PRIORITY.visible) + live;
      }
      const near = live && this.element.clientWidth
        && Math.abs(this.element.getBoundingClientRect().top) < 2 * innerHeight;
      return near || Date.now() - this.usedAt < KEEP_MS ? live : PRIORITY.none;
    }
  }

  function assignFrames() {
    for (const figure of figures) figure.updateVisibility();
    const ranked = [...figures].map((figure) => ({ figure, priority: figure.priority() }));
    ranked.sort((a, b) => b.priority - a.priority);
    ranked.forEach(({ figure, priority }, place) => {
      const wanted = priority >= PRIORITY.idle;
      if (priority === PRIORITY.none || place >= (wanted ? MAX_LIVE : MAX_KEPT)) figure.stop();
      else if (!figure.frame) figure.start();
      figure.button.hidden = !wanted || place < MAX_LIVE;
    });
  }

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
      this[FIGURE] = new Figure(this);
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
})();
