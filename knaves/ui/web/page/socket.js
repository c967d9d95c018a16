// The socket to the server, opened again whenever it drops. The static site puts its worker in this file's place.

/** @import { LineListener } from "./connection.js" */

import { t } from "./texts.js";

const PROTOCOL = "knaves.1";
const [FIRST_FAREWELL, FIRST_FINAL_FAREWELL] = [4000, 4100];
// Tells the server that a connection comes from the same page as one before it.
const TAB = Math.random().toString(36).slice(2);
// In milliseconds. The server speaks every five seconds, so a longer silence means a dead line.
const [LONGEST_SILENCE, FIRST_RETRY, LAST_RETRY] = [12_000, 250, 3000];

export class Line {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #timer = 0;
  #retry = FIRST_RETRY;
  #heardAt = 0;

  /** @param {LineListener} listener */
  constructor(listener) {
    this.#listener = listener;
    // A phone's timers stand still while it sleeps.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#socket && Date.now() - this.#heardAt > LONGEST_SILENCE) this.open(false);
    });
  }

  /** Unless it is opened `byHand`, it leaves the seat to another device that has been used since. */
  open(byHand = true) {
    this.#close();
    const address = new URL(`socket?tab=${TAB}${byHand ? "" : "&again"}`, location.href);
    const socket = new WebSocket(address.href.replace("http", "ws"), PROTOCOL);
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      this.#retry = FIRST_RETRY;
      this.#expect();
      if (data) this.#listener.frame(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) =>
      code >= FIRST_FAREWELL ? this.#end(reason, code < FIRST_FINAL_FAREWELL) : this.#drop();
    this.#socket = socket;
    this.#expect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #expect() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), LONGEST_SILENCE);
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /**
   * @param {string} reason
   * @param {boolean} canReturn
   */
  #end(reason, canReturn) {
    this.#close();
    this.#listener.ended(reason, canReturn);
  }

  async #drop() {
    this.#close();
    this.#listener.dropped();
    // A socket does not tell why it failed to open.
    const answer = await fetch("", { method: "HEAD", signal: AbortSignal.timeout(LAST_RETRY) }).catch(() => null);
    if (answer?.status === 403) return this.#end(t("This link no longer works. Ask the host for another."), false);
    this.#timer = setTimeout(() => this.open(false), this.#retry);
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
  }
}
