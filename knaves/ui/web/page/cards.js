// Cards as things to see and tap, and cards named inside a sentence.

/** @import { Tile } from "./scene.js" */

import { classes, html, svg } from "./dom.js";
import { cardFace, pip } from "./faces.js";
import { rankOfText, t, tc } from "./texts.js";

/** @type {Record<string, string>} */
const SUIT_OF_SYMBOL = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };
const CARD_TEXT = /((?:\b(?:10|[2-9A-Z]))?[♠♥♦♣])/;

/** @param {string} suit */
function suitName(suit) {
  return { S: t("spades"), H: t("hearts"), D: t("diamonds"), C: t("clubs") }[suit] ?? "";
}

/** @param {string} card */
export function cardName([rank, suit]) {
  const names = { T: "10", J: tc("rank", "jack"), Q: tc("rank", "queen"), K: tc("rank", "king"), A: tc("rank", "ace") };
  return t("{rank} of {suit}", {
    rank: /** @type {Record<string, string>} */ (names)[rank] ?? rank,
    suit: suitName(suit),
  });
}

/**
 * A card that lies face up and does nothing.
 * @param {string} card
 * @param {import("./dom.js").Attributes} more
 */
export function plainTile(card, more = {}) {
  const attributes = { class: "tile", role: "img", "aria-label": cardName(card), "data-id": card, "data-card": card };
  return html("div", { ...attributes, ...more }, cardFace(card));
}

/**
 * A card with its note. It is a button if it has a command.
 * @param {Tile} tile
 * @param {import("./dom.js").Attributes} more
 * @param {string} noteClass
 */
export function tileElement(tile, more = {}, noteClass = "") {
  const { card, marked, selected, focused, playable } = tile;
  const states = [tile.note, marked && t("marked"), !playable && t("cannot be played")];
  const label = [card ? cardName(card) : t("face-down card"), ...states].filter(Boolean).join(", ");
  const role = tile.command
    ? {
        type: "button",
        "data-run": tile.command,
        "data-commit": tile.named,
        "aria-pressed": String(selected),
        "aria-keyshortcuts": tile.key || null,
      }
    : { role: "img" };
  return html(
    tile.command ? "button" : "div",
    {
      class: classes({ tile: true, marked, selected, focused, refused: !playable }),
      "data-id": card,
      "data-card": card,
      "aria-label": label,
      ...role,
      ...more,
    },
    cardFace(card),
    tile.key && html("kbd", { "aria-hidden": true }, tile.key),
    tile.note && html("bdi", { class: `note ${noteClass}`, "data-fit": true }, tile.note),
  );
}

/** @param {string} written Such as `10♥`, or a suit alone. */
function nameOf(written) {
  const [rank, suit] = [written.slice(0, -1), SUIT_OF_SYMBOL[written.slice(-1)]];
  return rank ? cardName(rankOfText(rank) + suit) : suitName(suit);
}

/** @param {string} text With its cards in words, for a screen reader. */
export function spoken(text) {
  return text.replace(new RegExp(CARD_TEXT, "g"), nameOf);
}

/** @param {string} text With each card in it coloured and named. */
export function prose(text) {
  return text.split(CARD_TEXT).map((part, place) => {
    if (place % 2 === 0) return part;
    const suit = SUIT_OF_SYMBOL[part.slice(-1)];
    const symbol = svg("svg", { viewBox: "-10 -11 20 22" }, pip(suit, 0, 0, 1));
    const attributes = { class: `named suit-${suit}`, role: "img", "aria-label": nameOf(part) };
    return html("span", attributes, part.slice(0, -1), symbol);
  });
}
