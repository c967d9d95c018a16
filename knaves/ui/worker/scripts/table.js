// The worker that runs the screens and the table. It never thinks for long: thinkers.js has workers for that.
//
// It takes {message} from the person and {job, result} from a thinker. It posts {progress} and {ready} as it starts,
// {job, task} and {cancel} for the thinkers, {frames} to show, and {failed} if it cannot go on.

import { ROOT, startRuntime } from "./runtime.js";
import { Store } from "./store.js";

const HOME = "/home/knaves";
const RETRY_AFTER = 2000; // In milliseconds, while something could not be stored.

/** @type {Untyped} A `BrowserTable` of knaves/ui/worker/table.py. */
let table;
/** @type {Store} */
let store;
/** @type {(() => void)[]} */
const inbox = [];
let [due, running, timer] = [false, true, 0];

addEventListener("message", ({ data }) => {
  inbox.push(() => ("message" in data ? table.receive(data.message) : table.deliver(data.job, data.result)));
  wake();
});

function wake() {
  due = true;
  if (!running) run();
}

/** A frame is posted only once all that led to it has been stored, or could not be. */
async function run() {
  running = true;
  while (due) {
    /** @type {{delay?: number, frames: string[]} | undefined} */
    let tick;
    let trouble;
    const { changed, failure } = await store.transact(() => {
      try {
        for (const handle of inbox.splice(0)) handle();
        due = false;
        tick = JSON.parse(table.tick());
      } catch (error) {
        trouble = error;
      }
    });
    if (!tick) return fail("running", trouble);
    postMessage({ frames: tick.frames, changed, failure });
    clearTimeout(timer);
    const delay = Math.min(1000 * (tick.delay ?? Number.POSITIVE_INFINITY), failure ? RETRY_AFTER : 2 ** 30);
    if (delay === 0) due = true;
    else timer = setTimeout(wake, delay);
  }
  running = false;
}

/**
 * @param {"loading" | "running"} failed
 * @param {unknown} error
 */
function fail(failed, error) {
  postMessage({ failed, error: String(error) });
}

async function start() {
  const python = await startRuntime((progress) => postMessage({ progress }));
  const tellPage = (/** @type {Untyped} */ message) =>
    postMessage(message.toJs({ dict_converter: Object.fromEntries }));
  const { BrowserTable } = python.pyimport("knaves.ui.worker.table");
  store = new Store(python.FS, HOME, (replaceFolder) => table.keep_own_changes(replaceFolder));
  let trouble;
  await store.transact(() => {
    try {
      table = BrowserTable(HOME, ROOT.href, navigator.languages.join(), tellPage, wake);
    } catch (error) {
      trouble = error;
    }
  });
  if (!table) return fail("running", trouble);
  postMessage({ ready: true });
  running = false;
}

start().catch((error) => fail("loading", error));
