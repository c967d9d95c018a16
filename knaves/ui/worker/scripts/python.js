// Starts Python from the site's packs. It uses nothing that only a browser has, as the build runs it under Node too.

const NEWLINE = 10;
// Pyodide insists on a zipped standard library. Ours comes in a pack, so it gets a zip file with nothing in it.
export const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Array(18).fill(0));

/**
 * @param {Promise<Uint8Array>[]} packs Uncompressed.
 * @param {object} options For Pyodide.
 */
export function startPython(packs, options) {
  return loadPyodide({
    ...options,
    lockFileContents: RUNTIME.lock,
    async fsInit(/** @type {Untyped} */ files) {
      for (const pack of packs) unpack(files, await pack);
    },
  });
}

/**
 * @param {Untyped} files Emscripten's file system.
 * @param {Uint8Array} pack A line of JSON with each file's size, and then their bytes in that order.
 */
function unpack(files, pack) {
  let start = pack.indexOf(NEWLINE) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  for (const folder of new Set(Object.keys(sizes).map(folderOf))) files.mkdirTree(folder);
  for (const [path, size] of Object.entries(sizes)) {
    files.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/** @param {string} path */
export function folderOf(path) {
  return path.slice(0, path.lastIndexOf("/"));
}
