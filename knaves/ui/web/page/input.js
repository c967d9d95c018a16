// Turns clicks, touches and keys into messages for the server.

/** @import { Frame, Scene } from "./scene.js" */
/** @typedef {{run?: string, key?: string, text?: string}} ClientMessage */
/** @typedef {{key?: string, x?: number, y?: number}} Press */

import { all } from "./dom.js";
import { Drag } from "./drag.js";
import { passOnLink } from "./links.js";
import { isRepeatable } from "./parts.js";
import { wakeAudio } from "./sounds.js";

// In milliseconds: the same press again within this time is the second half of a double click.
const REPEAT = 500;
// How far, in pixels, the two halves of a double tap may lie apart.
const SAME_SPOT = 24;

const menu = /** @type {HTMLDialogElement} */ (all("#menu")[0]);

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

/** @param {Event} event */
function buttonAt({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}

export class Input {
  /** @type {Frame | null} */
  frame = null;
  #send;
  #openMenu;
  #held = "";
  #last = { key: "", x: Number.NaN, y: Number.NaN, question: -1, at: -REPEAT, what: "" };
  /** @type {string | undefined} What lay under the pointer as it went down, if a pointer has. */
  #aimedAt;

  /**
   * @param {(question: number, message: ClientMessage) => void} send
   * @param {() => void} openMenu
   */
  constructor(send, openMenu) {
    this.#send = send;
    this.#openMenu = openMenu;
    this.drag = new Drag({
      drop: ({ dataset }) => this.#give({ run: dataset.commit ?? dataset.run }),
      tap: (tile, event) => this.#press(tile, { x: event.clientX, y: event.clientY }),
    });
    addEventListener("pointerdown", (event) => {
      this.#aimedAt = buttonAt(event)?.dataset.run ?? "";
      if (event.pointerType === "touch") document.body.classList.remove("keyboard");
    });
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
      if (buttonAt(event)?.closest(".table")) event.preventDefault();
    });
    for (const kind of ["click", "pointerup", "keydown"])
      addEventListener(kind, () => this.frame?.sound && wakeAudio());
  }

  get #scene() {
    return this.frame?.layers.at(-1)?.scene;
  }

  /** @param {ClientMessage} message */
  #give(message) {
    if (this.frame) this.#send(this.frame.question, message);
  }

  /**
   * Notes a press, and tells whether it is the second half of a double one and so must do nothing.
   * @param {Press} press
   * @param {string} what The command, or whatever else the press would do.
   * @param {"once" | "same-question" | "any"} repeats When a quick second press is meant: never, while the question
   *   stays the same (as on a card), or whenever it does the same again (as on an arrow).
   */
  #isSlip({ key = "", x = Number.NaN, y = Number.NaN }, what, repeats) {
    const [last, question, at] = [this.#last, this.frame?.question ?? -1, performance.now()];
    const again = at - last.at < REPEAT && (key ? key === last.key : Math.hypot(x - last.x, y - last.y) < SAME_SPOT);
    const isMeant = repeats === "any" ? what === last.what : repeats === "same-question" && question === last.question;
    if (again && !isMeant) return true;
    this.#last = { key, x, y, at, question, what };
    return false;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // A click without a count is a key's or a screen reader's.
    const press = event.detail ? { x: event.clientX, y: event.clientY } : { key: this.#held };
    const [button, aimedAt] = [buttonAt(event), event.detail ? this.#aimedAt : undefined];
    this.#aimedAt = undefined;
    // The screen has changed while the finger was down, or the finger has dragged a card.
    if (aimedAt !== undefined && (aimedAt !== (button?.dataset.run ?? "") || this.drag.happened)) return;
    if (button) this.#press(button, press);
    else if (event.target instanceof Element) this.#tapBeside(event.target, press);
  }

  /**
   * @param {HTMLElement} button
   * @param {Press} press
   */
  #press(button, press) {
    const { run, commit, link, menu: toggle } = button.dataset;
    if (link) return passOnLink(button);
    if (toggle && !this.#isSlip(press, "menu", "once")) toggle === "open" ? this.#openMenu() : menu.close();
    if (!run) return;
    const playsAtOnce = this.frame?.one_tap && commit && button.matches(".asking .hand *") && !press.key;
    const isCard = button.matches(".tile") && !playsAtOnce;
    const repeats = button.matches("[data-repeat]") ? "any" : isCard || press.key ? "same-question" : "once";
    if (this.#isSlip(press, run, repeats)) return;
    this.#give({ run: playsAtOnce ? commit : run });
    // A switch shows its new state, so the menu stays open for it.
    if (!button.querySelector("small")) menu.close();
  }

  /**
   * A tap outside a dialog closes it, and a tap on the table puts the chosen card back.
   * @param {Element} target
   * @param {Press} press
   */
  #tapBeside(target, press) {
    const putsBack = target.closest(".table") && all(".hand .selected[data-commit]").length > 0;
    if (!(putsBack || target.matches("#menu, #dialog:not(:has(input))")) || this.#isSlip(press, "beside", "once"))
      return;
    if (target === menu) menu.close();
    else this.#give({ key: "Escape" });
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const field = event.target.querySelector("input");
    this.#isSlip({ key: "Enter" }, "submit", "any");
    this.#give({ run: event.target.dataset.submit, text: field?.value });
    field?.select();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [key, scene, focused] = [keyOf(event), this.#scene, document.activeElement];
    this.#held = key;
    if (!scene || (focused?.matches("input") && key !== "Escape")) return;
    document.body.classList.add("keyboard");
    if (key === "Tab" || (menu.open && ["Escape", "Up", "Down"].includes(key))) return;
    if (focused?.matches("button:not(.hand *)") && (key === "Enter" || key === "Space")) {
      if (event.repeat) event.preventDefault();
      return;
    }
    const rows = all(".row, .poster, .play", all("dialog[open]")[0] ?? document);
    const place = focused instanceof HTMLElement ? rows.indexOf(focused) : -1;
    const previous = rows[place]?.dataset.previous;
    if (rows.length > 0 && (key === "Up" || key === "Down")) {
      rows.at((key === "Up" ? Math.max(0, place) - 1 : place + 1) % rows.length)?.focus();
    } else if (previous && (key === "Left" || key === "Right")) {
      this.#give({ run: key === "Left" ? previous : rows[place].dataset.run });
    } else if (keysOf(scene).includes(key)) {
      const arrow = event.key.startsWith("Arrow");
      const steps = arrow || scene.tools.some((tool) => [tool.key, ...tool.also].includes(key) && isRepeatable(tool));
      menu.close();
      if (arrow) all(".hand .focused")[0]?.focus();
      if ((arrow || !event.repeat) && !this.#isSlip({ key }, key, steps ? "any" : "same-question")) this.#give({ key });
    } else {
      return;
    }
    event.preventDefault();
  }
}
