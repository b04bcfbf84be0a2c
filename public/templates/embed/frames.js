// Decides which of a page's figures are live, as a browser has room for only a few.

/** @typedef {import("./figure.js").Figure} Figure */

const MAX_LIVE = 3;
/** Frames out of view are kept only while they leave room for one that comes into view. */
const MAX_KEPT = MAX_LIVE - 1;
export const TICK_MS = 200;
const KEEP_MS = 3000;

/** Which figures get a frame. One that has a frame ranks 1 higher, so that equals do not swap. */
const PRIORITY = { none: 0, idle: 2, visible: 4, touched: 6, called: 8 };

/** @type {Set<Figure>} those in the document */
export const figures = new Set();
/** @type {Figure | undefined} */
let lastTouched;

/**
 * No observer reports a slide that is hidden by opacity, so this is polled.
 * @param {Figure} figure
 */
function updateVisibility(figure) {
  const shown = figure.element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;
  // Moved out of view, the frame sleeps.
  figure.frame?.classList.toggle("offscreen", figure.inView && !shown);
  figure.visibleTicks = figure.inView && shown ? figure.visibleTicks + 1 : 0;
  if (figure.visibleTicks || figure.calls.size) figure.usedAt = Date.now();
}

/** @param {Figure} figure */
function priorityOf(figure) {
  const live = figure.frame ? 1 : 0;
  if (figure.calls.size) return PRIORITY.called + live;
  if (figure.unsupported || (!live && Date.now() < figure.retryAt)) return PRIORITY.none;
  // One that is only scrolled past does not start.
  if (figure.visibleTicks >= (live ? 1 : 2)) {
    if (figure === lastTouched) return PRIORITY.touched + live;
    return (figure.idle ? PRIORITY.idle : PRIORITY.visible) + live;
  }
  const near = live && figure.element.clientWidth
    && Math.abs(figure.element.getBoundingClientRect().top) < 2 * innerHeight;
  return near || Date.now() - figure.usedAt < KEEP_MS ? live : PRIORITY.none;
}

export function assignFrames() {
  for (const figure of figures) updateVisibility(figure);
  const ranked = [...figures].map((figure) => ({ figure, priority: priorityOf(figure) }));
  ranked.sort((a, b) => b.priority - a.priority);
  ranked.forEach(({ figure, priority }, place) => {
    const wanted = priority >= PRIORITY.idle;
    if (priority === PRIORITY.none || place >= (wanted ? MAX_LIVE : MAX_KEPT)) figure.stop();
    else if (!figure.frame) figure.start();
    figure.button.hidden = !wanted || place < MAX_LIVE;
  });
}

/** @param {Figure} figure */
export function putFirst(figure) {
  lastTouched = figure;
  assignFrames();
}
