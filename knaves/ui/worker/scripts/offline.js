// The page's side of the service worker: when the rest of the site is downloaded, and when a new version takes over.

/** @import { Frame } from "../../web/page/scene.js" */

// In milliseconds.
const IDLE_BEFORE_DOWNLOAD = 4000; // Until the first card, or this long, the line is kept free for what play needs.
const BETWEEN_CHECKS = 3_600_000; // A page on a home screen may stay open for weeks.
const BETWEEN_REQUESTS = 2000;

export class OfflineCopy {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #registered = false;
  #timer = 0;
  #askAgain = 0;
  #checkedAt = Date.now();
  #atHome = false;

  /** @param {Frame} frame */
  follow(frame) {
    this.#atHome = frame.depth === 0 && frame.heard > 0;
    this.#timer ||= setTimeout(() => this.#register(), IDLE_BEFORE_DOWNLOAD);
    if (frame.layers[0].scene.body.type === "Tabletop") this.#register();
    this.#update();
  }

  async #register() {
    if (this.#registered) return;
    this.#registered = true;
    try {
      this.#registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
    } catch {
      // Browsers allow no service worker over plain HTTP, and some none in a private window. Play goes on online.
      addEventListener("online", () => this.#retry(), { once: true });
      return;
    }
    const watchInstalling = () => {
      const worker = this.#registration?.installing;
      worker?.addEventListener("statechange", () => {
        const hasFailed = worker.state === "redundant" && !this.#registration?.active;
        if (hasFailed) addEventListener("online", () => this.#retry(), { once: true });
        else this.#update();
      });
    };
    this.#registration.onupdatefound = watchInstalling;
    document.onvisibilitychange = () => this.#update();
    watchInstalling();
    this.#update();
  }

  #retry() {
    this.#registered = false;
    this.#register();
  }

  /** A new version takes over only at the home screen, and the page then loads again from it. */
  #update() {
    const registration = this.#registration;
    if (!registration || !this.#atHome) return;
    if (registration.waiting && navigator.serviceWorker.controller) {
      navigator.serviceWorker.oncontrollerchange = () => location.reload();
      registration.waiting.postMessage("take over");
      // It refuses while another page is open, and one that has just been reloaded may still count.
      clearTimeout(this.#askAgain);
      this.#askAgain = setTimeout(() => this.#update(), BETWEEN_REQUESTS);
    } else if (Date.now() - this.#checkedAt > BETWEEN_CHECKS) {
      this.#checkedAt = Date.now();
      registration.update().catch(() => {}); // It fails while offline.
    }
  }
}
