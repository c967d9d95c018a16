// A scene shows a won trick until the next card is led. The page sweeps it to its winner after a moment, and then
// keeps it in a corner while the next trick is played.

/** @import { Cards, Layer } from "./scene.js" */

// In milliseconds.
const LOOK = 1200;

export class Sweeper {
  /** @type {Cards | null} The last trick that was swept away. */
  previous = null;
  /** @type {Cards | null} A won trick that still lies on the table. */
  #lying = null;
  #deal = "";
  #timer = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {Layer} layer */
  follow({ screen, scene: { body } }) {
    const table = body.type === "Tabletop" ? body : null;
    const deal = `${screen} ${table?.staging.deal}`;
    const won = table?.staging.gathered ? table.centre : null;
    const isKnown = [this.#lying, this.previous].some(
      (trick) => JSON.stringify(trick?.tiles) === JSON.stringify(won?.tiles),
    );
    if (won && isKnown && deal === this.#deal) return;
    clearTimeout(this.#timer);
    this.previous = this.#lying ?? this.previous;
    const inPlay = table ? [...table.hand.slots, ...table.centre.tiles].map((tile) => tile?.card) : [];
    const isTakenBack = this.previous?.tiles.some((tile) => tile && inPlay.includes(tile.card));
    if (deal !== this.#deal || isTakenBack) this.previous = null;
    [this.#deal, this.#lying] = [deal, won];
    if (won) this.#timer = setTimeout(() => this.#sweep(), LOOK);
  }

  #sweep() {
    [this.previous, this.#lying] = [this.#lying, null];
    this.#redraw();
  }
}
