// The table: seats round the felt, the trick between them, and the person's hand in front.

/** @import { Cards, Hand, Lives, Scene, SeatPanel, Tabletop, Tile } from "./scene.js" */

import { cardFace, cardName, prose, tileElement } from "./cards.js";
import { classes, html } from "./dom.js";
import { blockElement } from "./pages.js";
import { buttonElements, factList, message, question } from "./parts.js";

// For each number of rivals, how many sit at either side. The others sit opposite.
const AT_EACH_SIDE = [0, 0, 1, 1, 1, 2, 2, 2];
const MOST_BACKS = 8;
const MOST_LIVES_DRAWN = 12;
// In pixels: the least of a card that a finger needs, and what the hand cannot use of the window's width.
const [FINGER, HAND_MARGIN] = [34, 44];
// The keys that move through a hand. With a pointer, one takes the card itself.
const CURSOR_KEYS = ["Left", "Right", "Enter"];

/** @param {Lives} lives */
function livesElement({ lost, limit, tone }) {
  const marks = Array.from({ length: limit <= MOST_LIVES_DRAWN ? limit : 0 }, (_, life) =>
    html("i", { class: life >= limit - lost && "lost" }),
  );
  return html("p", { class: `lives ${tone}` }, html("span", {}, marks), `Lost ${lost}/${limit}`);
}

/** @param {string[]} cards */
function openHand(cards) {
  const faces = cards.map((card) =>
    html(
      "div",
      { class: "tile", role: "img", "aria-label": cardName(card), "data-id": card, "data-card": card },
      cardFace(card),
    ),
  );
  return html("div", { class: "open", "data-id": "open" }, faces);
}

/** @param {number} count */
function hiddenHand(count) {
  const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () => cardFace(null));
  return html(
    "div",
    { class: "backs", role: "img", "aria-label": `${count} in hand` },
    backs,
    html("b", {}, String(count)),
  );
}

/**
 * @param {SeatPanel} seat
 * @param {number} place
 */
function seatElement(seat, place) {
  return html(
    "section",
    {
      class: classes({ seat: true, moving: seat.to_move, idle: seat.idle }),
      "data-id": place,
      "data-seat": place,
      "aria-label": seat.name,
    },
    html(
      "header",
      {},
      html("h2", {}, html("bdi", {}, seat.name)),
      seat.detail && html("small", {}, seat.detail),
      seat.badges.map((badge) => html("span", { class: "badge", "data-badge": badge }, badge)),
      seat.to_move && html("span", { class: "unseen" }, "to move"),
    ),
    seat.lives && livesElement(seat.lives),
    factList(seat.facts),
    seat.hidden > 0 && hiddenHand(seat.hidden),
    seat.cards && openHand(seat.cards),
    seat.shown.length > 0 &&
      html(
        "div",
        { class: "open shown", "data-id": "shown" },
        seat.shown.map((tile) => tileElement(tile)),
      ),
  );
}

/**
 * The place of the seat that played a card of the centre, or -1.
 * @param {Tile} tile
 * @param {SeatPanel[]} seats
 */
export function ownerOf(tile, seats) {
  return tile.card
    ? seats.findIndex((seat) => (seat.played ? seat.played === tile.card : seat.name === tile.note))
    : -1;
}

/**
 * Where a seat's card lies, from -1 to 1 either way. Many cards take the cells of a three-by-three grid, to lie apart.
 * @param {number} place
 * @param {number} seats
 */
function spot(place, seats) {
  const angle = (2 * Math.PI * place) / seats;
  return [-Math.sin(angle), Math.cos(angle)].map((along) => (seats > 3 ? Math.round(1.3 * along) : along.toFixed(3)));
}

/** @param {Tabletop} table */
function centreElement({ centre, seats }) {
  const tiles = centre.tiles.filter((tile) => tile !== null);
  const played = tiles.flatMap((tile) => {
    const owner = ownerOf(tile, seats);
    const [x, y] = spot(owner, seats.length);
    const place = { "data-owner": owner, "--x": x, "--y": y };
    return owner < 0 ? [] : [tileElement(tile, place)];
  });
  const others = tiles.filter((tile) => ownerOf(tile, seats) < 0).map((tile) => tileElement(tile));
  return html(
    "section",
    { class: "centre", "aria-label": "On the table" },
    html("h2", {}, prose(centre.heading)),
    html("div", { class: "trick" }, played, html("div", { class: "tiles", "data-id": "others" }, others)),
    html("p", { class: `caption ${centre.tone}` }, prose(centre.caption)),
  );
}

/** @param {Cards} trick */
function previousElement(trick) {
  const tiles = trick.tiles.map((tile) => tile && tileElement(tile, { "data-card": null }));
  return html(
    "section",
    { class: "previous", "data-id": "previous", "aria-label": "The trick before" },
    html("div", { class: "open" }, tiles),
    html("p", {}, prose(trick.caption)),
  );
}

/**
 * @param {Tabletop} table
 * @param {Cards | null} previous
 */
function feltElement(table, previous) {
  const [own, ...rivals] = table.seats.map((seat, place) =>
    seatElement(place === 0 && table.hand.slots.length > 0 ? { ...seat, cards: null } : seat, place),
  );
  const side = AT_EACH_SIDE[rivals.length];
  return html(
    "div",
    { class: classes({ felt: true, crowded: rivals.length > 2 }), "data-id": "felt", "data-seats": table.seats.length },
    html("div", { class: "left" }, rivals.slice(0, side)),
    html("div", { class: "opposite" }, rivals.slice(side, rivals.length - side)),
    html("div", { class: "right" }, rivals.slice(rivals.length - side)),
    centreElement(table),
    html("div", { class: "own" }, own),
    previous && previousElement(previous),
  );
}

/**
 * In as few rows as leave each card a finger's width. A card stays in its row for the whole deal.
 * @param {Hand} hand
 */
function handElement({ slots }) {
  const rows = Math.ceil(slots.length / Math.floor((Math.min(innerWidth, 900) - HAND_MARGIN) / FINGER));
  const width = Math.ceil(slots.length / rows);
  const fans = Array.from({ length: rows }, (_, row) => {
    const tiles = slots.slice(row * width, (row + 1) * width).filter((tile) => tile !== null);
    return html(
      "div",
      { class: "fan" },
      tiles.map((tile) => tileElement(tile, { tabindex: tile.command && (tile.focused ? 0 : -1) })),
    );
  });
  return html("section", { class: "hand", "data-id": "hand", "aria-label": "Your hand" }, fans);
}

/** @param {Scene} scene */
function barElement(scene) {
  const hasTools = scene.tools.some((tool) => !tool.hidden);
  return html(
    "header",
    { class: "bar" },
    html("h1", { tabindex: -1 }, prose(scene.title)),
    factList(scene.facts),
    hasTools && html("button", { type: "button", class: "button more", popovertarget: "tools" }, "Menu"),
  );
}

/**
 * @param {number} screen
 * @param {Scene} scene
 * @param {Tabletop} table
 * @param {Cards | null} previous The trick before, if it has just been cleared away.
 */
export function tableElement(screen, scene, table, previous) {
  const onPlay = table.hand.slots.some((tile) => tile?.offered);
  const forHand = table.hand.buttons.filter(
    (button) => (onPlay || button.enabled) && !CURSOR_KEYS.includes(button.key),
  );
  const log = table.log.map((line, place) => html("li", { "data-id": table.log_start + place }, prose(line)));
  return html(
    "div",
    { class: classes({ table: true, asking: scene.question }), "data-id": screen },
    barElement(scene),
    html(
      "div",
      { class: "play", "data-id": "play" },
      feltElement(table, previous),
      table.notes.length > 0 && html("section", { class: "notes", "data-id": "notes" }, table.notes.map(blockElement)),
      html(
        "div",
        { class: "front", "data-id": "front" },
        html(
          "section",
          { class: "prompt", "data-id": "prompt" },
          message(scene),
          question(scene),
          html("div", { class: "buttons" }, buttonElements(forHand, "answer"), buttonElements(scene.answers, "answer")),
        ),
        handElement(table.hand),
      ),
    ),
    html(
      "aside",
      { id: "tools", popover: "auto" },
      html("nav", { class: "buttons", "aria-label": "Tools" }, buttonElements(scene.tools, "tool")),
      log.length > 0 &&
        html("section", { class: "log", tabindex: 0, "aria-label": "What has happened" }, html("ol", {}, log)),
    ),
  );
}
