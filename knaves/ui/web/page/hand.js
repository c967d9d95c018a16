// The person's cards, in as few rows as leave each a finger's width.

/** @import { Hand } from "./scene.js" */

import { tileElement } from "./cards.js";
import { html } from "./dom.js";
import { t } from "./texts.js";

// In pixels: the width of a card that a finger likes, the least that it needs, and what the hand cannot use.
const [COMFORTABLE, NEEDED, MARGIN] = [32, 24, 42];

/** @param {number} cards */
export function handRows(cards) {
  const rows = (/** @type {number} */ step) => Math.ceil(cards / Math.floor((innerWidth - MARGIN) / step));
  return Math.max(1, Math.min(rows(COMFORTABLE), 2), rows(NEEDED));
}

/** @param {Hand} hand */
export function handElement({ slots }) {
  const tiles = slots.filter((tile) => tile !== null);
  const rows = handRows(tiles.length);
  const across = Math.ceil(tiles.length / rows);
  const cards = tiles.map((tile, place) => {
    const row = Math.floor(place / across);
    const inRow = Math.min(across, tiles.length - row * across);
    const spot = { "--row": row, "--along": (place % across) - (inRow - 1) / 2 };
    return tileElement(tile, { ...spot, tabindex: tile.command && (tile.focused ? 0 : -1) });
  });
  const shape = { "--rows": rows, "--across": Math.max(2, across) };
  return html("section", { class: "hand", "data-id": "hand", "aria-label": t("Your hand"), ...shape }, cards);
}
