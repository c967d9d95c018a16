// Saving and opening files through the browser: the Download and Upload blocks.

/** @import { Download, Frame, Upload } from "./scene.js" */

import { html } from "./dom.js";

// One byte past the largest file that is read, so that a larger one is refused by name without being sent whole.
const MOST_BYTES_SENT = 32 * 2 ** 20 + 1;
// In milliseconds. A browser may ask where to save a file before it reads it.
const TIME_TO_SAVE = 600_000;

/** @param {Download | Upload} block */
export function fileElement(block) {
  const role = block.type === "Download" ? "data-download" : "data-upload";
  return html("p", {}, html("button", { type: "button", class: "button answer", [role]: true }, block.text));
}

/**
 * Makes the buttons of `fileElement` work. A browser saves or picks a file only straight after a click.
 * @param {() => Frame | null} shown
 * @param {(question: number, message: {run: string, text: string}) => void} send
 */
export function watchFiles(shown, send) {
  /** @param {string} type */
  function shownBlock(type) {
    const body = shown()?.layers.at(-1)?.scene.body;
    return body?.type === "Page" ? body.blocks.find((block) => block.type === type) : undefined;
  }

  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  document.body.append(picker);
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    const text = file && `${file.name}/${await inBase64(file.slice(0, MOST_BYTES_SENT))}`;
    const [frame, block] = [shown(), shownBlock("Upload")];
    picker.value = "";
    if (text && frame && block?.type === "Upload" && block.submit) send(frame.question, { run: block.submit, text });
  });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest("[data-upload]")) picker.click();
    const block = target.closest("[data-download]") && shownBlock("Download");
    if (block?.type === "Download") save(block);
  });
}

/** @param {Download} download */
function save({ name, content }) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE);
}

/**
 * @param {Blob} bytes
 * @returns {Promise<string>}
 */
function inBase64(bytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(bytes);
  });
}
