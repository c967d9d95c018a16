// Dragging a card out of the hand and on to the table plays it.

import { all } from "./dom.js";

// In pixels: a press that moves less than the first is a tap, and a drag shorter than the second was meant as one.
const [TAP_SLOP, SHORTEST_DRAG] = [10, 24];
// In milliseconds: how long a dropped card waits for the frame that plays it.
const PATIENCE = 700;

export class Drag {
  /** @type {{tile: HTMLElement, pointer: number, x: number, y: number} | null} */
  #press = null;
  /** @type {Animation[]} */
  #held = [];
  #timer = 0;
  /** Whether the last press became a drag, so that the click after it means nothing. */
  happened = false;

  /** @param {{drop: (tile: HTMLElement) => void, tap: (tile: HTMLElement, event: PointerEvent) => void}} listener */
  constructor(listener) {
    addEventListener("pointerdown", (event) => {
      const tile = event.target instanceof Element ? event.target.closest(".hand button") : null;
      if (!event.isPrimary || event.button !== 0) return;
      this.#letGo();
      this.happened = false;
      this.#press =
        tile instanceof HTMLElement ? { tile, pointer: event.pointerId, x: event.clientX, y: event.clientY } : null;
    });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointercancel", () => {
      this.#press = null;
      this.#letGo();
    });
    addEventListener("pointerup", (event) => {
      const press = this.#press;
      if (press?.pointer !== event.pointerId) return;
      this.#press = null;
      if (!this.happened || !press.tile.isConnected) return this.#letGo();
      const isShort = Math.hypot(event.clientX - press.x, event.clientY - press.y) < SHORTEST_DRAG;
      if (isShort || event.clientY >= all(".hand")[0].getBoundingClientRect().top) {
        this.#letGo();
        if (isShort) listener.tap(press.tile, event);
        return;
      }
      this.#timer = setTimeout(() => this.#letGo(), PATIENCE);
      listener.drop(press.tile);
    });
  }

  /** Call after each frame. A card that was dropped and is still in the hand goes back to its place. */
  settle() {
    if (!this.#press) this.#letGo();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    const [x, y] = [event.clientX - press.x, event.clientY - press.y];
    this.happened ||= Math.hypot(x, y) > TAP_SLOP;
    if (!this.happened) return;
    this.#letGo();
    // A new frame rewrites an element's style, but leaves its animations alone.
    const hold = /** @type {const} */ ({ fill: "forwards", id: "drag" });
    const face = all(".card", press.tile)[0];
    this.#held = [
      face.animate({ transform: `translate(${x}px, ${y}px) rotate(${x / 30}deg) scale(1.08)` }, hold),
      press.tile.animate({ zIndex: 9 }, hold),
    ];
  }

  #letGo() {
    clearTimeout(this.#timer);
    for (const animation of this.#held.splice(0)) animation.cancel();
  }
}
