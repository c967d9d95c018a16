// The twelve court figures. A head is drawn around the origin, and a body on the upper half of a card of 100 by 140.
// A shape is its paint, which is a class in cards.css, and its path data. Lists of shapes run from back to front.

import { svg } from "./dom.js";
import { oval, repeated } from "./drawings.js";

/** @typedef {[paint: string, path: string]} Shape */

/** @type {Shape[]} */
const FACE = [
  ["skin", "M-4.5 8v9q4.5 4 9 0v-9z"],
  ["skin", "M-9-9H9V2C9 9 3.5 13-.5 13S-9 9-9 2z"],
  ["blush", oval(-6, 4, 2, 1.5) + oval(4.8, 4, 2.4, 1.6)],
  ["white fine", "M-7.2-1.2q2.1-2.5 4.3 0-2.2 1.6-4.3 0zM1.2-1.2q2.4-2.5 4.8 0-2.4 1.6-4.8 0z"],
  ["ink", oval(-5.4, -1.4, 1.05) + oval(3.1, -1.4, 1.05)],
  ["line", "M-7.5-4.2q2.4-1.7 4.8-.2M1-4.4q2.8-1.6 5.4.4M-1.5-2q0 3-1.5 5.8.9 1 2.4.5"],
];

/** @type {Shape} */
const LIPS = ["lips", "M-3.7 7.6q1.5-1.5 2.7-.6 1.2-.9 2.8.6-2.7 3-5.5 0z"];
/** @type {Shape} */
const GRIN = ["line", "M-4 7.4q3.4 2.4 6.8-1M2.3 5.8l1.2 1"];
/** @type {Shape} */
const MOUSTACHE = ["hair", "M-1 5C-4 3.5-6 8-10 5.5-9 10-3 9.5-1 7 1 9.5 8 10 9 5.5 5 8 2 3.5-1 5z"];

/** @type {Record<string, string>} */
const BEARDS = {
  S: "M-9 1c-2 9 2 16 8.5 23C6 17 11 10 9 1 8 6 4 6-1 6S-8 6-9 1z",
  H: "M-9 1c-4 9-1 19 8.5 19S13 10 9 1C8 6 4 6-1 6S-8 6-9 1z",
  D: "M-9 1c-1 7 1 12 4 13l4.5 6L4 14c4-1 6-6 5-13C8 6 4 6-1 6S-8 6-9 1z",
  C: "M-9 1c-3 9-1 17 3 22l5.5-5L5 23c5-5 7-13 4-22C8 6 4 6-1 6S-8 6-9 1z",
};

/** @type {Record<string, Shape[]>} */
const CROWNS = {
  S: [
    ["robe", "M-10-12c-2-15 22-15 20 0z"],
    ["gold", "M-10.5-10l-4-14 7 6.5L-4.5-22 0-28l4.5 6 3 4.5 7-6.5-4 14z"],
    ["white", oval(-14.5, -24.5, 1.6) + oval(14.5, -24.5, 1.6) + oval(0, -19, 1.8, 2.6)],
  ],
  H: [
    ["robe", "M-10-11c-9-14 4-15 10-12 6-3 19-2 10 12z"],
    [
      "gold",
      `M-2-11v-13h4v13zM-10-11c-6-7-4-12-1-13-1 5 1 8 4 13zM10-11c6-7 4-12 1-13 1 5-1 8-4 13z${oval(0, -26, 2.6)}`,
    ],
  ],
  D: [
    ["gold", "M-10.5-10l-3.5-14 5 6 2-8 3.7 7L0-28l3.3 9L7-26l2 8 5-6-3.5 14z"],
    ["robe", "M0-20l2 3-2 3-2-3z"],
  ],
  C: [
    ["robe", "M-10-11c-1-14 21-14 20 0z"],
    ["gold", "M-10.5-10l-2.5-11q7 9 13-2 6 11 13 2l-2.5 11z"],
    ["gold", oval(-13, -23, 2.3) + oval(0, -25.5, 2.7) + oval(13, -23, 2.3)],
  ],
};

/** @type {Record<string, Shape[]>} */
const TIARAS = {
  S: [["gold", "M-9-11l-3-10 7 4 5-9 5 9 7-4-3 10q-9-4-18 0z"]],
  H: [
    ["gold", "M-9-11l-3-9q4 4 6-2 3 4 6-2 3 6 6 2 2 6 6 2l-3 9q-9-4-18 0z"],
    [
      "white",
      oval(-12, -21, 1.4) + oval(-6, -23.4, 1.4) + oval(0, -25.4, 1.5) + oval(6, -23.4, 1.4) + oval(12, -21, 1.4),
    ],
  ],
  D: [["gold", "M-10-10c-3-9 3-11 6-11l4-6 4 6c3 0 9 2 6 11q-10-5-20 0z"]],
  C: [
    ["gold", "M-9-11l-2-9q6 6 11-3 5 9 11 3l-2 9q-9-4-18 0z"],
    ["robe", oval(-11, -21, 1.9) + oval(0, -24.5, 2.2) + oval(11, -21, 1.9)],
  ],
};

/** @type {Record<string, Shape[]>} */
const CAPS = {
  S: [
    ["white", "M2-17C4-28 16-31 24-25c-5 0-5 3-7 3-1 4-7 7-15 5z"],
    ["robe", "M-10-10c-2-8 3-13 10-13s12 5 10 13z"],
    ["gold", "M-15-8c4-7 22-9 29-3l-2 4C5-10-6-10-15-8z"],
  ],
  H: [
    ["gold", "M4-16C5-27 17-30 23-27c-3 2-2 4-5 5 0 4-7 7-14 6z"],
    ["robe", "M-10-8c-10-3-7-14 7-15 12-1 21 8 13 15z"],
    ["trim", "M-10.5-11q10-3.5 21 0v4q-11-3-21 0z"],
    ["gold", oval(6, -10.4, 2.2)],
  ],
  D: [
    ["white", "M3-14C6-24 13-29 22-29c-1 8-8 14-19 15z"],
    ["robe", "M-16-7C-9-13-3-25 4-24c5 1 7 9 8 16z"],
    ["trim", "M-17-6.5C-6-10 4-13 13-16l-1 9.5C3-9-7-8-17-6.5z"],
  ],
  C: [
    ["trim", "M-10-10c-3-7-6-7-9-3-1-10 13-15 20 1z"],
    ["trim", "M10-10c3-7 6-7 9-3 1-10-13-15-20 1z"],
    ["robe", "M-7-10C-7-20-2-27 7-27 3-22 7-17 7-10z"],
    ["gold", `M-10.5-11.5q10-3 21 0v4.5q-11-3-21 0z${oval(-19, -11, 2) + oval(19, -11, 2) + oval(8.5, -27, 2)}`],
  ],
};

/** @type {Record<string, (suit: string) => Shape[]>} */
const HEADS = {
  K: (suit) => [
    ["hair", "M-10-9c-5 6-2 12-5 17-2 6 5 8 7 4H8c2 4 9 2 7-4-3-5 0-11-5-17z"],
    ["line", "M-11.5-2q0 6-1.5 11M11.5-2q0 6 1.5 11"],
    ...FACE,
    ["hair", BEARDS[suit]],
    ["line", "M-4.5 12q0 3 1.5 5M-.5 12.5v4M3.5 12q0 3-1.5 5"],
    LIPS,
    MOUSTACHE,
    ...CROWNS[suit],
    ["gold", "M-11-12q11-2.5 22 0v5q-11-2.5-22 0z"],
    ["robe fine", oval(-6.5, -10.3, 1.3) + oval(0, -10.8, 1.5) + oval(6.5, -10.3, 1.3)],
  ],
  Q: (suit) => [
    ["trim", "M-9-14C-18-8-15 8-20 20q20-6 40 0C15 8 18-8 9-14z"],
    ["hair", "M0-15c-14 0-13 13-13 18s-4 9-1 15c4 4 9 0 9-5H5c0 5 5 9 9 5 3-6-1-10-1-15S14-15 0-15z"],
    ...FACE,
    LIPS,
    ["hair", "M-1-10c-2 4-6 4-9 8-2-9 3-13 10-13S12-11 10-1C7-6 2-5-1-10z"],
    ["gold fine", oval(-9.6, 6, 1.2, 1.9) + oval(9.6, 6, 1.2, 1.9)],
    ["white fine", repeated(5, (bead) => oval(2.4 * bead - 4.8, 18.5 - 0.45 * (bead - 2) ** 2, 1.15))],
    ...TIARAS[suit],
    ["robe fine", oval(0, -16.5, 1.6, 2.1)],
  ],
  J: (suit) => [
    ["hair", "M-10-9c-4 5-3 11-4 14-1 6 5 7 7 4H7c2 3 9 2 8-4-2-3-1-9-5-14z"],
    ["line", "M-11.3-2q-.7 5 0 9M11.6-2q.7 5 .4 9"],
    ...FACE,
    GRIN,
    ["hair", "M-10-9h20l-.5 6Q7-5 6-7.5q-7 2.5-12 0Q-7-5-9.5-3z"],
    ["white", "M-.5 17l-5-3.5-6 2.5 5 6zM-.5 17L5 13.5l6 2.5-5.5 6z"],
    ...CAPS[suit],
  ],
};

/** @type {Record<string, Shape[]>} */
const CLOTHES = {
  K: [
    ["robe", "M12 70c2-12 17-16 32-19h20c13 3 23 7 24 19z"],
    ["braid", "M19 70q3-8 12-11M82 70q-1-8-8-11"],
    ["trim", "M44 52h20l-4 18H40z"],
    ["white", "M45 50l-11 4q-2 9 0 16h9q-2-10 2-20zM63 50l10 3q-1 10-7 17h-9q6-9 6-20z"],
    ["ink", "M39 55l1 3h-2zM37 61l1 3h-2zM40 65l1 3h-2zM68 54l1 3h-2zM66 60l1 3h-2zM63 65l1 3h-2z"],
  ],
  Q: [
    ["robe", "M12 70c3-12 18-15 32-18h20c13 3 22 6 24 18z"],
    ["braid", "M19 70q2-7 9-10M26 70q1-8 8-12M81 70q-1-7-6-10"],
    ["skin", "M43 52q11-3 22 0-3 8-11 8t-11-8z"],
    ["trim", "M41 56q13 11 25 0l-6 14H40z"],
    ["gold", "M43 51q2 8 11 8t11-8l5 2q-4 10-16 10T38 53z"],
    ["gold", "M37 57l4 3 1 10h-6zM69 57l-5 13h-6l7-10z"],
  ],
  J: [
    ["robe", "M12 70c2-12 17-16 32-19h20c13 3 23 7 24 19z"],
    ["gold", "M12 70c1-8 9-13 21-16q4 8 2 16zM88 70c-1-8-6-13-15-16q-6 7-8 16z"],
    [
      "robe",
      "M17 70q1-7 6-11l3-1q-4 5-4 12zM26 70q0-8 3-13l3-1q-2 7-1 14zM83 70q-1-6-4-11l-2-1q2 6 1 12zM74 70V58l-2-1q-2 6-3 13z",
    ],
    ["trim", "M46 52h15l-4 18H43z"],
    ["braid", "M40 57l-1 11M66 57l-4 11"],
  ],
};

/** @type {Shape[]} */
const SWORD = [
  ["steel", "M79.5 50V15L82 9l2.5 6v35z"],
  ["line", "M82 17v30"],
  ["gold", `M75 49h14v3.5H75zM80.5 52h3v12h-3z${oval(82, 65, 2.3)}`],
];
/** @type {Shape} */
const STAFF = ["gold", "M81 66V22h2.4v44z"];
/** @type {Shape[]} */
const STEM = [["leaf", "M81.5 64V36h1.4v28zM82 50q-8-2-7-9 6 1 7 9zM82.5 46q7-2 6-8-6 2-6 8z"]];

/** @type {Record<string, Shape[]>} What each figure holds. */
const EMBLEMS = {
  KS: SWORD,
  KH: [STAFF, ["gold", `${oval(82.2, 23, 5)}M81 18v-3h-2.5v-2.4H81V10h2.4v2.6H86V15h-2.6v3z`], ["line", "M77.2 23h10"]],
  KD: [STAFF, ["gold", "M77 28h10.4v2.5H77z"], ["robe", "M82.2 11l6 8.5-6 8.5-6-8.5z"]],
  KC: [
    STAFF,
    ["gold", oval(78.5, 23, 3.2) + oval(86, 23, 3.2) + oval(82.2, 17, 3.5, 4.5)],
    ["robe", oval(82.2, 23, 2)],
  ],
  QS: [
    ...STEM,
    ["lilac fine", repeated(6, (bud) => oval(80.4, 36 - 3.6 * bud, 1.9) + oval(84, 34.5 - 3.6 * bud, 1.9))],
  ],
  QH: [...STEM, ["lips", oval(82, 30, 6.5)], ["line", "M82 30q3-1 1-3-5-1-5 3t5 4q4-1 3.5-5"]],
  QD: [...STEM, ["lips", "M82.2 37c-7 0-7-9-6-14l3.5 3 2.5-5 2.5 5 3.5-3c1 5 1 14-6 14z"]],
  QC: [
    ...STEM,
    [
      "white",
      repeated(6, (petal) => oval(82 + 4.4 * Math.cos(petal * 1.047), 30 + 4.4 * Math.sin(petal * 1.047), 2.6)),
    ],
    ["gold", oval(82, 30, 2.6)],
  ],
  JS: [STAFF, ["steel", "M82.2 16c6 9 4 13 0 18-4-5-6-9 0-18z"], ["robe", "M79 34h6.4l1 6H78z"]],
  JH: [STAFF, ["steel", "M81 24l1.2-8 1.2 8v3q4 0 7-3 3 8 0 15-3-4-7-4H81l-5-4 5-3z"]],
  JD: [STAFF, ["robe", "M83.4 23H92l-3 6 3 6h-8.6z"], ["gold", oval(82.2, 21, 2.2)]],
  JC: [STAFF, ["gold", `${oval(82.2, 29, 5)}M83 45h5v2.5h-5zM83 50h4v2.5h-4z`], ["white", oval(82.2, 29, 2.3)]],
};

/** @type {Shape[]} */
const HAND = [
  ["skin", "M79 55q4-2.5 7 0v6q-4 2.5-7 0z"],
  ["line", "M82 57h4M82 59.2h4"],
];

/** @param {Shape[]} shapes */
function painted(shapes) {
  return shapes.map(([paint, d]) => svg("path", { class: paint, d }));
}

/** @param {string} card A jack, queen or king. */
export function head([rank, suit]) {
  return painted(HEADS[rank](suit));
}

/** @param {string} card The upper half of its picture. */
export function figure(card) {
  const turned = "HC".includes(card[1]) ? -1.1 : 1.1;
  return [
    ...painted(CLOTHES[card[0]]),
    svg("g", { transform: `translate(54 37) scale(${turned} 1.06)` }, head(card)),
    ...painted([...EMBLEMS[card], ...HAND]),
  ];
}
