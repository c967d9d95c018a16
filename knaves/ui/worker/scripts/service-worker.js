// Keeps one whole version of the site for use offline.
//
// A new version is downloaded beside the old one, and waits. It takes over when every tab has been closed, or when the
// only open tab asks for it from the home screen.

import { cachePrefix, hashedCacheName } from "./caches.js";

/** @type {Untyped} */
const worker = self;
const ROOT = worker.registration.scope;
const HASHED_CACHE = hashedCacheName(ROOT);
const VERSION_CACHE = cachePrefix(ROOT) + OFFLINE.version;

/** @param {string} address */
function urlOf(address) {
  return new URL(address, ROOT).href;
}

/**
 * @param {string} address
 * @param {RequestCache} cache
 */
async function download(address, cache) {
  const answer = await fetch(urlOf(address), { cache });
  if (!answer.ok) throw new Error(`${address} gave status ${answer.status}`);
  // A response that was redirected may not answer a navigation, so only its content is kept.
  const content = await answer.blob();
  return new Response(content, { headers: { "Content-Type": answer.headers.get("Content-Type") ?? content.type } });
}

async function install() {
  const [hashed, version] = await Promise.all([caches.open(HASHED_CACHE), caches.open(VERSION_CACHE)]);
  for (const address of OFFLINE.root) {
    const answer = await download(address, "no-cache");
    if (address === "index.html" && !(await answer.clone().text()).includes(OFFLINE.page)) {
      throw new Error("the host serves the page of another version");
    }
    await version.put(urlOf(address), answer);
  }
  // One at a time, so that play can still get what it needs on a slow line.
  for (const address of OFFLINE.hashed) {
    if (!(await hashed.match(urlOf(address)))) await hashed.put(urlOf(address), await download(address, "default"));
  }
}

async function activate() {
  await worker.clients.claim();
  if (worker.registration.installing || worker.registration.waiting) return; // The other files are a later version's.
  const others = (await caches.keys()).filter((name) => name !== HASHED_CACHE && name !== VERSION_CACHE);
  await Promise.all(others.filter((name) => name.startsWith(cachePrefix(ROOT))).map((name) => caches.delete(name)));
  const [hashed, needed] = [await caches.open(HASHED_CACHE), new Set(OFFLINE.hashed.map(urlOf))];
  await Promise.all((await hashed.keys()).filter(({ url }) => !needed.has(url)).map((old) => hashed.delete(old)));
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.slice(ROOT.length).split(/[?#]/);
  const cacheName = OFFLINE.hashed.includes(address) ? HASHED_CACHE : VERSION_CACHE;
  return (await caches.match(urlOf(address || "index.html"), { cacheName })) ?? fetch(request);
}

async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter((/** @type {{url: string}} */ tab) => tab.url.startsWith(ROOT)).length <= 1) worker.skipWaiting();
}

worker.oninstall = (/** @type {Untyped} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {Untyped} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {Untyped} */ event) => event.waitUntil(takeOverIfAlone());
worker.onfetch = (/** @type {Untyped} */ event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) event.respondWith(answer(event.request));
};
