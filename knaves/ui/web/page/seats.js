// A player's panel: their portrait and name, their score, and the things that lie in front of them.

/** @import { Button, Lives, SeatPanel, Tabletop, Tally } from "./scene.js" */

import { cardName, plainTile, prose, tileElement } from "./cards.js";
import { classes, html } from "./dom.js";
import { cardFace, portrait } from "./faces.js";
import { icon } from "./icons.js";
import { buttonElement } from "./parts.js";
import { t, tc, tn } from "./texts.js";

const MOST_BACKS = 5;
const MOST_LIVES_DRAWN = 12;

/** @param {number} value */
function figure(value) {
  return String(value).replace("-", "−");
}

/**
 * Something drawn, with the words that a screen reader and a tooltip give for it.
 * @param {string} kind
 * @param {string} words
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} parts
 */
function thing(kind, words, ...parts) {
  return html("span", { class: kind, role: "img", "aria-label": words, title: words, "data-id": kind }, ...parts);
}

/** @param {Lives} lives */
function livesElement({ lost, limit, tone }) {
  const left = Math.max(0, limit - lost);
  const beads = Math.min(limit, MOST_LIVES_DRAWN);
  const lit = Math.ceil((left * beads) / limit);
  const marks = Array.from({ length: beads }, (_, bead) => html("i", { class: bead >= lit && "lost" }));
  const words = t("Lives left: {left} of {limit}", { left, limit });
  return thing(
    `lives ${tone}`,
    words,
    html("span", { class: "beads" }, marks),
    html("b", { class: "score" }, String(left)),
  );
}

/** @param {Tally} tally */
function tallyElements({ tricks, taken, points, games }) {
  const signed = points !== null && (points !== 0 || !!tricks) && `${points > 0 ? "+" : ""}${figure(points)}`;
  return [
    tricks !== null &&
      thing(
        classes({ tricks: true, none: tricks === 0 }),
        tn("{count} trick", "{count} tricks", tricks),
        String(tricks),
      ),
    taken.length > 0 &&
      thing("taken", t("Taken: {cards}", { cards: taken.map(cardName).join(", ") }), taken.map(cardFace)),
    !!games && thing("games", tn("{count} game won", "{count} games won", games), "★".repeat(games)),
    signed &&
      thing(classes({ points: true, bad: (points ?? 0) < 0 }), t("This deal: {points}", { points: signed }), signed),
  ];
}

/** @param {number} count */
function hiddenHand(count) {
  const drawn = Math.min(count, MOST_BACKS);
  const backs = Array.from({ length: drawn }, (_, back) =>
    html("i", { "--turn": back - (drawn - 1) / 2 }, cardFace(null)),
  );
  return thing(
    "backs",
    tn("{count} card in hand", "{count} cards in hand", count),
    backs,
    html("b", {}, String(count)),
  );
}

/** @param {SeatPanel} seat */
function faceUp({ cards, shown }) {
  const held = (cards ?? []).filter((card) => !shown.some((tile) => tile.card === card));
  const tiles = [...held.map((card) => plainTile(card)), ...shown.map((tile) => tileElement(tile))];
  const across = tiles.length > 6 ? Math.max(7, Math.ceil(tiles.length / 2)) : Math.max(4, tiles.length);
  return tiles.length > 0 && html("div", { class: "open", "data-id": "open", "--across": across }, tiles);
}

/** @param {SeatPanel} seat */
function badgeElements({ badges, badge_labels }) {
  return badges.map((badge, place) =>
    badge === "dealer"
      ? thing("dealer", badge_labels[place], tc("the dealer's chip", "D"))
      : html("span", { class: "badge", "data-badge": badge }, badge_labels[place]),
  );
}

/**
 * @param {Tabletop} table
 * @param {number} place
 * @param {Button | undefined} button One that belongs to this seat, and covers its panel.
 */
export function seatElement({ seats, staging, hand }, place, button) {
  const [seat, tally] = [seats[place], staging.tallies.at(place)];
  const facts = seat.facts
    .filter((fact) => !staging.pictured.includes(fact.id))
    .map(({ id, label, value }) =>
      html(
        "span",
        { class: "fact" },
        html("span", { class: id === "signal" && "unseen" }, label, " "),
        html("b", {}, prose(value)),
      ),
    );
  const total = tally?.total ?? null;
  const plate = html(
    "div",
    { class: "plate" },
    html("div", { class: "who" }, seat.hidden > 0 && hiddenHand(seat.hidden), portrait(place)),
    html("h2", { "data-fit": true }, html("bdi", {}, seat.name), seat.detail && html("small", {}, " ", seat.detail)),
    total !== null && thing("total score", t("Total: {points}", { points: figure(total) }), figure(total)),
    html(
      "div",
      { class: "things", "data-fit": true },
      seat.lives && livesElement(seat.lives),
      tally && tallyElements(tally),
      !seat.lives && facts,
    ),
    html(
      "div",
      { class: "badges" },
      badgeElements(seat),
      tally?.knocked && thing("knocked", t("knocked last"), icon("knock")),
      seat.lives && facts,
    ),
    seat.to_move && html("span", { class: "unseen" }, t("to move")),
    button && buttonElement(button, "on-panel", true),
  );
  const inHand = place === 0 && hand.slots.length > 0;
  const attributes = {
    class: classes({ seat: true, moving: seat.to_move, idle: seat.idle }),
    "data-id": place,
    "data-seat": place,
  };
  return html(
    "div",
    { ...attributes, role: "group", "aria-label": seat.name },
    plate,
    faceUp(inHand ? { ...seat, cards: null } : seat),
  );
}
