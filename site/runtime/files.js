// The built files that are fetched by hand. The build lists them in index.html, each under a name
// that holds a hash of its content, so a page can only ever load files of its own version.

/** @typedef {{url: string, size: number}} SiteFile */
/** @typedef {"loader" | "module" | "wasm" | "stdlib" | "micropip" | "parlour"} RuntimePart */
/**
 * @typedef {object} SiteFiles
 * @property {Record<RuntimePart, SiteFile>} runtime
 * @property {object} lock Pyodide's lock file, without the packages that the site does not host
 * @property {Record<string, SiteFile[]>} extras wheels that are installed when a call needs them
 * @property {Record<"trusted" | "python" | "javascript" | "typescript", SiteFile>} workers
 * @property {Record<string, SiteFile>} examples
 * @property {{url: string}} snapshot its name in the offline copy; no server has it
 * @property {Record<string, string>} manual the address of the part that explains each topic
 * @property {number} maxTouchPoints the device's, which a worker cannot find out
 */

/** @returns {SiteFiles} */
export function siteFiles() {
  const listed = JSON.parse(
    document.getElementById("site-files")?.textContent ?? "",
    (key, value) => (key === "url" ? new URL(value, document.baseURI).href : value),
  );
  return { ...listed, maxTouchPoints: navigator.maxTouchPoints };
}

/** @param {SiteFile} file */
export const nameOf = (file) => file.url.slice(file.url.lastIndexOf("/") + 1);

/**
 * @param {SiteFile} file
 * @param {(bytes: number) => void} [onChunk]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchBytes(file, onChunk) {
  const unreachable = () => {
    throw new Error(`${nameOf(file)} could not be fetched. Check the connection`);
  };
  const response = await fetch(file.url).catch(unreachable);
  if (!response.ok || !response.body) {
    throw new Error(
      `${nameOf(file)} is missing from the site (status ${response.status}). ` +
        "If an update is on its way, reload in a minute",
    );
  }
  const bytes = new Uint8Array(file.size);
  const reader = response.body.getReader();
  let filled = 0;
  for (;;) {
    const { value } = await reader.read().catch(unreachable);
    if (!value && filled === file.size) return bytes;
    if (!value || filled + value.length > file.size) {
      throw new Error(`${nameOf(file)} arrived damaged`);
    }
    bytes.set(value, filled);
    filled += value.length;
    onChunk?.(value.length);
  }
}
