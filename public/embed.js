// <mlsgd-figure>: see docs/embedding.md. Tabs save bytes.
if (!customElements.get("mlsgd-figure")) {
	const SITE = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
	const MAX_LIVE = 3, GONE = "the figure is not in the page";
	const NOT_KEY = /^(id|class|style|hidden|slot|lang|dir|role|tabindex|inert|name|width|height|on.*)$|[^a-z\d.]/;
	/** @type {Record<string, number>} in each preset; negative if flat */
	const PANELS = { "": 1, default: 2, "figure-3": -6, "figure-4": 4, stuck: -1, smoothing: -3, needle: -3,
		conditioning: -4, norms: 4, batches: 3, frequency: 2, optimizers: 1, surface: 2 };
	const SHADOW = `<style>:host{display:block;position:relative;width:100%;overflow:clip}:host([hidden]),[hidden]{display:none}
iframe,img,button{position:absolute;inset:0;width:100%;height:100%;border:0;background:none;cursor:pointer}
img{object-fit:contain;object-position:top}.like{filter:blur(7px)}.away{left:-200%}
b{position:absolute;left:12px;bottom:9px;padding:.6em 1.2em;border-radius:2em;background:#1f2530;color:#fff}
</style><div></div><img alt loading=lazy><button hidden><b>Start figure`;

	const figures = /** @type {Set<Figure>} */ (new Set()), downloads = new Map();
	/** @type {Figure} */
	let touched;
	let serial = 0;
	const makeFrame = (fields = {}) => Object.assign(document.createElement("iframe"), fields);
	const shelf = makeFrame({ src: `${SITE}shelf.html`, hidden: true });

	// Gives a file, or why not.
	const once = (name = "", get = async () => ({})) => {
		if (!downloads.has(name)) downloads.set(name, get().catch((error) => (downloads.delete(name), error.message)));
		return downloads.get(name);
	};

	// Near Go's figure.Height.
	const guessHeight = (/** @type {Attributes["keys"]} */ keys, width = 0) => {
		const name = keys.preset ?? keys.lesson ?? (keys.landscape || keys.formula || keys.data ? "" : "default");
		const panels = PANELS[name] ?? 0;
		if (keys.view ? !/map|surface/.test(keys.view) : !panels) return width < 700 ? (/chart|fair|ten/.test(keys.view ?? name) ? 550 : 1000) : width / 5 + 390;
		const count = "overlay" in keys ? 1 : +keys.runs || Math.max(1, Math.abs(panels), ...Object.keys(keys).map((key) => +key[3] || 0));
		const flat = panels < 0 || keys.dim === "1" || !/y|x\d/.test(keys.formula ?? "y");
		const columns = count === 3 && width > 701 ? 3 : count === 4 && (!flat || width > 597) ? 2 : Math.min(Math.floor(width / 299) || 1, count, 3);
		const cell = width / columns;
		let panel = cell;
		if (keys.data || /batches|frequency/.test(name)) panel *= cell < 572 ? 1.5 : 0.55;
		else if (flat) panel = 0.56 * cell + 65;
		else if (cell < 250) panel += 78;
		else if (columns === 1 && count > 1 && (keys.view ?? name) !== "surface") panel *= 0.75;
		return Math.max(Math.ceil(count / columns) * panel + 20, flat && count > 1 ? 420 : 0);
	};

	// The transport, settings and a lesson's text.
	const guessRest = (controls = "lesson", lesson = "", width = 0) => {
		if (controls === "none") return 0;
		const text = lesson && /lesson|all/.test(controls) && width < 860 ? 190 + 60000 / width : 0;
		return (width < 480 ? 100 : 52) + (/params|rate|layers/.test(controls) ? 42 : 0) + text;
	};

	class Figure extends HTMLElement {
		/** @type {HTMLIFrameElement=} */ #frame;
		/** @type {Memento=} */ #memento;
		/** @type {Map<number, PendingCall>} */ #calls = new Map();
		#queue = Promise.resolve();
		#origin = ""; #picture = ""; #layout = "";
		#inView = false; #resting = false;
		#ticksSeen = 0; #used = 0; #width = 0;
		#spacer; #image; #button;

		constructor() {
			super();
			const root = this.attachShadow({ mode: "open" });
			root.innerHTML = SHADOW;
			[, this.#spacer, this.#image, this.#button] = /** @type {HTMLImageElement[]} */ ([...root.children]);
			this.#button.onclick = () => {
				touched = this;
				Figure.tick();
				this.#frame?.focus();
			};
			new IntersectionObserver((all) => { this.#inView = !!all.pop()?.isIntersecting; }).observe(this);
			new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this);
			new MutationObserver(() => {
				this.#resting = false;
				this.#fit();
				this.#send("attributes", () => this.#attributes());
			}).observe(this, { attributes: true });
		}

		connectedCallback() { figures.add(this); this.#fit(); }
		disconnectedCallback() { figures.delete(this); this.#stop(GONE); }

		set(keys = {}) { return this.#call("set", keys); }
		play() { return this.#call("play"); }
		pause() { return this.#call("pause"); }
		seek(moment = NaN) { return this.#call("seek", moment); }
		run(keys = {}) { return this.#call("run", keys); }

		get #keys() {
			return Object.fromEntries([...this.attributes].filter((a) => !NOT_KEY.test(a.name)).map((a) => [a.name, a.value]));
		}

		#fit(height = 0) {
			const width = this.clientWidth, keys = this.#keys, layout = `${keys.controls} ${keys.autoplay}`;
			if (layout !== this.#layout) this.#stop();
			this.#layout = layout;
			if (!width) return;
			if (width !== this.#width) {
				this.#width = width;
				height = guessHeight(keys, width) + guessRest(keys.controls, keys.lesson, width);
			}
			height = parseInt(this.getAttribute("height") ?? "") || Math.min(height, width < 600 ? 4000 : Math.max(560, innerHeight * 0.85));
			if (height) this.#spacer.style.height = `${Math.round(height)}px`;
			const key = ["preset", "lesson", "landscape"].find((k) => keys[k] && !+keys[k]);
			this.#image.src = this.#picture || `${SITE}build/posters/${key ? `${key}-${keys[key]}` : "default"}-${width < 700 ? "narrow" : "wide"}.jpg`;
			this.#image.className = this.#picture || Object.keys(keys).every((k) => k === key || /^(v|controls)$/.test(k)) ? "" : "like";
		}

		async #attributes() {
			const keys = this.#keys, files = [];
			for (const key of ["src", "data"].filter((key) => /^.+$/.test(keys[key] ?? ""))) {
				const get = () => fetch(keys[key]).then((r) => (r.ok ? r.blob() : Promise.reject(new Error(`status ${r.status}`))));
				files.push([key, await once(document.baseURI + keys[key], get)]);
			}
			return { keys, files: Object.fromEntries(files) };
		}

		async #call(method = "", given = {}) {
			const argument = await structuredClone(given), id = ++serial;
			if (!this.isConnected) throw new Error(GONE);
			return new Promise((resolve, reject) => {
				const send = () => this.#send(method, () => argument, id);
				this.#calls.set(id, { send, resolve, reject });
				send();
			});
		}

		#send(method = "", get = () => ({}), id = 0) {
			const to = this.#frame?.contentWindow, origin = this.#origin;
			if (origin) this.#queue = this.#queue.then(get).then((argument) => to?.postMessage({ mlsgd: 1, id, method, argument }, origin));
		}

		#start() {
			const query = new URLSearchParams(Object.entries(this.#keys).filter(([, value]) => /^.{1,200}$/.test(value)));
			const frame = this.#frame = makeFrame({ name: "mlsgd-figure", title: this.title || "Figure", src: `${SITE}index.html?${query}` });
			frame.onload = () => setTimeout(() => frame === this.#frame && !this.#origin && this.#stop(`${SITE} is silent`), 5000);
			this.#spacer.after(frame);
			if (!shelf.isConnected) document.documentElement.append(shelf);
			this.#resting = false;
		}

		#stop(why = "") {
			this.#frame?.remove();
			[this.#frame, this.#origin, this.#image.hidden] = [undefined, "", false];
			if (!why) return;
			if (why !== GONE) this.#ticksSeen = -99;
			this.#calls.forEach((call) => call.reject(new Error(why)));
			this.#calls.clear();
		}

		#hear(/** @type {MessageEvent} */ { origin, data: { id, result, error, event, detail } }) {
			const call = this.#calls.get(id);
			if (this.#calls.delete(id)) error ? call?.reject(Object.assign(new Error(), error)) : call?.resolve(result);
			if (event === "hello") {
				this.#origin = origin === "null" ? "*" : SITE.origin;
				this.#send("adopt", async () => ({ attributes: await this.#attributes(), memento: this.#memento }));
				this.#calls.forEach((call) => call.send());
				this.#image.hidden = !this.#picture;
			} else if (event === "need") {
				once(detail, () => this.#call("download", detail)).then((/** @type {unknown} */ file) => this.#send("supply", () => ({ name: detail, file })));
			} else if (event === "picture") {
				URL.revokeObjectURL(this.#picture);
				this.#picture = URL.createObjectURL(detail);
				this.#fit();
			} else if (event === "memento") this.#memento = detail;
			else if (event === "height") this.#fit(detail);
			else if (event === "rest") this.#resting = detail;
			else if (event === "touch") touched = this;
			else if (event) {
				this.#image.hidden = true;
				this.dispatchEvent(new CustomEvent(event, { detail, bubbles: event !== "error" }));
			}
		}

		#claim() {
			// No observer reports a slide hidden by opacity.
			const seen = this.#inView && (this.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true);
			this.#frame?.classList.toggle("away", this.#inView && !seen);
			this.#ticksSeen = seen ? this.#ticksSeen + 1 : 0;
			if (seen || this.#calls.size) this.#used = Date.now();
			const live = this.#frame ? 1 : 0;
			if (this.#calls.size) return 8 + live;
			if (seen && (live || this.#ticksSeen > 1)) return (this === touched ? 6 : this.#resting ? 2 : 4) + live;
			const near = live && this.clientWidth && Math.abs(this.getBoundingClientRect().top) < 2 * innerHeight;
			return near || Date.now() - this.#used < 3000 ? live : 0;
		}

		static tick() {
			const claims = [...figures].map((figure) => ({ figure, claim: figure.#claim() }));
			claims.sort((a, b) => b.claim - a.claim).forEach(({ figure, claim }, place) => {
				if (!claim || place >= (claim > 1 ? MAX_LIVE : 2)) figure.#stop();
				else if (!figure.#frame) figure.#start();
				figure.#button.hidden = claim < 2 || place < MAX_LIVE;
			});
		}

		static {
			setInterval(Figure.tick, 200);
			addEventListener("message", (event) => figures.forEach((f) => event.source === f.#frame?.contentWindow && f.#hear(event)));
		}
	}
	customElements.define("mlsgd-figure", Figure);
}
