// A worker that does the table's background work, one task at a time: a computer's move, a hint, a review.
//
// It takes {task} and {cancel}. It posts {result} for each of a task's results, {idle} with the size of its memory when
// it can take a task, and {offline} while a file that it needs cannot be downloaded.

import { failures, startRuntime } from "./runtime.js";

const RETRY_AFTER = 2000; // In milliseconds.

/** @type {Untyped} */
let python;
let cancelled = false;

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Starts the task again after a failed download. It then gives the same results, so the first `sent` are skipped.
 * @param {Uint8Array} task
 * @param {number} sent
 * @returns {Promise<void>}
 */
async function perform(task, sent = 0) {
  const before = failures.downloads;
  const results = python.pyimport("knaves.ui.worker.tasks").perform(task);
  let count = 0;
  for (const pickled of results) {
    const result = pickled.toJs();
    pickled.destroy();
    if (failures.downloads > before) break;
    if (++count > sent) postMessage({ result });
    await pause(0); // Lets a cancellation arrive.
    if (cancelled) break;
  }
  results.destroy();
  if (failures.downloads === before || cancelled) return;
  postMessage({ offline: true });
  await pause(RETRY_AFTER);
  return perform(task, Math.max(sent, count));
}

function offer() {
  postMessage({ idle: python._module.HEAPU8.length });
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ failed: String(error) });
}

addEventListener("message", ({ data }) => {
  cancelled = "cancel" in data;
  if (!cancelled) perform(data.task).then(offer, fail);
});

startRuntime(() => {})
  .then((started) => {
    python = started;
    python.pyimport("knaves.players");
    offer();
  })
  .catch(fail);
