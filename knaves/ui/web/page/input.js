// Turns clicks, touches and keys into orders.

/** @import { Frame, Scene } from "./scene.js" */
/** @typedef {{run?: string, key?: string, text?: string}} ClientMessage */

import { all } from "./dom.js";

// In milliseconds: the same press again within this time is a slip, if by then it would answer something else.
const REPEAT = 500;
// How far, in pixels, the two halves of a double tap may lie apart.
const SAME_SPOT = 24;

/** @param {KeyboardEvent} event The key as scenes name it. */
function keyOf({ key, ctrlKey, metaKey, altKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key.replace("Arrow", "");
  // AltGr, which some layouts need for plain signs, comes as both Ctrl and Alt.
  return metaKey || ctrlKey !== altKey ? `${altKey ? "Alt" : "Ctrl"}+${name}` : name;
}

/** @param {Scene} scene */
function keysOf({ answers, tools, body }) {
  const table = body.type === "Tabletop";
  const buttons = [...answers, ...tools, ...(table ? body.hand.buttons : [])];
  const others = table
    ? [...body.hand.slots, ...body.centre.tiles, ...body.seats.flatMap((seat) => seat.shown)]
    : body.blocks.filter((block) => block.type === "Row");
  return [...buttons.flatMap((button) => [button.key, ...button.also]), ...others.map((other) => other?.key)];
}

export class Input {
  /** @type {Frame | null} */
  frame = null;
  #send;
  #held = "";
  #last = { key: "", x: Number.NaN, y: Number.NaN, question: -1, at: 0 };

  /** @param {(question: number, order: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("click", (event) => this.#click(event));
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("keyup", () => {
      setTimeout(() => {
        this.#held = "";
      });
    });
    addEventListener("submit", (event) => this.#submit(event));
    // A clicked button takes no focus, or Space would press it again instead of answering the question.
    addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest(".table button")) event.preventDefault();
    });
  }

  /**
   * @param {ClientMessage} order
   * @param {{key?: string, x?: number, y?: number}} press
   * @param {boolean} repeatable Meant to be pressed quickly, as Undo and the arrows are.
   */
  #give(order, { key = "", x = Number.NaN, y = Number.NaN }, repeatable) {
    if (!this.frame) return;
    const [last, question, at] = [this.#last, this.frame.question, performance.now()];
    const again = at - last.at < REPEAT && (key ? key === last.key : Math.hypot(x - last.x, y - last.y) < SAME_SPOT);
    if (again && question !== last.question && !repeatable) return;
    this.#last = { key, x, y, at, question };
    this.#send(question, order);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button?.dataset.copy) return copy(button);
    if (!button?.dataset.run) return;
    // A click without a count is a key's or a screen reader's.
    const press = event.detail ? { x: event.clientX, y: event.clientY } : { key: this.#held };
    this.#give({ run: button.dataset.run }, press, button.matches(".table .tool, [aria-keyshortcuts^=Arrow]"));
    for (const menu of all("aside:popover-open")) menu.hidePopover();
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const field = event.target.querySelector("input");
    this.#give({ run: event.target.dataset.submit, text: field?.value }, { key: "Enter" }, true);
    field?.select();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [key, scene, focused] = [keyOf(event), this.frame?.layers.at(-1)?.scene, document.activeElement];
    this.#held = key;
    if (!scene || key === "Tab" || (key === "Escape" && all("aside:popover-open").length > 0)) return;
    if (focused?.matches("input") && key !== "Escape") return;
    if (focused?.matches("button:not(.hand *)") && (key === "Enter" || key === "Space")) {
      if (event.repeat) event.preventDefault();
      return;
    }
    const rows = all(".row", all("dialog[open]")[0] ?? document);
    const place = focused instanceof HTMLElement ? rows.indexOf(focused) : -1;
    const previous = rows[place]?.dataset.previous;
    if (rows.length > 0 && (key === "Up" || key === "Down")) {
      rows.at((key === "Up" ? Math.max(0, place) - 1 : place + 1) % rows.length)?.focus();
    } else if (previous && (key === "Left" || key === "Right")) {
      this.#give({ run: key === "Left" ? previous : rows[place].dataset.run }, { key }, true);
    } else if (keysOf(scene).includes(key)) {
      const arrow = event.key.startsWith("Arrow");
      const tool = scene.body.type === "Tabletop" && scene.tools.some((button) => button.key === key);
      if (arrow) all(".hand .focused")[0]?.focus();
      if (arrow || !event.repeat) this.#give({ key }, { key }, arrow || tool);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/**
 * Browsers keep the clipboard from pages that came over plain HTTP. There the link is left selected.
 * @param {HTMLElement} button
 */
async function copy(button) {
  const link = button.previousElementSibling;
  if (!link) return;
  getSelection()?.selectAllChildren(link);
  await navigator.clipboard?.writeText(link.textContent ?? "");
  button.textContent = navigator.clipboard ? "Copied" : "Selected: copy it";
}
