// The middle of the table: the trick with each card by its player, or the stock and the pile, and the props.

/** @import { Cards, SeatPanel, Staging, Tabletop, Tile } from "./scene.js" */

import { cardName, prose, tileElement } from "./cards.js";
import { classes, html } from "./dom.js";
import { cardFace } from "./faces.js";
import { t } from "./texts.js";

// For each number of seats, how many rivals sit at either side. The others sit opposite.
export const AT_EACH_SIDE = [0, 0, 0, 0, 1, 1, 1, 2, 2];
const MOST_COINS = 6;

/**
 * The place of the seat that played a card of the centre, or -1.
 * @param {Tile} tile
 * @param {SeatPanel[]} seats
 */
export function ownerOf(tile, seats) {
  if (!tile.card) return -1;
  const played = seats.findIndex((seat) => seat.played === tile.card);
  return played >= 0 ? played : seats.findIndex((seat) => !seat.played && seat.name === tile.note);
}

/**
 * Where a seat's card lies, from -1 to 1 either way: in a tall space, and in a wide one with room for two rows only.
 * @param {number} place
 * @param {number} seats
 */
function spot(place, seats) {
  const side = AT_EACH_SIDE[seats];
  const opposite = seats - 1 - 2 * side;
  if (place === 0) return { "--x": 0, "--y": 1, "--wide-x": 0, "--wide-y": 1 };
  if (place > side && place <= side + opposite) {
    const along = place - side - (opposite + 1) / 2;
    const x = seats === 3 ? 2 * along : along;
    return { "--x": x, "--y": -1, "--wide-x": along / 2, "--wide-y": -1 };
  }
  const [x, upper] = place <= side ? [-1, place === 2] : [1, place === seats - 2];
  return {
    "--x": x,
    "--y": side === 2 && !upper ? 1 : 0,
    "--wide-x": x,
    "--wide-y": side === 1 ? 0 : upper ? -0.8 : 1,
  };
}

/** @param {string} card A slight turn that is the same whenever this card is drawn. */
function tilt(card) {
  return `${((7 * card.charCodeAt(0) + 3 * card.charCodeAt(1)) % 9) - 4}deg`;
}

/** @param {Staging} staging */
function turnedUp({ turned_up, trump }) {
  if (!turned_up) return null;
  const label = t("Turned up: {card}", { card: cardName(turned_up) });
  return html(
    "div",
    { class: "turned-up", "data-id": "turned-up" },
    html("div", { class: "tile", role: "img", "aria-label": label }, cardFace(turned_up)),
    html("p", { "data-fit": true }, prose(trump)),
  );
}

/** @param {Staging} staging */
function stakeElement({ stake }) {
  if (stake === null) return null;
  const coins = Array.from({ length: Math.min(stake, MOST_COINS) }, (_, coin) => html("i", { "--coin": coin }));
  coins.at(-1)?.append(String(stake));
  return html(
    "div",
    { class: "stake", "data-id": "stake", role: "img", "aria-label": t("Stake: {stake}", { stake }) },
    html("span", { class: "coins" }, coins),
    html("p", { "data-fit": true }, t("Stake")),
  );
}

/** @param {Cards} trick */
function previousElement({ tiles }) {
  const cards = tiles.map((tile) => tile && tileElement({ ...tile, note: "" }, { "data-card": null }));
  const attributes = { class: "previous", "data-id": "previous", role: "group", "aria-label": t("The trick before") };
  return html(
    "div",
    attributes,
    html("div", {}, cards),
    html("p", { "data-fit": true, "aria-hidden": true }, t("Last trick")),
  );
}

/**
 * @param {Tabletop} table
 * @param {Cards | null} previous The last trick that was swept away. It may still be the scene's centre.
 */
export function centreElements({ centre, seats, staging }, previous) {
  const isSwept = staging.gathered && JSON.stringify(previous?.tiles) === JSON.stringify(centre.tiles);
  const tiles = isSwept ? [] : centre.tiles.filter((tile) => tile !== null);
  const played = tiles.flatMap((tile) => {
    const owner = ownerOf(tile, seats);
    if (owner < 0 || !tile.card) return [];
    const place = { "data-owner": owner, "--tilt": tilt(tile.card), ...spot(owner, seats.length) };
    return [tileElement(tile, place, `colour-${owner}`)];
  });
  const loose = tiles.filter((tile) => ownerOf(tile, seats) < 0).map((tile) => tileElement(tile));
  const under = staging.pile.map((card) =>
    html("i", { class: "under", "--tilt": tilt(card), "data-id": card }, cardFace(card)),
  );
  loose.at(-1)?.prepend(...under);
  return [
    html(
      "section",
      {
        class: classes({ centre: true, "has-loose": loose.length }),
        "data-id": "centre",
        "aria-label": t("On the table"),
      },
      turnedUp(staging),
      stakeElement(staging),
      html("div", { class: "trick", "data-id": "trick" }, played),
      html("div", { class: "loose", "data-id": "loose", "--count": loose.length }, loose),
      previous && seats.length <= 3 && previousElement(previous),
    ),
    html(
      "p",
      { class: "caption", "data-id": "caption", "data-fit": true },
      centre.heading && html("span", {}, prose(centre.heading)),
      " ",
      centre.caption && html("b", {}, prose(centre.caption)),
    ),
  ];
}
