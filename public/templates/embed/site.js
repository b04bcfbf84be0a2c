// The site that the script came from, and files that all figures share. The build fills in BUILT.

/** @type {EmbedData} */
export const BUILT = MLSGD_EMBED_DATA;

/** A module has no currentScript, and import.meta is an error in a classic script. A stack names the file. */
function scriptURL() {
  const script = document.currentScript;
  if (script instanceof HTMLScriptElement && script.src) return script.src;
  return /https?:\/\/\S+(?=:\d+:\d+)/.exec(new Error().stack ?? "")?.[0];
}

export const SITE = new URL(".", scriptURL());

/** @type {Map<string, Promise<unknown>>} */
const downloads = new Map();

/**
 * Gives a file that is fetched once for all figures, or else the reason why not.
 * @param {string} url
 * @param {() => Promise<unknown>} download
 */
export function downloadOnce(url, download) {
  if (!downloads.has(url)) {
    downloads.set(url, download().catch((error) => {
      downloads.delete(url);
      return error.message;
    }));
  }
  return downloads.get(url);
}

/** @param {string} url */
export async function fetchBlob(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.blob();
}
