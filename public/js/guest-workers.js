// Bounds the workers of a framed page, since the page around it may hold many figures.

/** @param {number} most Go goes on with the workers that it has when one is refused */
export function limitWorkers(most) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: Math.min(navigator.hardwareConcurrency, most) });
  let count = 0;
  window.Worker = class extends Worker {
    /** @param {string | URL} url */
    constructor(url) {
      if (count === most) throw new Error("an embedded figure has no more workers");
      super(url);
      count++;
    }

    terminate() {
      super.terminate();
      count--;
    }
  };
}
