// The socket to the server, opened again whenever it drops. The static site puts its worker in this file's place.

/** @import { LineListener } from "./connection.js" */

const PROTOCOL = "knaves.1";
const FIRST_FAREWELL = 4000;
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
      if (!document.hidden && this.#socket && Date.now() - this.#heardAt > LONGEST_SILENCE) this.open();
    });
  }

  open() {
    this.#close();
    const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"), PROTOCOL);
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      this.#retry = FIRST_RETRY;
      this.#expect();
      if (data) this.#listener.frame(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => (code >= FIRST_FAREWELL ? this.#end(reason) : this.#drop());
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

  /** @param {string} reason */
  #end(reason) {
    this.#close();
    this.#listener.ended(reason);
  }

  async #drop() {
    this.#close();
    this.#listener.dropped();
    // A socket does not tell why it failed to open.
    const answer = await fetch("", { method: "HEAD", signal: AbortSignal.timeout(LAST_RETRY) }).catch(() => null);
    if (answer?.status === 403) return this.#end("This link no longer works. Ask the host for another.");
    this.#timer = setTimeout(() => this.open(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
  }
}
