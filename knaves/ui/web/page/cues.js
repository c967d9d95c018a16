// Acts out what has just happened at the table: a deal, a knock, a word spoken, points won or lost, the result.

/** @import { StageCue, Layer } from "./scene.js" */

import { all, html } from "./dom.js";
import { boxOf, deckBox, EASE, flash, isStill, seatBox, sendCard, shift } from "./motion.js";
import { playSound } from "./sounds.js";

const CONFETTI = 44;
const BUZZ = [35, 110, 35];

/**
 * The cues that are new since the layer before. A table that has just opened acts out only a deal that is beginning.
 * @param {Layer | undefined} before
 * @param {Layer} now
 */
export function newCues(before, { screen, scene }) {
  if (scene.body.type !== "Tabletop") return [];
  const { cues, deal } = scene.body.staging;
  const old = before?.scene.body.type === "Tabletop" ? before.scene.body.staging : null;
  if (old?.deal === deal && (before?.screen === screen || old.cues.length > 1)) {
    return cues.filter((cue) => cue.number > (old.cues.at(-1)?.number ?? -1));
  }
  return cues.every((cue) => cue.kind === "deal" || cue.kind === "speak")
    ? cues
    : cues.slice(before?.screen === screen ? 0 : cues.length);
}

/**
 * @param {StageCue} cue
 * @param {string} kind
 */
function speak({ seat, text }, kind = "") {
  const plate = boxOf(`[data-seat="${seat}"] .plate`);
  if (!plate) return;
  const x = Math.min(Math.max(plate.x + plate.width / 2, 60), innerWidth - 60);
  const spot = new DOMRect(x, seat === 0 ? plate.top - 6 : plate.bottom + 8, 0, 0);
  const sizes = isStill() ? {} : { transform: ["scale(.4)", "scale(1.08)", "none", "none", "none"] };
  const frames = { opacity: [0, 1, 1, 1, 0], offset: [0, 0.08, 0.14, 0.88, 1], ...sizes };
  flash(html("p", { class: `speech ${kind}` }, text), spot, frames, { duration: 1500, easing: "linear" });
}

/** @param {StageCue} cue */
function knock(cue) {
  const seat = seatBox(cue.seat);
  const jolts = ["none", "translateY(5px)", "translateY(-2px)", "translateY(4px)", "translateY(-1px)", "none"];
  all(".centre")[0]?.animate({ transform: jolts }, 380);
  all(".stake")[0]?.animate({ transform: ["none", "scale(1.5)", "none"] }, { duration: 600, easing: EASE });
  for (const delay of [0, 150]) {
    const ripple = { transform: ["scale(.2)", "scale(3)"], opacity: [0.9, 0] };
    if (seat) flash(html("i", { class: "ripple" }), seat, ripple, { duration: 800, delay });
  }
}

/** @param {StageCue} cue */
function score({ seat, text, kind }) {
  const [from, to] = [deckBox(), boxOf(`[data-seat="${seat}"] .points`) ?? boxOf(`[data-seat="${seat}"] .score`)];
  if (!from || !to) return;
  const frames = [
    { transform: "scale(0)", easing: EASE },
    { transform: "scale(1.25)", offset: 0.2 },
    { transform: "scale(1.1)", offset: 0.5, easing: "ease-in-out" },
    { transform: shift(to, from, 0.6), opacity: 1, offset: 0.9 },
    { transform: shift(to, from, 0.6), opacity: 0 },
  ];
  flash(html("p", { class: `chip ${kind}` }, text), from, frames, { duration: 1100, delay: 250, easing: "linear" });
}

/**
 * @param {number | string | null | undefined} seat
 * @param {number} cards
 */
function dealTo(seat, cards) {
  const [deck, to] = [deckBox(), seatBox(seat)];
  for (let card = 0; card < cards && deck && to; card++) sendCard(null, deck, to, 1 + 110 * card + 14 * Number(seat));
}

function celebrate() {
  const top = new DOMRect(innerWidth / 2, 0.3 * innerHeight, 0, 0);
  for (let piece = 0; piece < CONFETTI; piece++) {
    const [x, rise] = [(Math.random() - 0.5) * Math.min(innerWidth, 900), -0.3 * innerHeight * Math.random()];
    const frames = [
      { transform: "scale(0)", easing: EASE },
      { transform: `translate(${0.8 * x}px, ${rise}px) rotate(200deg)`, offset: 0.25, easing: "ease-in" },
      { transform: `translate(${x}px, ${0.75 * innerHeight}px) rotate(${400 + 20 * piece}deg)` },
    ];
    const timing = { duration: 2000 + 25 * piece, delay: 1500, easing: "linear" };
    flash(html("i", { class: `confetti colour-${piece % 6}` }), top, frames, timing);
  }
}

/** @param {StageCue} cue */
function move(cue) {
  if (cue.kind === "knock") knock(cue);
  if (cue.kind === "gain" || cue.kind === "loss") score(cue);
  if (cue.kind === "draw" && cue.seat !== 0) dealTo(cue.seat, 1);
  if (cue.kind === "victory") celebrate();
  if (cue.kind === "deal") for (const seat of all(".felt .seat:not(.idle)")) dealTo(seat.dataset.seat, 3);
}

/**
 * @param {StageCue[]} cues
 * @param {boolean} aloud
 */
export function actOut(cues, aloud) {
  for (const cue of cues) {
    if (cue.kind === "speak" || cue.kind === "knock") speak(cue, cue.kind);
    if (!isStill()) move(cue);
  }
  if (!aloud) return;
  for (const kind of new Set(cues.map((cue) => cue.kind))) if (kind !== "trick") playSound(kind);
  if (cues.some((cue) => cue.kind === "knock") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
}
