// A classic script, so that it runs before any module has arrived. It settles the
// layout and shows a picture of the scene for as long as there is no live one.
{
  const ALL_PARTS = "title play timeline speed sigma views lessons lesson presets settings share menu";
  const FRAMED_PARTS = "play timeline sigma lesson link";
  const NARROW = 700;

  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const root = document.documentElement;
  const address = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
  const packedText = element("packed-scene").textContent;
  const packed = packedText ? JSON.parse(packedText) : null;
  const framed = window.parent !== window;

  const parts = (address.get("controls") ?? (framed ? FRAMED_PARTS : "all")).replace(/\ball\b/, ALL_PARTS).split(/[\s,]+/);
  if (parts.includes("lessons")) parts.push("lesson");
  if (address.has("title")) parts.push("title");
  root.dataset.parts = parts.join(" ");
  root.dataset.theme = address.get("theme") ?? (packed && JSON.parse(packed.scene).theme) ?? "light";
  root.classList.toggle("framed", framed);

  const poster = /** @type {HTMLImageElement} */ (element("poster"));
  if (packed) {
    poster.src = packed.poster;
  } else {
    const posters = globalThis.mlsgdPosters;
    const keys = [...address].filter(([key, value]) => value && !["v", "controls", "autoplay", "moment", "speed"].includes(key));
    const pairs = keys.map(([key, value]) => `${key}=${value}`);
    const match = pairs.findLast((pair) => Object.hasOwn(posters, pair));
    poster.src = `${posters[match ?? ""]}-${innerWidth < NARROW ? "narrow" : "wide"}.jpg`;
    // The picture of another scene is blurred, so that nobody reads its numbers.
    poster.classList.toggle("similar", pairs.length > (match ? 1 : 0));
  }

  globalThis.mlsgdFail = (message) => {
    document.body.className = "failed";
    element("failure-text").textContent = message;
    element("failure").hidden = false;
  };
}
