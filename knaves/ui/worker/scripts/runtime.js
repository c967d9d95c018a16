// Downloads Python and the package, and starts them in a worker.

import { hashedCacheName } from "./caches.js";
import { EMPTY_ZIP, folderOf, startPython } from "./python.js";

// This script lies two folders below the site's root.
export const ROOT = new URL("../..", location.href);
const INPUT_OUTPUT_ERROR = 29; // Emscripten's EIO.

/** Counts the times that a lazy file could not be downloaded, which makes Python's work fail. */
export const failures = { downloads: 0 };

/** @param {(fraction: number) => void} progress */
export async function startRuntime(progress) {
  const total = Object.values(RUNTIME.downloads).reduce((sum, size) => sum + size);
  let received = 0;
  const [interpreter, ...packs] = Object.keys(RUNTIME.downloads).map((address) =>
    download(address, (bytes) => {
      received += bytes;
      progress(received / total);
    }),
  );
  importScripts(...RUNTIME.scripts.map((address) => new URL(address, ROOT).href));
  // Pyodide fetches its two large files by fixed names, and has no option to be given them.
  const networkFetch = fetch;
  const webAssembly = { headers: { "Content-Type": "application/wasm" } };
  await interpreter;
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm") ? new Response(await interpreter, webAssembly) : new Response(EMPTY_ZIP);
  // Pyodide waits for ever on a pack that fails, so the packs are also awaited here.
  const [python] = await Promise.all([startPython(packs, { indexURL: ROOT.href }), ...packs]);
  globalThis.fetch = networkFetch;
  for (const [path, [address, size]] of Object.entries(RUNTIME.lazyFiles)) addLazyFile(python.FS, path, address, size);
  return python;
}

/**
 * A compressed file's content. The file is cached at once, so that the service worker need not download it again.
 * @param {string} address
 * @param {(bytes: number) => void} received
 */
async function download(address, received) {
  const url = new URL(address, ROOT);
  const cached = globalThis.caches?.open(hashedCacheName(ROOT)).catch(() => undefined);
  const answering = fetch(url); // Started before `importScripts` holds up the worker.
  const [answer, cache] = [await answering, await cached];
  if (!answer.ok || !answer.body) throw new Error(`${url} gave status ${answer.status}`);
  const copy = cache && !(await cache.match(url)) && answer.clone();
  const counter = new TransformStream({
    transform(chunk, stream) {
      received(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const content = answer.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(content).arrayBuffer());
  if (copy) cache.put(url, copy).catch(() => {}); // A full cache only costs a second download.
  return bytes;
}

/**
 * Makes a file that is downloaded when Python first reads it.
 * @param {Untyped} files Emscripten's file system.
 * @param {string} path
 * @param {string} address
 * @param {number} size
 */
function addLazyFile(files, path, address, size) {
  files.mkdirTree(folderOf(path));
  files.writeFile(path, new Uint8Array());
  const { node } = files.lookupPath(path);
  const usual = node.stream_ops;
  node.stream_ops = {
    ...usual,
    open() {
      const bytes = downloadNow(new URL(address, ROOT));
      if (bytes?.length !== size) {
        failures.downloads += 1;
        throw new files.ErrnoError(INPUT_OUTPUT_ERROR);
      }
      Object.assign(node, { contents: bytes, usedBytes: size, stream_ops: usual });
    },
  };
}

/**
 * Python cannot wait for a promise, so this request blocks the worker.
 * @param {URL} url
 */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return new Uint8Array(request.response);
}
