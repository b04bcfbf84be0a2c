// Every change that the page makes to the browser's own objects and events. Each undoes a habit of
// Ebitengine, which expects to own the whole page, and names its test in wasm/tools/browser.

/** Events that Ebitengine would cancel. Go reads pointer events instead, and the page the keys. */
const CANCELLED_EVENTS = [
  "keydown", "keyup", "mousedown", "mouseup", "mousemove", "wheel",
  "touchstart", "touchmove", "touchend", "contextmenu", "dragover", "drop",
];

/**
 * Ebitengine takes its size from the body. TestThePointerLandsWhereItPoints.
 * @param {{width: number, height: number}} size
 */
export function replaceBodySize(size) {
  Object.defineProperties(document.body, {
    clientWidth: { get: () => size.width },
    clientHeight: { get: () => size.height },
  });
}

/**
 * It sizes the canvas by the devicePixelRatio that it first saw, which blurs the picture after a zoom,
 * and may pass the device's limit. TestThePictureFollowsTheScreen, TestAPhoneWithSmallTextures.
 * @param {HTMLCanvasElement} canvas
 * @param {(side: "width" | "height") => number} pixels asked whenever Ebitengine sets a side
 */
export function replaceCanvasSize(canvas, pixels) {
  for (const side of /** @type {const} */ (["width", "height"])) {
    const get = () => Number(canvas.getAttribute(side));
    const set = () => {
      const wanted = pixels(side);
      // Even the same size would clear the canvas.
      if (wanted !== get()) canvas.setAttribute(side, String(wanted));
    };
    Object.defineProperty(canvas, side, { get, set });
  }
}

/** It polls gamepads, and panics where a host page forbids them. TestAFramedPageLeavesItsHostAlone. */
export function hideGamepads() {
  navigator.getGamepads = () => [];
}

/** It asks isBuffer before it frees one, and the true answer waits for the GPU. TestFreeingABufferWaitsForNothing. */
export function skipBufferChecks() {
  WebGL2RenderingContext.prototype.isBuffer = function () {
    return !this.isContextLost();
  };
}

/** Its canvas forgets its pixels once they are shown, and cannot be copied. TestASleepingFigureShowsItsLastPicture. */
export function preserveDrawingBuffer() {
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(/** @type {string} */ kind, /** @type {object} */ options) {
      return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
    },
  });
}

/**
 * It asks for frames for ever, of the requestAnimationFrame that it finds as it starts. TestAPausedPageIsIdle.
 * @template T
 * @param {(frame: FrameRequestCallback) => number} replacement
 * @param {() => T} start
 */
export function withAnimationFrames(replacement, start) {
  const original = window.requestAnimationFrame;
  window.requestAnimationFrame = replacement;
  try {
    return start();
  } finally {
    window.requestAnimationFrame = original;
  }
}

/**
 * It cancels Tab, shortcuts and scrolling. TestTheKeyboardIsNotTrapped, TestAPhone.
 * @param {HTMLElement} parent
 * @param {HTMLCanvasElement} canvas
 */
export function withholdInput(parent, canvas) {
  canvas.removeAttribute("tabindex");
  for (const type of CANCELLED_EVENTS) {
    parent.addEventListener(type, (event) => {
      if (event.target === canvas) event.stopPropagation();
    }, { capture: true, passive: true });
  }
}

/**
 * It reloads the page when the context is lost, and many figures on one page would then
 * do so for ever. TestALostContextKeepsTheScene, TestAFramedPageLeavesItsHostAlone.
 * @param {HTMLElement} parent
 * @param {() => void} onLost
 */
export function interceptContextLoss(parent, onLost) {
  parent.addEventListener("webglcontextlost", (event) => {
    event.stopPropagation();
    onLost();
  }, true);
}
