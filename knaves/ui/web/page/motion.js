// Cards are seen to travel. Each frame is drawn at once in its final state, and motion only catches up with it, so it
// never delays a tap. Only transform and opacity are animated, which needs no layout.

import { all, html } from "./dom.js";
import { cardFace } from "./faces.js";

export const EASE = "cubic-bezier(.2, .8, .25, 1)";
// In milliseconds.
const [FLIGHT, SWEEP, DEALING] = [300, 420, 480];
const [effects] = all("#effects");

export function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {string} selector */
export function boxOf(selector) {
  return document.querySelector(`.table ${selector}`)?.getBoundingClientRect();
}

/** @param {number | string | null | undefined} seat */
export function seatBox(seat) {
  return boxOf(`[data-seat="${seat}"] .portrait`);
}

/**
 * The transform that puts an element from `to` on the middle of `from`.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} scale
 */
export function shift(from, to, scale = from.width / to.width) {
  const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * Plays an animation on an element that lies over the table for only as long as that takes.
 * @param {HTMLElement} element
 * @param {DOMRect} box
 * @param {PropertyIndexedKeyframes | Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function flash(element, box, frames, timing) {
  const spot = html(
    "div",
    { "--left": `${box.x + box.width / 2}px`, "--top": `${box.y + box.height / 2}px`, "--card": `${box.width}px` },
    element,
  );
  effects.append(spot);
  element.animate(frames, { easing: EASE, fill: "both", ...timing }).onfinish = () => spot.remove();
}

export function clearEffects() {
  effects.replaceChildren();
}

/**
 * A card that is no part of the scene flies from one box to another, and fades.
 * @param {string | null} card
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} delay
 */
export function sendCard(card, from, to, delay = 0) {
  const frames = [
    { transform: "none", opacity: delay > 0 ? 0 : 1 },
    { opacity: 1, offset: 0.05 },
    { opacity: 1, offset: 0.8 },
    { transform: `${shift(to, from, 0.35)} rotate(40deg)`, opacity: 0 },
  ];
  flash(cardFace(card), from, frames, { duration: SWEEP, delay, easing: "cubic-bezier(.5, 0, .3, 1)" });
}

/** A card's size, in the middle of the table. */
export function deckBox() {
  const [centre, stock] = [boxOf(".centre"), boxOf(".loose .back")];
  return stock ?? (centre && new DOMRect(centre.x + centre.width / 2 - 24, centre.y + centre.height / 2 - 34, 48, 68));
}

/** @param {HTMLElement} tile */
function faceOf(tile) {
  return /** @type {HTMLElement} */ (tile.querySelector(":scope > .card"));
}

function cardsOnShow() {
  return new Map(
    all(".table [data-card]").map((tile) => {
      const [face, { owner }] = [faceOf(tile), tile.dataset];
      const isMoving = face.getAnimations().some((animation) => animation.id === "drag");
      return [
        tile.dataset.card,
        { tile, face, owner, won: tile.matches(".marked"), box: (isMoving ? face : tile).getBoundingClientRect() },
      ];
    }),
  );
}

/**
 * Draws, and then moves each card from where it was.
 * @param {() => void} redraw
 * @param {{dealt: boolean, mover: number | null}} news Whether a deal begins, and who has just played.
 * @returns {boolean} Whether a trick has left the table.
 */
export function withMotion(redraw, { dealt, mover }) {
  const [table] = all(".table");
  const before = cardsOnShow();
  redraw();
  const after = cardsOnShow();
  const isSame = Boolean(table?.isConnected) && !dealt;
  const gone = [...before].filter(([card, { owner }]) => isSame && owner && !after.has(card));
  const winner = gone.find(([, { won }]) => won)?.[1].owner;
  if (isStill() || !(isSame || dealt)) return winner !== undefined;

  const [deck, target] = [deckBox(), boxOf(`[data-seat="${winner}"] .tricks`) ?? seatBox(winner)];
  for (const [card, { box }] of gone) if (target) sendCard(card ?? null, box, target);
  const arrivals = [...after].filter(([card]) => dealt || !before.has(card)).map(([card]) => card);
  for (const [card, { tile, face, owner }] of after) {
    const [old, box] = [isSame ? before.get(card)?.box : undefined, tile.getBoundingClientRect()];
    const isInHand = tile.matches(".hand *");
    const origin = isInHand ? deck : tile.matches(".centre *") && seatBox(owner ?? mover);
    const from = old ?? origin;
    if (!from || (old && Math.hypot(old.x - box.x, old.y - box.y) < 2)) continue;
    const delay = !old && isInHand ? (DEALING * arrivals.indexOf(card)) / Math.max(6, arrivals.length) : 0;
    const frames = old
      ? { transform: [shift(from, box), "none"] }
      : [
          { transform: `${shift(from, box, 0.5)} rotate(-25deg)`, opacity: 0 },
          { opacity: 1, offset: 0.25 },
          { transform: "none" },
        ];
    face.animate(frames, { duration: FLIGHT, delay, easing: EASE, fill: "backwards" });
  }
  return winner !== undefined;
}
