// Draws each frame that the server sends. The page knows scenes, and nothing of any game.

/** @import { Frame, Layer } from "./scene.js" */

import { announce, briefNotice, notice } from "./announce.js";
import { Connection } from "./connection.js";
import { actOut, newCues } from "./cues.js";
import { all, patch } from "./dom.js";
import { fitText } from "./fit.js";
import { Input } from "./input.js";
import { clearEffects, withMotion } from "./motion.js";
import { pageElement } from "./pages.js";
import { playSound } from "./sounds.js";
import { Sweeper } from "./sweeper.js";
import { menuElements, tableElement } from "./table.js";
import { t, useLanguage } from "./texts.js";

const [main] = all("#screen");
const [dialog, menu, farewell] = document.querySelectorAll("dialog");

/** @type {Frame | null} */
let shown = null;
/** @type {(() => void) | null} */
let clearTrouble = null;
const sweeper = new Sweeper(() => drawMoving({ dealt: false, mover: null }));

/** @param {Layer} layer */
function layerElement({ screen, scene }) {
  return scene.body.type === "Tabletop"
    ? tableElement(screen, scene, scene.body, sweeper.previous)
    : pageElement(screen, scene, scene.body);
}

function draw() {
  if (!shown) return;
  const { layers } = shown;
  const top = layers[layers.length - 1];
  const { body } = top.scene;
  const boxed = body.type === "Page" && body.dialog;
  patch(main, boxed && layers.length === 1 ? [] : [layerElement(layers[0])]);
  if (body.type !== "Tabletop") menu.close();
  patch(menu.children[0], menu.open && body.type === "Tabletop" ? menuElements(top.scene, body) : []);
  if (boxed) patch(dialog.children[0], [layerElement(top)]);
  if (boxed && !dialog.open) dialog.showModal();
  if (!boxed && dialog.open) dialog.close();
  fitText();
}

/** @param {{dealt: boolean, mover: number | null}} news */
function drawMoving(news) {
  const hasSwept = withMotion(draw, news);
  if (hasSwept && shown?.sound) playSound("sweep");
}

function openMenu() {
  menu.showModal();
  draw();
  all("button", menu)[0]?.focus();
}

/**
 * @param {boolean} newScreen
 * @param {boolean} wasInHand
 */
function placeFocus(newScreen, wasInHand) {
  if (menu.open) return;
  const within = dialog.open ? dialog : main;
  const lost = !within.contains(document.activeElement) || document.activeElement === dialog;
  const wanted = wasInHand && !newScreen ? [".hand .focused"] : [];
  // A phone's keyboard would cover the chat's one-tap reactions.
  const field = matchMedia("(pointer: coarse)").matches ? 'form:not([data-id="say"]) input' : "input";
  if (lost || (newScreen && dialog.open)) wanted.push(field, ".play", ".row.current", ".row", "h1");
  wanted
    .flatMap((selector) => all(selector, within))[0]
    ?.focus({ preventScroll: !document.querySelector(".row.current") });
}

/** @param {Frame} frame */
function show(frame) {
  const [before, top, ground] = [shown, frame.layers[frame.layers.length - 1], frame.layers[0]];
  const wasInHand = document.activeElement?.matches(".hand *") ?? false;
  shown = input.frame = frame;
  clearTrouble?.();
  clearTrouble = null;
  useLanguage(frame.language).then((changed) => changed && draw());
  const isAsked = top.scene.body.type === "Tabletop" && top.scene.question && !frame.busy;
  document.title = `${isAsked ? "● " : ""}${top.scene.title}`;
  const countsColour = ground.scene.body.type === "Tabletop" && ground.scene.body.red_and_black;
  document.body.classList.toggle("four-colours", frame.four_colours && !countsColour);
  document.body.classList.toggle("muted", !frame.sound);
  document.body.dataset.question = String(frame.question);
  const cues = newCues(before?.layers[0], ground);
  const dealt = cues.some((cue) => cue.kind === "deal");
  if (ground.screen !== before?.layers[0].screen || dealt) {
    clearEffects();
    scrollTo(0, 0);
  }
  sweeper.follow(ground);
  drawMoving({ dealt, mover: cues.findLast((cue) => cue.kind === "play")?.seat ?? null });
  input.drag.settle();
  actOut(cues, frame.sound);
  if (frame.bell && (frame.buzz || cues.length === 0)) playSound(top.scene.tone === "bad" ? "refusal" : "turn");
  placeFocus(top.screen !== before?.layers.at(-1)?.screen, wasInHand);
  announce(before?.layers.at(-1), top);
  patch(all("#warning")[0], frame.warning ? [new Text(frame.warning)] : []);
  frame.notices.forEach(briefNotice);
  if (before && frame.full_screen !== before.full_screen) {
    const change = frame.full_screen ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
    change?.catch(() => {}); // The browser may refuse, or have left full screen by itself.
  }
}

const connection = new Connection({
  frame: show,
  dropped() {
    clearTrouble ??= notice(t("The connection is lost. Trying again…"));
  },
  ended(reason, canReturn = true) {
    input.frame = null;
    clearTrouble?.();
    clearTrouble = null;
    all("#farewell-text")[0].textContent = reason;
    all("#return")[0].textContent = t("Open it here");
    all("#return")[0].hidden = !canReturn;
    farewell.showModal();
  },
  progress(fraction, text) {
    const [loading] = all("#loading");
    loading.hidden = fraction === null;
    all("span", loading)[0].textContent = text;
    all("progress", loading)[0].setAttribute("value", String(fraction ?? 1));
  },
});
const input = new Input((question, message) => connection.send(question, message), openMenu);

// Only the server closes a dialog.
for (const box of [dialog, farewell]) box.addEventListener("cancel", (event) => event.preventDefault());
all("#return")[0].addEventListener("click", () => farewell.close());
farewell.addEventListener("close", () => connection.open());
addEventListener("resize", draw);
connection.open();
