// Hands the table's background work to thinkers, which are workers of their own.
//
// A busy worker hears no message, and memory that both could read needs headers that static hosts do not send. So work
// that is no longer wanted is stopped by ending its worker.

const MOST_THINKERS = 2;
// In milliseconds.
const PATIENCE = 1000; // How long a task waits behind another before a second thinker starts.
const TIME_TO_STOP = 500; // Starting a thinker takes longer than this, so work that ends as soon is left to end.
const SPARE_LIFETIME = 20_000;
const RETRY_AFTER = 2000;
// WebAssembly never gives memory back, so a thinker that has grown past this many bytes is replaced.
const LARGEST_KEPT = 96 * 2 ** 20;

/**
 * @typedef {object} Thinker
 * @property {Worker} worker
 * @property {"starting" | "idle" | "busy" | "stopping"} state
 * @property {number} job
 * @property {number} timer Ends the thinker.
 */

export class Thinkers {
  /** @type {Set<Thinker>} */
  #thinkers = new Set();
  /** @type {Map<number, {task: Uint8Array, since: number}>} */
  #waiting = new Map();
  #timer = 0;
  #deliver;
  #offline;

  /**
   * @param {(job: number, result: Uint8Array | undefined) => void} deliver No result means that its thinker crashed.
   * @param {() => void} offline Called again and again while a thinker cannot download what it needs.
   */
  constructor(deliver, offline) {
    this.#deliver = deliver;
    this.#offline = offline;
  }

  /**
   * @param {number} job
   * @param {Uint8Array} task
   */
  add(job, task) {
    this.#waiting.set(job, { task, since: performance.now() });
    this.dispatch();
  }

  /** @param {number} job */
  cancel(job) {
    this.#waiting.delete(job);
    for (const thinker of this.#inState("busy").filter((each) => each.job === job)) {
      thinker.state = "stopping";
      thinker.worker.postMessage({ cancel: true });
      thinker.timer = setTimeout(() => this.#end(thinker), TIME_TO_STOP);
    }
  }

  /** Gives tasks to idle thinkers, and starts a thinker if there is none or a task has waited too long. */
  dispatch() {
    clearTimeout(this.#timer);
    for (const [job, { task }] of this.#waiting) {
      const [thinker] = this.#inState("idle");
      if (!thinker) break;
      clearTimeout(thinker.timer);
      Object.assign(thinker, { state: "busy", job });
      thinker.worker.postMessage({ task });
      this.#waiting.delete(job);
    }
    const [next] = this.#waiting.values();
    if (this.#thinkers.size === 0) this.#start();
    else if (next && this.#thinkers.size < MOST_THINKERS && this.#inState("starting").length === 0) {
      const patience = next.since + PATIENCE - performance.now();
      if (patience > 0) this.#timer = setTimeout(() => this.dispatch(), patience);
      else this.#start();
    }
  }

  /** @param {Thinker["state"]} state */
  #inState(state) {
    return [...this.#thinkers].filter((thinker) => thinker.state === state);
  }

  #start() {
    const worker = new Worker(new URL("thinker.js", import.meta.url), { name: "thinker" });
    /** @type {Thinker} */
    const thinker = { worker, state: "starting", job: -1, timer: 0 };
    this.#thinkers.add(thinker);
    worker.onerror = () => this.#failed(thinker);
    worker.onmessage = ({ data }) => {
      if ("idle" in data) this.#idle(thinker, data.idle);
      else if ("offline" in data) this.#offline();
      else if ("failed" in data) this.#failed(thinker, data.failed);
      else if (thinker.state === "busy") this.#deliver(thinker.job, data.result);
    };
  }

  /**
   * @param {Thinker} thinker
   * @param {number} bytes
   */
  #idle(thinker, bytes) {
    if (bytes > LARGEST_KEPT) return this.#end(thinker);
    // Time spent waiting for the first thinker to start is no reason to start a second.
    if (thinker.state === "starting") for (const task of this.#waiting.values()) task.since = performance.now();
    clearTimeout(thinker.timer);
    thinker.state = "idle";
    thinker.timer = setTimeout(() => this.#thinkers.size > 1 && this.#end(thinker), SPARE_LIFETIME);
    this.dispatch();
  }

  /**
   * @param {Thinker} thinker
   * @param {string} cause
   */
  #failed(thinker, cause = "a thinker could not be started") {
    console.error(cause);
    if (thinker.state === "busy") this.#deliver(thinker.job, undefined);
    if (thinker.state !== "starting") return this.#end(thinker);
    if (this.#waiting.size > 0) this.#offline();
    thinker.timer = setTimeout(() => this.#end(thinker), RETRY_AFTER);
  }

  /** @param {Thinker} thinker */
  #end(thinker) {
    clearTimeout(thinker.timer);
    Object.assign(thinker.worker, { onmessage: null, onerror: null }).terminate();
    this.#thinkers.delete(thinker);
    this.dispatch();
  }
}
