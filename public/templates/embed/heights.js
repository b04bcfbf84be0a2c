// Estimates a figure's height from its attributes, so that the page does not jump when it loads.
import { BUILT } from "./site.js";

/**
 * The query of the built-in scene that the keys start from.
 * @param {AttributeKeys} keys
 */
export function baseQuery(keys) {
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

/**
 * @param {AttributeKeys} keys
 * @param {number} width
 */
export function estimateHeight(keys, width) {
  return interpolate(heightCurve(keys), width) + controlsHeight(keys, width);
}
