// The places where the games are played, each on a sheet of 1200 by 600. The far edge of the table meets it at 300.
// Every colour is a pair: by day, and by night for dark mode.

import { svg } from "./dom.js";
import { define, drawing, oval, repeated } from "./drawings.js";

const CLEAR = "#0000";

/** @param {string} pair Two colours with a space between, or one for both. */
function colour(pair) {
  const [day, night = day] = pair.split(" ");
  return day.startsWith("url") ? day : `light-dark(${day}, ${night})`;
}

/**
 * @param {string} paint
 * @param {string} d
 */
function fill(paint, d) {
  return svg("path", { d, class: "area", "--paint": colour(paint) });
}

/**
 * @param {string} paint
 * @param {number} width
 * @param {string} d
 */
function line(paint, width, d) {
  return svg("path", { d, class: "stroke", "stroke-width": width, "--paint": colour(paint) });
}

/**
 * A paint that changes from top to bottom, or from the middle outwards.
 * @param {string} id
 * @param {"linear" | "radial"} kind
 * @param {string[]} paints
 */
function blend(id, kind, paints) {
  const stops = paints.map((paint, place) =>
    svg("stop", { offset: place / (paints.length - 1), "--paint": colour(paint) }),
  );
  return `url(${define(id, () => svg(`${kind}Gradient`, kind === "linear" ? { x2: 0, y2: 1 } : {}, stops))})`;
}

/** @param {number} seed A number from 0 to 1 that looks random, and is the same every time. */
function scatter(seed) {
  return Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;
}

/** @type {(x: number, y: number, width: number, height: number) => string} */
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;
/** @type {(x: number, y: number, radius: number) => SVGElement} */
const glow = (x, y, radius) =>
  fill(blend("glow", "radial", ["#ffe9a855 #ffc85c88", "#ffe9a800 #ff9d3c00"]), oval(x, y, radius));
/** @type {(count: number, height: number) => SVGElement} */
const stars = (count, height) =>
  fill(
    `${CLEAR} #fff6dc`,
    repeated(count, (n) => oval(1200 * scatter(n + 1), height * scatter(n + 99), 0.7 + scatter(n + 7))),
  );

function lavenderField() {
  const [rows, ranks] = [34, 19];
  const bushes = Array.from({ length: rows * ranks }, (_, n) => {
    const depth = 4 * 1.27 ** (n % ranks);
    const x = 640 + (Math.floor(n / ranks) - rows / 2 + 0.5) * (22 + 0.95 * depth);
    return { x, y: 194 + depth, radius: (7 + 0.36 * depth) * (0.9 + 0.2 * scatter(n)) };
  }).filter(({ x, radius }) => Math.abs(x - 600) < 600 + radius / 2);
  /** @param {number} seed Flower spikes that fan out from each of the nearer bushes. */
  const spikes = (seed) =>
    bushes
      .filter(({ radius }) => radius > 11)
      .map(({ x, y, radius }) =>
        repeated(Math.round(radius / 2), (n) => {
          const [turn, reach] = [2.6 * scatter(x + n + seed) - 1.3, radius * (0.3 + 0.65 * scatter(y + 3 * n + seed))];
          const [across, up] = [Math.sin(turn), -Math.cos(turn)];
          const from = [x + reach * across, y + 0.25 * radius + 0.8 * reach * up];
          const by = [0.13 * radius * across, 0.2 * radius * up];
          return `M${from.map(Math.round)}l${by.map(Math.round)}`;
        }),
      )
      .join("");
  return [
    fill("#8fa873 #171d2e", box(0, 194, 1200, 406)),
    fill("#6f53b0 #2b2156", bushes.map(({ x, y, radius }) => oval(x, y, radius, 0.62 * radius)).join("")),
    fill(
      "#8a6ccb #382b70",
      bushes.map(({ x, y, radius }) => oval(x, y - 0.16 * radius, 0.8 * radius, 0.48 * radius)).join(""),
    ),
    line("#5c409e #211947", 2.6, spikes(1)),
    line("#a98de2 #4d3d92", 2.6, spikes(2)),
    line("#cdb9f5 #6753b4", 2, spikes(3)),
  ];
}

/** @param {number} x Where a clump of lavender stands, close by. */
function lavenderClump(x) {
  const tips = Array.from({ length: 17 }, (_, n) => [x + 13 * (n - 8), 235 + 70 * scatter(n + x) + 1.1 * (n - 8) ** 2]);
  /** @param {number} side */
  const buds = (side) =>
    tips
      .map(([left, top]) =>
        repeated(7, (n) =>
          oval(left + side * (1.5 + 0.4 * n) + (n * (x - left)) / 45, top + 7 * n + 2 * side, 3.4, 4.6),
        ),
      )
      .join("");
  return [
    line("#5f8a5a #29453f", 2.5, tips.map(([left, top]) => `M${left} ${top}Q${(left + x) / 2} 430 ${x} 600`).join("")),
    fill("#5d3fa6 #5c48ab", buds(-1)),
    fill("#cdb8f6 #8e78d8", buds(1)),
  ];
}

function garden() {
  /** @type {(x: number, height: number) => string} */
  const cypress = (x, height) => `M${x - 7} 198q-7-${height * 0.5} 7-${height}q14 ${height * 0.5} 7 ${height}z`;
  /** @param {number} n */
  const bulb = (n) => [25 + 50 * n, 22 + 168 * (((n % 8) + 0.5) / 8) * (1 - ((n % 8) + 0.5) / 8)];
  return [
    fill(
      blend("garden-sky", "linear", ["#8fc1ee #100d2e", "#d5e4f6 #2a2060", "#ffe6cf #7a4480"]),
      box(0, 0, 1200, 200),
    ),
    stars(70, 140),
    fill(
      "#ffffffb8 #ffffff10",
      "M130 104q8-22 34-16 14-22 42-8 30-6 38 24zM880 92q8-18 28-13 14-18 36-5 24-4 30 18zM420 84q8-16 24-11 14-14 30-2 18-2 22 13z",
    ),
    fill("#b4b2df #3a2c6c", "M0 165q110-50 230-22t220-8q90-22 190 18t230-14q170-48 330 14v50H0z"),
    fill("#93b08d #232650", "M0 180q160-36 330-6t330 10q280-42 540-10v30H0z"),
    fill(
      "#3f6b50 #141a34",
      [
        [478, 70],
        [458, 52],
        [618, 48],
        [820, 58],
        [842, 76],
        [864, 50],
        [236, 62],
        [258, 46],
        [1060, 60],
      ]
        .map(([x, height]) => cypress(x, height))
        .join(""),
    ),
    ...lavenderField(),
    line("#6b5a55 #0b0920", 1.5, "M0 16q200 84 400 0 200 84 400 0 200 84 400 0"),
    fill(
      `${CLEAR} #ffc85c30`,
      repeated(24, (n) => oval(bulb(n)[0], bulb(n)[1], 12)),
    ),
    fill(
      "#fffaf0 #ffe09a",
      repeated(24, (n) => oval(bulb(n)[0], bulb(n)[1], 4.5, 5.5)),
    ),
    ...lavenderClump(90),
    ...lavenderClump(1110),
  ];
}

function gardenLandmarks() {
  return [
    glow(690, 112, 110),
    fill("#fff8dc #fdf1c9", oval(690, 112, 21)),
    fill("#f7e3c0 #594a72", "M500 197v-32l30-17 30 17v8h38v24z"),
    fill("#c8694a #3a2646", "M494 167l36-23 36 23-4 3-32-19-32 19zM560 163h34l10 13h-44z"),
    fill("#6c86bd #ffd27a", box(512, 173, 8, 11) + box(538, 173, 9, 24) + box(570, 181, 8, 9) + box(584, 181, 8, 9)),
  ];
}

/** @param {number} left A window on a canal, with gabled houses across the water. */
function canalWindow(left) {
  const gables = [
    "v-56h8v-9h8v-9h8v-8h12v8h8v9h8v9h8v56z",
    "v-62q14-2 16-20 14-16 28 0 2 18 16 20v62z",
    "v-52l30-30 30 30v52z",
  ];
  const bricks = ["#b5583f #2b2140", "#54626f #1c1a36", "#d6a263 #33264a", "#8c4a42 #231c3c"];
  const panes = repeated(24, (n) =>
    box(left + 11 + 60 * Math.floor(n / 6) + 14.5 * (n % 3), 140 + 22 * (Math.floor(n / 3) % 2), 9, 14),
  );
  return [
    fill(blend("canal-sky", "linear", ["#a9d2f0 #11173c", "#fdf0d8 #43376e"]), box(left, 50, 240, 150)),
    ...bricks.map((paint, n) => fill(paint, `M${left + 60 * n} 188${gables[(n + left) % 3]}`)),
    fill("#f6f1e4 #ffcf70", panes),
    fill("#6f9db0 #1a2450", box(left, 188, 240, 18)),
    line("#4a2a18 #1d100a", 4, `M${left + 80} 50v156M${left + 160} 50v156M${left} 92h240`),
    line("#4a2a18 #1d100a", 10, box(left, 50, 240, 158)),
  ];
}

function cafe() {
  const glass = ["#2f7a4d #2c6b42", "#b8651f #c97a24", "#e9e2c8 #bfae82", "#7d2230 #8a2a34"];
  /** @param {number} n */
  const bottle = (n) => {
    const [x, shelf, height] = [487 + 22 * (n % 11), n < 11 ? 134 : 200, 20 + Math.round(10 * scatter(n))];
    return `M${x} ${shelf}v-${height}q0-5 5-8v-11h5v11q5 3 5 8v${height}z`;
  };
  const lamps = [425, 775, 70, 1130];
  return [
    fill(blend("cafe-wall", "linear", ["#c9975a #2e1b10", "#e9c88e #54331b"]), box(0, 0, 1200, 220)),
    fill("#6d3f22 #2b180e", box(0, 216, 1200, 384)),
    line(
      "#53301a #1b0e08",
      4,
      repeated(15, (n) => box(12 + 80 * n, 238, 56, 120)),
    ),
    fill("#8a5530 #402415", box(0, 212, 1200, 12) + box(0, 376, 1200, 10)),
    fill(
      "#4e2c18 #1a0e08",
      box(0, 386, 1200, 214) + box(0, 0, 1200, 20) + repeated(9, (n) => box(150 * n - 14, 20, 28, 14)),
    ),
    ...canalWindow(130),
    ...canalWindow(830),
    fill("#4a2a18 #1d100a", "M470 212V70q130-44 260 0v142z"),
    fill("#a9784a #6b421f", "M480 204V78q120-40 240 0v126z"),
    ...glass.map((paint, kind) =>
      fill(
        paint,
        repeated(22, (n) => (Math.floor(4 * scatter(n + 3)) === kind ? bottle(n) : "")),
      ),
    ),
    fill(
      "#fbf3dc #d9c08c",
      repeated(22, (n) => box(489 + 22 * (n % 11), n < 11 ? 119 : 185, 11, 9)),
    ),
    fill("#4a2a18 #1d100a", box(474, 134, 252, 7) + box(474, 200, 252, 7)),
    ...lamps.map((x) => glow(x, 118, 135)),
    line("#2a1a10 #0e0805", 2.5, lamps.map((x) => `M${x} 20v66`).join("")),
    fill("#fff6d0", lamps.map((x) => oval(x, 113, 9)).join("")),
    fill("#1f6b4c #1d5c41", lamps.map((x) => `M${x - 31} 112q2-24 25-27v-6h12v6q23 3 25 27z`).join("")),
    line("#e2b455", 3, lamps.map((x) => `M${x - 31} 112h62`).join("")),
  ];
}

function castle() {
  const arches = [600, 230, 970];
  /** @param {number} x */
  const arch = (x) => `M${x - 66} 232V122q0-56 66-84 66 28 66 84v110z`;
  /** @param {number} n */
  const stone = (n) =>
    box(75 * (n % 16) + 37 * (Math.floor(n / 16) % 2), 36 * Math.floor(n / 16), n % 32 === 31 ? 38 : 75, 36);
  const [banners, torches] = [
    [415, 785, 45, 1155],
    [497, 703, 333, 867, 127, 1073],
  ];
  /** @type {(x: number, size: number) => string} */
  const flame = (x, size) =>
    `M${x} 150c${-16 * size} ${-6 * size} ${-4 * size} ${-20 * size} ${size} ${-32 * size}c${2 * size} ${12 * size} ${16 * size} ${24 * size} ${-size} ${32 * size}z`;
  return [
    fill("#b9b2a4 #292b3a", box(0, 0, 1200, 600)),
    fill(
      "#c9c2b3 #323546",
      repeated(272, (n) => (scatter(n + 5) > 0.66 ? stone(n) : "")),
    ),
    fill(
      "#a8a194 #222432",
      repeated(272, (n) => (scatter(n + 5) < 0.2 ? stone(n) : "")),
    ),
    line("#8f887c #171822", 2, repeated(272, stone)),
    line("#ddd6c6 #45485c", 22, arches.map(arch).join("")),
    fill(blend("castle-sky", "linear", ["#7fb9ec #0b1236", "#f4f0dc #38448a"]), arches.map(arch).join("")),
    fill(
      `${CLEAR} #fff6dc`,
      repeated(30, (n) => oval(arches[n % 3] - 45 + 90 * scatter(n + 2), 85 + 70 * scatter(n + 40), 1)),
    ),
    fill("#8c9cb8 #161c44", "M566 196v-40l7-16 7 16v12h6v-30l9-22 9 22v30h6v-8l7-15 7 15v36z"),
    fill("#86ad72 #14263a", arches.map((x) => `M${x - 66} 232v-30q50-24 132-4v34z`).join("")),
    fill("#5f915c #0e1b2a", arches.map((x) => `M${x - 66} 232v-10q80-26 132-8v18z`).join("")),
    line("#6f695f #12131c", 3, arches.map(arch).join("")),
    fill("#a32638 #7a1b2b", banners.map((x) => `M${x - 36} 30h72v150l-36 28-36-28z`).join("")),
    line("#e9bd55 #c79a3c", 3, banners.map((x) => `M${x - 29} 34v142l29 23 29-23V34M${x - 44} 30h88`).join("")),
    fill(
      "#e9bd55 #d6a945",
      banners
        .map((x) => `M${x - 17} 146h36v-7h-4c6-26 0-46-16-52l-2-9-6 10c-6 6-9 16-14 24l7 7 13-8c0 10-11 14-13 28z`)
        .join(""),
    ),
    ...torches.map((x) => glow(x, 138, 95)),
    fill("#3a3330 #0d0d14", torches.map((x) => `M${x - 10} 150h20l-7 12v34h-6v-34z`).join("")),
    fill("#f58a2a", torches.map((x) => flame(x, 1)).join("")),
    fill("#ffe28a", torches.map((x) => flame(x, 0.55)).join("")),
  ];
}

function lounge() {
  return [fill(blend("lounge-wall", "linear", ["#e9dfca #191720", "#c5b491 #26222e"]), box(0, 0, 1200, 600))];
}

/** @type {Record<string, {backdrop: () => SVGElement[], landmarks?: () => SVGElement[]}>} */
const SETTINGS = {
  garden: { backdrop: garden, landmarks: gardenLandmarks },
  cafe: { backdrop: cafe },
  castle: { backdrop: castle, landmarks: () => [fill("#fffbe0 #f6efcf", oval(625, 104, 13))] },
  lounge: { backdrop: lounge },
};
// A window wider than the sheet sees the backdrop mirrored to either side. Landmarks, such as the sun, come only once.
const SIDE_COPIES = [
  "matrix(1 0 0 1 -2398 0)",
  "matrix(1 0 0 1 2398 0)",
  "matrix(-1 0 0 1 1 0)",
  "matrix(-1 0 0 1 2399 0)",
];

/** @param {string} setting A table that names none, or an unknown one, stands in a plain lounge. */
export function settingName(setting) {
  return Object.hasOwn(SETTINGS, setting) ? setting : "lounge";
}

/**
 * The part of the sheet above the table is as high as the element. The rest hangs out below and at the sides.
 * @param {string} setting
 * @param {boolean} isWide Whether it may be seen more than four times as wide as it is high.
 */
export function scenery(setting, isWide = true) {
  const name = settingName(setting);
  const { backdrop, landmarks } = SETTINGS[name];
  return svg(
    "svg",
    { class: "scenery", viewBox: "599 0 2 300", "aria-hidden": true },
    isWide && SIDE_COPIES.map((transform) => drawing(`backdrop-${name}`, backdrop, { transform })),
    drawing(`backdrop-${name}`, backdrop),
    landmarks && drawing(`landmarks-${name}`, landmarks),
  );
}
