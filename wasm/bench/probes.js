// What the benchmark does inside a page. Each probe gives milliseconds unless it says otherwise.
(() => {
  const page = /** @type {any} */ (globalThis);
  /** @param {number} ms */
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const bridge = async () => (await import(new URL("js/store.js", location.href).href)).bridge();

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

  page.bench = {
    settle,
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
