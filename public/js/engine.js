// Makes Ebitengine, which expects to own the whole page, live inside the stage.
import { byId } from "./dom.js";

const stage = byId("stage");
const requestFrame = window.requestAnimationFrame.bind(window);

/** Events that Ebitengine would cancel. Go reads pointer events instead, and the page the keys. */
const KEPT_FROM_ENGINE = [
  "keydown", "keyup", "mousedown", "mouseup", "mousemove", "wheel",
  "touchstart", "touchmove", "touchend", "contextmenu", "dragover", "drop",
];

/** Pixels by which a finger moves without meaning to. */
const JITTER = 4;

/** @type {FrameRequestCallback | undefined} */
let heldFrame;
let shouldRest = () => false;
let inView = true;

/** Lets the frame loop go on, if it was held. */
export function wake() {
  if (heldFrame) requestFrame(heldFrame);
  heldFrame = undefined;
}

/**
 * From now on the frame loop is held while `idle` says so or the stage is out of view.
 * @param {() => boolean} idle
 */
export function restWhen(idle) {
  shouldRest = () => !inView || idle();
}

/** @param {FrameRequestCallback} frame */
function requestFrameUnlessResting(frame) {
  heldFrame = frame;
  // Go is still on the stack here, and must return before it is asked anything.
  queueMicrotask(() => {
    if (!shouldRest()) wake();
  });
  return 0;
}

/** Kept here because Ebitengine asks in every frame, and measuring forces a layout. */
const size = { width: 1, height: 1 };

function measure() {
  size.width = Math.max(stage.clientWidth, 1);
  size.height = Math.max(stage.clientHeight, 1);
  wake();
}

/**
 * Runs the Go program with its canvas in the stage.
 * @param {WebAssembly.Module} module
 * @param {() => void} onContextLost
 * @returns {Promise<void>} settled only if Go ends, which is a failure
 */
export async function runEngine(module, onContextLost) {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);

  measure();
  // Ebitengine takes its size from the body, and polls gamepads, which a host page may forbid.
  Object.defineProperties(document.body, { clientWidth: { get: () => size.width }, clientHeight: { get: () => size.height } });
  navigator.getGamepads = () => [];
  // It asks this before it frees a buffer, and the true answer waits for the GPU to finish its work.
  WebGL2RenderingContext.prototype.isBuffer = function () { return !this.isContextLost(); };
  // It keeps the requestAnimationFrame that it finds as it starts, before go.run first returns.
  window.requestAnimationFrame = requestFrameUnlessResting;
  const ended = go.run(instance);
  window.requestAnimationFrame = requestFrame;

  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("body > canvas"));
  canvas.removeAttribute("tabindex");
  stage.append(canvas);
  keepSharp(canvas);
  leaveVerticalSwipesToThePage();
  for (const type of KEPT_FROM_ENGINE) {
    stage.addEventListener(type, (event) => event.target === canvas && event.stopPropagation(), { capture: true, passive: true });
  }
  // Ebitengine would reload at once, and many figures on one page would then do so for ever.
  stage.addEventListener("webglcontextlost", (event) => {
    event.stopPropagation();
    onContextLost();
  }, true);
  new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    wake();
  }).observe(stage);
  return ended;
}

/**
 * After each resize Ebitengine sizes the canvas by the devicePixelRatio that it first saw, which
 * blurs the picture after a zoom or a move to another screen. Its sizes are replaced by current ones.
 * @param {HTMLCanvasElement} canvas
 */
function keepSharp(canvas) {
  for (const side of /** @type {const} */ (["width", "height"])) {
    const get = () => Number(canvas.getAttribute(side));
    const set = () => {
      measure();
      const pixels = Math.max(Math.floor(size[side] * devicePixelRatio), 1);
      if (pixels !== get()) canvas.setAttribute(side, String(pixels));
    };
    Object.defineProperty(canvas, side, { get, set });
  }
  const listen = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    window.dispatchEvent(new Event("resize"));
    listen();
  }, { once: true });
  listen();
}

/** A browser reports a swipe's first moves before it begins to scroll, and those must not pan the view. */
function leaveVerticalSwipesToThePage() {
  /** @type {PointerEvent | undefined} */
  let undecided;
  stage.addEventListener("pointerdown", (event) => {
    undecided = event.pointerType === "touch" && event.isPrimary ? event : undefined;
  }, true);
  stage.addEventListener("pointermove", (event) => {
    if (undecided?.pointerId !== event.pointerId) return;
    const sideways = Math.abs(event.screenX - undecided.screenX) - Math.abs(event.screenY - undecided.screenY);
    if (sideways > JITTER) undecided = undefined;
    else event.stopPropagation();
  }, true);
}
