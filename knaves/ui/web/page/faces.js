// The faces and the back of the cards, each on a sheet of 100 by 140. Ranks are strokes, so that no font is needed.

import { figure, head } from "./courts.js";
import { html, svg } from "./dom.js";
import { drawing, oval, repeated } from "./drawings.js";
import { rankText } from "./texts.js";

/** @type {Record<string, string>} Each fills 20 by 20 around the origin. */
const SUITS = {
  S: "M0-10C3-5 9-2 9 2.5a4.3 4.3 0 0 1-8 2.2C1 7 2 9 3.5 10h-7C-2 9-1 7-1 4.7A4.3 4.3 0 0 1-9 2.5C-9-2-3-5 0-10z",
  H: "M0 10C-3 5-9.5 1-9.5-4A4.9 4.9 0 0 1 0-5.5 4.9 4.9 0 0 1 9.5-4C9.5 1 3 5 0 10z",
  D: "M0-10.5Q3.5-4.5 8 0 3.5 4.5 0 10.5-3.5 4.5-8 0-3.5-4.5 0-10.5z",
  C: "M-2.7-1.8A4.6 4.6 0 1 1 2.7-1.8 4.6 4.6 0 1 1 1 4C1 7 2 9 3.5 10h-7C-2 9-1 7-1 4A4.6 4.6 0 1 1-2.7-1.8z",
};

/** @type {Record<string, string>} By what is printed, in English and in Dutch. Each is 20 high, and hangs from the origin. */
const RANKS = {
  2: "M-5.5 5c0-6.7 11-6.7 11 .5 0 5-11 8-11 14.5H6",
  3: "M-5 0H5L-1 7.5C8 7 8 20-.5 20c-2.5 0-4.5-1-5.5-3",
  4: "M3 20V0L-7 14H7",
  5: "M5 0H-4L-5 9c12-5 15 11 4.5 11-2.5 0-4.5-1-5.5-3",
  6: "M3.5 0C-3 1-6 7-6 14c0 8 12 8 12 0S-5 6-6 13",
  7: "M-6 0H6C1.5 6-1 12-1.5 20",
  8: "M0 9c-7 0-7-9 0-9s7 9 0 9c-8 0-8 11 0 11s8-11 0-11",
  9: "M-3.5 20C3 19 6 13 6 6c0-8-12-8-12 0S5 14 6 7",
  10: "M-10 2l3-2v20M4.5 0c-7 0-7 20 0 20s7-20 0-20",
  J: "M-1 0h7M4 0v14c0 8-10 8-10 1",
  Q: "M0 0c-9.3 0-9.3 19 0 19s9.3-19 0-19M1 14l6.5 7.5",
  K: "M-5.5 0v20M6 0L-5.5 12M-1.5 8l8 12",
  A: "M-7 20L0 0l7 20M-4.5 14h9",
  B: "M-5 9.5h5C7 9.5 7 0 0 0h-5v20h5.5c7.5 0 7.5-10.5 0-10.5",
  V: "M-7 0L0 20 7 0",
  H: "M-5.5 0v20M5.5 0v20M-5.5 10h11",
};

/** @type {Record<string, number[][]>} The heights of the pips in the outer columns, and in the middle one. */
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -0.33, 0.33, 1], [0]],
  T: [
    [-1, -0.33, 0.33, 1],
    [-0.67, 0.67],
  ],
};

// A court card's picture leaves two corners free for the rank and suit.
const PICTURE_FRAME =
  "M33 5h57q5 0 5 5v69q0 5-5 5H77q-5 0-5 5v41q0 5-5 5H10q-5 0-5-5V61q0-5 5-5h13q5 0 5-5V10q0-5 5-5z";

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale Below zero, upside down.
 */
export function pip(suit, x, y, scale) {
  return svg("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${scale})` });
}

/**
 * @param {string} rank
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function rankSign(rank, x, y, scale) {
  return svg("path", {
    class: "rank",
    d: RANKS[rankText(rank)] ?? RANKS[rank],
    transform: `translate(${x} ${y}) scale(${scale})`,
  });
}

/** @param {() => SVGElement[]} half */
function bothWays(half) {
  return [svg("g", {}, half()), svg("g", { transform: "rotate(180 50 70)" }, half())];
}

/** @param {string} suit */
function ace(suit) {
  const beads = repeated(28, (bead) => oval(50 + 29 * Math.cos(bead * 0.2244), 70 + 29 * Math.sin(bead * 0.2244), 0.9));
  const flourish = "M50 26q2 7 7 9-5 0-7 4-2-4-7-4 5-2 7-9z";
  return [
    svg("path", { class: "gilt", d: beads }),
    ...bothWays(() => [svg("path", { class: "gilt", d: flourish })]),
    pip(suit, 50, 70, 2.1),
  ];
}

/** @param {string} card */
function middle(card) {
  const [rank, suit] = card;
  if (rank === "A") return ace(suit);
  if (!(rank in PIPS)) {
    return [
      svg("path", { class: "frame", d: PICTURE_FRAME }),
      svg(
        "g",
        { class: "court" },
        bothWays(() => figure(card)),
        svg("path", { class: "white", d: oval(50, 70, 6.5) }),
      ),
      pip(suit, 50, 70, 0.42),
    ];
  }
  const [outer, inner] = PIPS[rank];
  const places = [...outer.flatMap((y) => [-1, 1].map((x) => [x, y])), ...inner.map((y) => [0, y])];
  const size = places.length > 8 ? 0.86 : 0.98;
  return places.map(([x, y]) => pip(suit, 50 + 13.5 * x, 70 + 40 * y, y > 0 ? -size : size));
}

/** @param {string} card */
function fullFace(card) {
  return [...middle(card), ...bothWays(() => [rankSign(card[0], 15, 8.5, 1.05), pip(card[1], 15, 44, 0.98)])];
}

/** @param {string} card A small card has room for its rank and one pip only. */
function smallFace([rank, suit]) {
  return [rankSign(rank, 50, 14, 2.4), pip(suit, 50, 103, 2.8)];
}

/** @param {string | null} card Face down if null. It has both faces, and the style sheet shows the one that fits. */
export function cardFace(card) {
  if (!card) return html("span", { class: "card back" });
  const printed = `${card}-${rankText(card[0])}`;
  const sheet = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    drawing(`full-${printed}`, () => fullFace(card), { class: "full" }),
    drawing(`small-${printed}`, () => smallFace(card), { class: "small" }),
  );
  return html("span", { class: `card suit-${card[1]} rank-${card[0]}`, "data-id": card }, sheet);
}

/** @param {number} place A seat's portrait: one of the four knaves, in the seat's colour. */
export function portrait(place) {
  const knave = `J${"HSDC"[place % 4]}`;
  const bust = drawing(`portrait-${knave}`, () => [
    svg("g", { class: "court" }, svg("path", { class: "robe", d: "M-22 28c2-16 42-16 44 0z" }), head(knave)),
  ]);
  const sheet = svg("svg", { viewBox: "-24 -26 48 48", "aria-hidden": true }, bust);
  return html("span", { class: `portrait colour-${place}` }, sheet);
}
