// What the benchmark does inside a page. Each probe gives milliseconds unless it says otherwise.
(() => {
  const page = /** @type {any} */ (globalThis);
  /** @param {number} ms */
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  // The published modules have hashed addresses, so the store is found among those that the page has loaded.
  const store = () => performance.getEntriesByType("resource").find(({ name }) => /\/store\b[^/]*\.js$/.test(name));
  const bridge = async () => (await import(String(store()?.name))).bridge();

  /** @param {() => Promise<unknown>} work */
  async function timed(work) {
    const began = performance.now();
    await work();
    return performance.now() - began;
  }

  /** Waits until nothing is left to compute or draw. */
  async function settle() {
    await page.mlsgd.ready;
    const go = await bridge();
    do await sleep(5);
    while (!go.idle());
  }

  /**
   * Gives the frame statistics of some seconds in which `act` is called every `period` ms.
   * @param {number} seconds
   * @param {number} period
   * @param {(share: number) => unknown} act
   */
  async function during(seconds, period, act) {
    page.mlsgd.stats(true);
    for (const began = performance.now(); performance.now() - began < 1000 * seconds; await sleep(period)) {
      await act((performance.now() - began) / 1000 / seconds);
    }
    const stats = page.mlsgd.stats();
    await page.mlsgd.pause();
    await settle();
    return stats;
  }

  // Ebitengine keeps the methods that it finds as it starts, so they are wrapped now.
  const gl = /** @type {any} */ (WebGL2RenderingContext.prototype);
  const { drawElements, texSubImage2D } = gl;
  let painting = true;
  let basinsShown = () => {};
  gl.drawElements = function (/** @type {any[]} */ ...call) {
    if (painting) drawElements.apply(this, call);
  };
  gl.texSubImage2D = function (/** @type {any[]} */ ...call) {
    const [width, height, , , pixels] = call.slice(4);
    // No other texture is a small opaque square.
    if (width === height && [8, 16, 32].includes(width) && pixels[3] === 255 && pixels[7] === 255) basinsShown();
    texSubImage2D.apply(this, call);
  };

  const firstBasins = () => new Promise((resolve) => {
    basinsShown = () => resolve(0);
    page.mlsgd.set({ view: "basins" });
  });

  /** The input of the next edit. */
  let held = "";

  /** @param {string} name that of the file in which the input is dropped on the page */
  async function drop(name) {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([held], name));
    const { state } = await import(String(store()?.name));
    const { edits } = state;
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    await until(() => state.edits !== edits && !state.waiting);
  }

  /** @param {(state: any) => boolean} isDone */
  async function until(isDone) {
    const { state } = await import(String(store()?.name));
    while (!isDone(state)) {
      await sleep(2);
      if (state.problem) throw new Error(state.problem.message);
    }
  }

  /** Presses Compare fairly, and waits for the tuned runs. */
  function compare() {
    document.getElementById("compare")?.click();
    return until((state) => state.comparison.tuned).then(page.mlsgd.pause);
  }

  /** @param {string} link */
  async function judge(link) {
    await page.mlsgd.open(link);
    await until((state) => state.verdict && !state.verdict.pending);
  }

  /** When the first figure that this document embeds is live. */
  const embedded = new Promise((resolve) => {
    document.addEventListener("ready", () => resolve(performance.now()), { once: true });
  });

  async function live() {
    while (!page.mlsgd) await sleep(5);
    await page.mlsgd.ready;
    return performance.getEntriesByName("mlsgd live")[0].startTime;
  }

  async function bytesBeforeLive() {
    const end = await live();
    const files = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    return files.filter(({ startTime }) => startTime < end)
      .reduce((sum, file) => sum + /** @type {PerformanceResourceTiming} */ (file).encodedBodySize, 0);
  }

  page.bench = {
    settle,
    /** @param {boolean} on false skips WebGL's draw calls, which a graphics card would take off the processor */
    paint: (on) => void (painting = on),
    firstBasins: () => timed(firstBasins),
    /** @param {string} input */
    hold: (input) => void (held = input),
    set: () => timed(() => page.mlsgd.set(JSON.parse(held))),
    paste: () => timed(() => page.mlsgd.set({ data: held })),
    compare: () => timed(compare),
    /** @param {string} link */
    judge: (link) => timed(() => judge(link)),
    dropData: () => timed(() => drop("table.csv")),
    dropScene: () => timed(() => drop("scene.json")),
    /** Lasts until the new scene has been drawn for a while. */
    watch: () => sleep(1000),
    live,
    embedded: () => embedded,
    bytesBeforeLive,
    poster: () => new Promise((resolve) => {
      new PerformanceObserver((list) => {
        resolve(list.getEntries().find((e) => /** @type {any} */ (e).url.includes("poster"))?.startTime ?? NaN);
      })
        .observe({ type: "largest-contentful-paint", buffered: true });
    }),
    /** @param {object} keys */
    run: (keys) => timed(() => page.mlsgd.run(keys)),
    /** @param {object} keys */
    show: (keys) => timed(() => page.mlsgd.open(keys).then(page.mlsgd.pause).then(settle)),
    /** @param {number} moment */
    seek: (moment) => timed(() => page.mlsgd.seek(moment).then(settle)),
    /** @param {object} options */
    export: (options) => timed(async () => (await bridge()).export(JSON.stringify(options))),
    play: () => page.mlsgd.play().then(() => during(4, 100, () => {})),
    orbit: () => during(4, 30, (share) => page.mlsgd.set({ orbit: [-90 + 180 * share, 45, 1] })),
    smooth: () => during(4, 150, (share) => page.mlsgd.set({ smooth: (0.05 + 0.7 * share).toFixed(3) })),
  };
})();
