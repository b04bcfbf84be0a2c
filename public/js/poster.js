// A classic script, so that it runs before any module has arrived. It settles the layout and shows a
// picture of the scene for as long as there is no live one. It keeps to old syntax, for old browsers.
{
  const ALL_PARTS = "title play timeline speed sigma views lessons lesson presets settings share menu";
  const FRAMED_PARTS = "play timeline sigma lesson link";
  const NOT_IN_A_POSTER = ["v", "controls", "autoplay", "moment", "speed"];
  const NARROW = 700;

  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const root = document.documentElement;
  const address = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
  const packedText = element("packed-scene").textContent;
  const framed = window.parent !== window;

  const usualParts = framed ? FRAMED_PARTS : "all";
  const controls = address.has("controls") ? String(address.get("controls")) : usualParts;
  const parts = controls.replace(/\ball\b/, ALL_PARTS).split(/[\s,]+/);
  if (parts.includes("lessons")) parts.push("lesson");
  if (address.has("title")) parts.push("title");
  root.dataset.parts = parts.join(" ");
  root.dataset.theme = address.get("theme") || (packedText && JSON.parse(JSON.parse(packedText)).theme) || "light";
  root.classList.toggle("framed", framed);

  // A packed page has its own picture in place.
  if (!packedText) {
    /** @type {Manifest} */
    const { posters } = JSON.parse(String(element("manifest").textContent));
    window.mlsgdPosters = {};
    for (const query of posters.scenes) {
      window.mlsgdPosters[query] = posters.folder + (query.replace("=", "-") || "default");
    }
    const pairs = [...address]
      .filter(([key, value]) => value && !NOT_IN_A_POSTER.includes(key))
      .map(([key, value]) => `${key}=${value}`);
    const match = pairs.filter((pair) => posters.scenes.includes(pair)).pop();
    const size = innerWidth < NARROW ? "narrow" : "wide";
    element("poster").setAttribute("src", `${window.mlsgdPosters[match || ""]}-${size}.jpg`);
    // The picture of another scene is blurred, so that nobody reads its numbers.
    element("poster").classList.toggle("similar", pairs.length > (match ? 1 : 0));
  }

  // The first message stands: an old browser goes on to fail in other ways.
  window.mlsgdFail = (message) => {
    document.body.className = "failed";
    element("failure-text").textContent = window.mlsgdUnsupported || message;
    element("failure").hidden = false;
  };

  if (window.mlsgdUnsupported) {
    window.mlsgdFail(window.mlsgdUnsupported);
    // The modules, which speak for a frame otherwise, may be past this browser.
    if (window.name === "mlsgd-figure") {
      parent.postMessage({ mlsgd: 1, event: "unsupported", detail: window.mlsgdUnsupported }, "*");
    }
  }
}
