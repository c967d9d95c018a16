// The static site's line, in the place of the page's socket.js: the table runs in a worker of this very page.

/** @import { LineListener } from "../../web/page/connection.js" */
/** @import { Frame } from "../../web/page/scene.js" */

import { t, useLanguage } from "../../web/page/texts.js";
import { OfflineCopy } from "./offline.js";
import { Thinkers } from "./thinkers.js";

// A module with one vector instruction. Browsers that take it have all else that the site needs, but for the gzip.
const VECTOR_TEST = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
const HOME_KEY = "knaves home screen";
const DOWNLOAD_SHARE = 0.9; // Of the progress bar. The rest stands for starting Python.

export class Line {
  #listener;
  /** @type {Worker | null} */
  #table = null;
  #offlineCopy = new OfflineCopy();
  #thinkers;
  /** @type {Frame | null} */
  #frame = null;
  #failure = "";
  #askedToPersist = false;

  /** @param {LineListener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#thinkers = new Thinkers((job, result) => this.#table?.postMessage({ job, result }), listener.dropped);
  }

  async open() {
    if (this.#table) return location.reload();
    const test = Uint8Array.from(atob(VECTOR_TEST), (letter) => letter.charCodeAt(0));
    const canRun = "DecompressionStream" in globalThis && globalThis.WebAssembly?.validate(test);
    if (canRun) {
      this.#table = new Worker(new URL("table.js", import.meta.url), { name: "table" });
      this.#table.onmessage = ({ data }) => this.#hear(data);
      this.#table.onerror = (event) => this.#fail("loading", event.message);
    }
    const home = homeFrame();
    this.#listener.preview(home);
    await useLanguage(home.language);
    if (!canRun) this.#listener.ended(t("This browser is too old for these games. Update it, or try another."));
    else if (!this.#frame) this.#showProgress(0);
  }

  /** @param {object} message */
  send(message) {
    this.#table?.postMessage({ message: JSON.stringify(message) });
  }

  /** @param {Untyped} data One of the messages that table.js describes. */
  #hear(data) {
    if ("progress" in data) this.#showProgress(data.progress);
    else if ("ready" in data) this.#listener.opened();
    else if ("task" in data) this.#thinkers.add(data.job, data.task);
    else if ("cancel" in data) this.#thinkers.cancel(data.cancel);
    else if ("failed" in data) this.#fail(data.failed, data.error);
    else {
      const frames = data.frames.map((/** @type {string} */ text) => JSON.parse(text));
      // The warning may come or go while the screen stays the same.
      if (frames.length === 0 && this.#frame && data.failure !== this.#failure) frames.push(quiet(this.#frame));
      this.#failure = data.failure;
      for (const frame of frames) this.#show(frame);
      if (data.changed && !this.#askedToPersist) {
        this.#askedToPersist = true;
        navigator.storage?.persist?.().catch(() => {});
      }
    }
  }

  /** @param {number} fraction */
  #showProgress(fraction) {
    this.#listener.progress?.(DOWNLOAD_SHARE * fraction, t("Getting the cards ready…"));
  }

  /** @param {Frame} frame */
  #show(frame) {
    const isFirst = !this.#frame;
    this.#frame = frame;
    if (isFirst) this.#listener.progress?.(null, "");
    this.#listener.frame({ ...frame, warning: frame.warning || warningOf(this.#failure) });
    if (isFirst) this.#thinkers.dispatch();
    if (frame.depth === 0) rememberHome(frame);
    this.#offlineCopy.follow(frame);
  }

  /**
   * @param {string} when
   * @param {string} cause
   */
  #fail(when, cause) {
    console.error(cause);
    this.#table?.terminate();
    this.#listener.progress?.(null, "");
    if (when === "loading") {
      this.#listener.ended(t("The games could not be loaded. Check your connection, and try again."));
    } else {
      // The screen at this address may be what fails, so the next start is at home.
      history.replaceState(history.state, "", "#/");
      this.#listener.ended(t("Something went wrong. Your games are saved, so you can open the page again."));
    }
  }
}

/** @param {string} failure The name of the error with which storing failed, if it did. */
function warningOf(failure) {
  if (!failure) return "";
  return failure === "QuotaExceededError"
    ? t("Cannot save: this browser's storage is full. To keep your games, export them under Settings.")
    : t("Cannot save: this browser refuses to store anything. To keep your games, export them under Settings.");
}

/**
 * The frame without what happens only once.
 * @param {Frame} frame
 */
function quiet(frame) {
  return { ...frame, notices: [], bell: false };
}

/**
 * The home screen as this version last drew it here, or else a newcomer's.
 * @returns {Frame}
 */
function homeFrame() {
  try {
    const { version, frame } = JSON.parse(localStorage[HOME_KEY]);
    if (version === import.meta.url) return frame;
  } catch {
    // It is a first visit, or storage is refused.
  }
  const spoken = navigator.languages.map((language) => language.split("-")[0].toLowerCase());
  return HOME_FRAMES[spoken.find((language) => Object.hasOwn(HOME_FRAMES, language)) ?? "en"];
}

/** @param {Frame} frame */
function rememberHome(frame) {
  try {
    localStorage[HOME_KEY] = JSON.stringify({ version: import.meta.url, frame: { ...quiet(frame), warning: "" } });
  } catch {
    // The next visit then starts with a newcomer's home screen.
  }
}
