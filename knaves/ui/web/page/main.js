// Draws each frame that the server sends. The page knows scenes, and nothing of any game.

/** @import { Cards, Frame, Layer } from "./scene.js" */

import { announce, briefNotice, notice, ring } from "./announce.js";
import { Connection } from "./connection.js";
import { all, patch } from "./dom.js";
import { Input } from "./input.js";
import { withMotion } from "./motion.js";
import { pageElement } from "./pages.js";
import { ownerOf, tableElement } from "./table.js";

const [main] = all("#screen");
const [dialog, farewell] = document.querySelectorAll("dialog");

/** @type {Frame | null} */
let shown = null;
/** @type {{title: string, trick: Cards} | null} */
let lastWon = null;
/** @type {(() => void) | null} */
let clearTrouble = null;

/**
 * The last trick stays in a corner while the next is played, however quickly its winner leads.
 * @param {Layer} layer
 */
function previousTrick({ scene: { title, body } }) {
  if (body.type !== "Tabletop" || body.notes.length > 0) return null;
  if (body.centre.tiles.some((tile) => tile?.marked && ownerOf(tile, body.seats) >= 0)) {
    lastWon = { title, trick: body.centre };
    return null;
  }
  const inPlay = [...body.hand.slots, ...body.centre.tiles].map((tile) => tile?.card);
  const takenBack = lastWon?.trick.tiles.some((tile) => tile && inPlay.includes(tile.card));
  if (lastWon?.title !== title || takenBack) lastWon = null;
  return lastWon?.trick ?? null;
}

/** @param {Layer} layer */
function layerElement(layer) {
  const { screen, scene } = layer;
  return scene.body.type === "Tabletop"
    ? tableElement(screen, scene, scene.body, previousTrick(layer))
    : pageElement(screen, scene, scene.body);
}

/** @param {Frame} frame */
function draw({ layers }) {
  const top = layers[layers.length - 1];
  const boxed = top.scene.body.type === "Page" && top.scene.body.dialog;
  patch(main, boxed && layers.length === 1 ? [] : [layerElement(layers[0])]);
  if (boxed) patch(dialog.children[0], [layerElement(top)]);
  if (boxed && !dialog.open) dialog.showModal();
  if (!boxed && dialog.open) dialog.close();
}

/**
 * @param {boolean} newScreen
 * @param {boolean} wasInHand
 */
function placeFocus(newScreen, wasInHand) {
  const within = dialog.open ? dialog : main;
  const lost = !within.contains(document.activeElement) || document.activeElement === dialog;
  const wanted = wasInHand && !newScreen ? [".hand .focused"] : [];
  if (lost || (newScreen && dialog.open)) wanted.push("input", ".row.current", ".row", "h1");
  wanted
    .flatMap((selector) => all(selector, within))[0]
    ?.focus({ preventScroll: !document.querySelector(".row.current") });
}

/** @param {Frame} frame */
function show(frame) {
  const [before, top] = [shown, frame.layers[frame.layers.length - 1]];
  const wasInHand = document.activeElement?.matches(".hand *") ?? false;
  const ground = frame.layers[0].scene.body;
  shown = input.frame = frame;
  clearTrouble?.();
  clearTrouble = null;
  document.title = `${top.scene.body.type === "Tabletop" && top.scene.question && !frame.busy ? "● " : ""}${top.scene.title}`;
  document.body.classList.toggle(
    "four-colours",
    frame.four_colours && !(ground.type === "Tabletop" && ground.red_and_black),
  );
  document.body.dataset.question = String(frame.question);
  if (frame.layers[0].screen !== before?.layers[0].screen) {
    lastWon = null;
    scrollTo(0, 0);
  }
  withMotion(() => draw(frame));
  placeFocus(top.screen !== before?.layers.at(-1)?.screen, wasInHand);
  announce(before?.layers.at(-1), top);
  patch(all("#warning")[0], frame.warning ? [new Text(frame.warning)] : []);
  frame.notices.forEach(briefNotice);
  if (frame.bell) ring();
  if (before && frame.full_screen !== before.full_screen) {
    const change = frame.full_screen ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
    change?.catch(() => {}); // The browser may refuse, or have left full screen by itself.
  }
}

const connection = new Connection({
  frame: show,
  dropped() {
    clearTrouble ??= notice("The connection is lost. Trying again…");
  },
  ended(reason) {
    input.frame = null;
    clearTrouble?.();
    clearTrouble = null;
    all("#farewell-text")[0].textContent = reason;
    farewell.showModal();
  },
});
const input = new Input((question, order) => connection.send(question, order));

// Only the server closes a dialog.
for (const box of [dialog, farewell]) box.addEventListener("cancel", (event) => event.preventDefault());
all("#return")[0].addEventListener("click", () => farewell.close());
farewell.addEventListener("close", () => connection.open());
addEventListener("resize", () => shown && draw(shown));
connection.open();
