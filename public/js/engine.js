// Runs Ebitengine inside the stage, and holds its frame loop while there is nothing to draw.
import { byId } from "./dom.js";
import { isElement } from "./frame-messages.js";
import * as patches from "./patches.js";
import { framed } from "./place.js";

/** Pixels by which a finger moves without meaning to. */
const JITTER = 4;
/** A frame's wait for its first pictures where the browser gives it no animation frames. */
const UNSEEN_FRAME_MS = 100;

const stage = byId("stage");

/** @type {FrameRequestCallback | undefined} */
let heldFrame;
let shouldRest = () => false;
let isHolding = () => false;
let inView = true;

/**
 * A hidden or distant iframe gets no animation frames, and must still start, to answer a method.
 * @param {FrameRequestCallback} callback
 */
function requestFrameOrTimer(callback) {
  const frame = requestAnimationFrame((time) => {
    clearTimeout(timer);
    callback(time);
  });
  const timer = setTimeout(() => {
    cancelAnimationFrame(frame);
    callback(performance.now());
  }, UNSEEN_FRAME_MS);
}

/** Lets the frame loop go on, if it was held. */
export function wake() {
  const request = framed && document.body.classList.contains("loading") ? requestFrameOrTimer : requestAnimationFrame;
  if (heldFrame) request(heldFrame);
  heldFrame = undefined;
}

/**
 * From now on the frame loop is held while `idle` says so or the stage is out of view.
 * @param {() => boolean} idle
 */
export function restWhen(idle) {
  shouldRest = () => !inView || idle();
}

/**
 * From now on a finger does not scroll the page while `holding` says that it has hold of a particle.
 * @param {() => boolean} holding
 */
export function keepTouchWhen(holding) {
  isHolding = holding;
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
/** The longest side that the device allows a canvas. */
let maxPixels = Infinity;

function measure() {
  size.width = Math.max(stage.clientWidth, 1);
  size.height = Math.max(stage.clientHeight, 1);
  wake();
}

/** The canvas's pixels to a CSS pixel: the screen's, unless the canvas would be too large. */
export function pixelRatio() {
  return Math.min(devicePixelRatio, maxPixels / size.width, maxPixels / size.height);
}

/** Asks WebGL 2 for its limit, and returns whether there is WebGL 2. */
export function probeGraphics() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return false;
  maxPixels = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE)) || Infinity;
  // A browser allows only a few contexts, so this one is handed back at once.
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return true;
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
  globalThis.mlsgdMemory = instance.exports.mem;

  measure();
  patches.replaceBodySize(size);
  patches.hideGamepads();
  patches.skipBufferChecks();
  if (isElement) patches.preserveDrawingBuffer();
  const ended = patches.withAnimationFrames(requestFrameUnlessResting, () => go.run(instance));

  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("body > canvas"));
  stage.append(canvas);
  patches.replaceCanvasSize(canvas, (side) => {
    measure();
    return Math.max(Math.floor(size[side] * pixelRatio()), 1);
  });
  patches.withholdInput(stage, canvas);
  patches.interceptContextLoss(stage, onContextLost);
  resizeWithPixelRatio();
  leaveVerticalSwipesToThePage();
  new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    wake();
  }).observe(stage);
  return ended;
}

/** A move to another screen need not change any size in CSS pixels. */
function resizeWithPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    window.dispatchEvent(new Event("resize"));
    resizeWithPixelRatio();
  }, { once: true });
}

/** A browser reports a swipe's first moves before it begins to scroll, and those must not pan the view. */
function leaveVerticalSwipesToThePage() {
  /** @type {PointerEvent | undefined} */
  let undecided;
  stage.addEventListener("pointerdown", (event) => {
    undecided = event.pointerType === "touch" && event.isPrimary ? event : undefined;
  }, true);
  // Go has seen the pointerdown by now.
  stage.addEventListener("touchstart", (event) => {
    if (!isHolding() || !event.cancelable) return;
    undecided = undefined;
    event.preventDefault();
  }, { capture: true, passive: false });
  stage.addEventListener("pointermove", (event) => {
    if (undecided?.pointerId !== event.pointerId) return;
    const sideways = Math.abs(event.screenX - undecided.screenX) - Math.abs(event.screenY - undecided.screenY);
    if (sideways > JITTER) undecided = undefined;
    else event.stopPropagation();
  }, true);
}
