// Takes the page from the poster to the live figure, or to a plain message.
import { autoplay, flushAddress, sceneInAddress } from "./address.js";
import { compileAsset } from "./assets.js";
import { byId, painted } from "./dom.js";
import { keepTouchWhen, pixelRatio, probeGraphics, restWhen, runEngine, wake } from "./engine.js";
import { elementScene } from "./frame-attributes.js";
import { isElement } from "./frame-messages.js";
import { hostedCourse } from "./hosted.js";
import { framed } from "./place.js";
import { connect, receive } from "./store.js";
import { maxWorkers, spawnWorker } from "./workers.js";

/** A page that loses its graphics sooner than this does not reload by itself, or it might do so for ever. */
const SETTLED_MS = 10_000;
const POSTER_WAIT_MS = 400;
/** How long a scene may take to open before it can be cancelled. */
const QUIET_MS = 500;

/** @returns {Promise<void>} settled at the first live frame */
export async function boot() {
  try {
    await start();
  } catch (error) {
    stop(/** @type {Error} */ (error).message);
    throw error;
  }
  document.body.className = "live";
  setControlsInert(false);
}

/** Asking for WebGL can hold the thread, and the download the network, so the poster goes first. */
function posterShown() {
  const shown = /** @type {HTMLImageElement} */ (byId("poster")).decode().then(painted, () => {});
  return Promise.race([shown, new Promise((resolve) => setTimeout(resolve, POSTER_WAIT_MS))]);
}

async function start() {
  if (window.mlsgdUnsupported) throw new Error(window.mlsgdUnsupported);
  await posterShown();
  if (!probeGraphics()) {
    throw new Error("This is a still picture. The live figure needs WebGL 2, "
      + "which this browser lacks or has turned off.");
  }
  const loadingCourse = hostedCourse();
  const bar = /** @type {HTMLProgressElement} */ (byId("loading-bar"));
  const module = await compileAsset("main.wasm.gz", (share) => { bar.value = share; }).catch((error) => {
    offerRestart();
    throw new Error(`The live figure could not be loaded: ${error.message}`);
  });
  bar.value = 1;
  const course = await loadingCourse;
  await new Promise((resolve, reject) => {
    globalThis.mlsgdHost = {
      openingScene: isElement ? elementScene : sceneInAddress,
      offerCancel,
      course,
      autoplay: autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches,
      onState: (changed) => receive(JSON.parse(changed)),
      onReady(bridge) {
        performance.mark("mlsgd live");
        connect(bridge);
        restWhen(() => bridge.idle());
        keepTouchWhen(() => bridge.holding());
        resolve(undefined);
      },
      maxWorkers,
      spawnWorker,
      pixelRatio,
      wake,
      takesWheel,
    };
    runEngine(module, loseGraphics).catch(console.error).then(() => {
      const message = "The figure stopped with an error. Your scene is kept.";
      interrupt(message);
      reject(new Error(message));
    });
  });
}

/**
 * @param {() => void} cancel gives up the scene that is being opened
 * @returns {() => void} withdraws the offer
 */
function offerCancel(cancel) {
  const button = byId("loading-cancel");
  const timer = setTimeout(() => { button.hidden = false; }, QUIET_MS);
  button.onclick = () => cancel();
  return () => {
    clearTimeout(timer);
    Object.assign(button, { hidden: true, onclick: null });
  };
}

/**
 * The plain wheel zooms only where it has nothing to scroll. A pinch on a touchpad sets ctrlKey.
 * @param {WheelEvent} event
 */
function takesWheel(event) {
  return event.ctrlKey || event.metaKey || (!framed && document.documentElement.scrollHeight <= innerHeight + 1);
}

function loseGraphics() {
  flushAddress();
  interrupt("The browser took the graphics away from this figure. Your scene is kept.");
  if (!framed && !document.hidden && performance.now() > SETTLED_MS) location.reload();
}

/** @param {string} message */
function interrupt(message) {
  restWhen(() => true);
  keepTouchWhen(() => false);
  byId("poster").classList.add("similar");
  offerRestart();
  stop(message);
}

function offerRestart() {
  byId("failure-retry").hidden = false;
  byId("failure-retry").onclick = () => location.reload();
}

/** @param {string} message */
function stop(message) {
  globalThis.mlsgdFail(message);
  setControlsInert(true);
}

/** @param {boolean} inert */
function setControlsInert(inert) {
  for (const element of document.querySelectorAll("[data-live]")) element.toggleAttribute("inert", inert);
}
