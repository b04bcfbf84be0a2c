// Fetches the course file that the address names.
import { readBlob } from "./assets.js";

const MAX_MB = 4;

/**
 * A link comes from anyone, so it may name only a file of the page's own site.
 * @param {string} name
 */
async function fetchCourse(name) {
  const url = new URL(name, location.href);
  if (url.origin !== location.origin || !/^https?:$/.test(url.protocol)) {
    throw new Error("a link can name only a file on the page’s own site");
  }
  // The mode also refuses a redirect to another site. The file may have been mended since it was last read.
  const response = await fetch(url, { mode: "same-origin", cache: "no-cache" });
  if (!response.ok) throw new Error(`the site gave ${response.status} ${response.statusText}`);
  let received = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      if (received > MAX_MB * 2 ** 20) next.error(new Error(`it is larger than ${MAX_MB} MB`));
      else next.enqueue(chunk);
    },
  });
  return readBlob(await new Response(response.body?.pipeThrough(limit)).blob(), "readAsText");
}

/** @returns {Promise<HostedCourse>} */
export async function hostedCourse() {
  const name = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`).get("course") ?? "";
  try {
    return { name, text: name && await fetchCourse(name), error: "" };
  } catch (error) {
    return { name, text: "", error: /** @type {Error} */ (error).message };
  }
}
