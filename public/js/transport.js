// Play, the timeline, the speed and the σ slider.
import { byId, inputById, make, setText, threeDigits } from "./dom.js";
import { send, state, watch } from "./store.js";

const SPEEDS = [0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10];

const moment = inputById("moment");
const smooth = inputById("smooth");
const speed = inputById("speed");
const counts = new Intl.NumberFormat("en-US");

function showPlaying() {
  const play = byId("play");
  play.title = state.playing ? "Pause" : "Play";
  play.setAttribute("aria-label", play.title);
  play.querySelector("use")?.setAttribute("href", state.playing ? "#i-pause" : "#i-play");
}

function showMoment() {
  const text = `step ${counts.format(state.moment)} of ${counts.format(state.length)}`;
  moment.max = String(state.length);
  // A picture that lags behind a drag must not pull the thumb back.
  if (!moment.matches(":active")) moment.value = String(state.moment);
  moment.setAttribute("aria-valuetext", text);
  setText(byId("moment-text"), text.replace(" of", "\nof"));
}

/** @param {number} moments */
function along(moments) {
  return `${(100 * moments) / state.length}%`;
}

function showRetunes() {
  byId("retunes").replaceChildren(...state.retunes.map(({ moment, rate }) => {
    const mark = make("span", {}, `rate ${rate}`);
    mark.style.left = along(moment);
    return mark;
  }));
}

function showRates() {
  const { rates } = state;
  byId("rates").hidden = rates.points.length === 0;
  if (rates.points.length === 0) return;
  const line = rates.points.map(([x, y]) => `${x},${1 - y}`).join(" ");
  byId("rates").querySelector("polyline")?.setAttribute("points", line);
  byId("rates").querySelector("polygon")?.setAttribute("points", `0,1 ${line} ${rates.points.at(-1)?.[0]},1`);
  setText(byId("rates-label"), rates.label);
}

function showLayers() {
  const widest = Math.max(...state.layers.map((layer) => layer.sigma)) || 1;
  byId("bands").replaceChildren(...state.layers.map((layer) => {
    const band = make("div", {}, make("span", {}, layer.label));
    band.style.left = along(layer.from);
    band.style.width = along(layer.to - layer.from);
    band.style.setProperty("--depth", String(layer.sigma / widest));
    return band;
  }));
}

// The slider is quadratic in σ, as small widths change the picture most.
function showSigma() {
  byId("smoothing").hidden = state.sigmaMax === 0;
  const inUse = smooth.matches(":active") || state.waiting;
  if (!inUse) smooth.value = String(Math.sqrt(state.sigma / state.sigmaMax) || 0);
  smooth.setAttribute("aria-valuetext", threeDigits(state.sigma));
  setText(byId("smooth-text"), `= ${threeDigits(state.sigma)}`);
  byId("follow").hidden = state.following;
}

function showSpeed() {
  const now = state.speed;
  const speeds = [...new Set([...SPEEDS, now])].sort((a, b) => a - b);
  speed.replaceChildren(...speeds.map((value) => new Option(`${value}×`, String(value), false, value === now)));
}

export function wireTransport() {
  watch(["playing"], showPlaying);
  watch(["moment", "length"], showMoment);
  watch(["layers", "length"], showLayers);
  watch(["rates"], showRates);
  watch(["retunes", "length"], showRetunes);
  watch(["sigma", "sigmaMax", "following", "waiting"], showSigma);
  watch(["speed"], showSpeed);

  const sigma = () => threeDigits(smooth.valueAsNumber ** 2 * state.sigmaMax);
  moment.oninput = () => send("seek", moment.value);
  smooth.oninput = () => send("adjust", sigma(), "smooth");
  smooth.onchange = () => send("set", sigma(), "smooth");
  speed.onchange = () => send("set", speed.value, "speed");
  byId("follow").onclick = () => {
    smooth.focus();
    send("set", "", "smooth");
  };
}
