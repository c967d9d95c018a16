// The table: a room, the rivals around the cloth, the question and its answers, and the person's own panel and hand.

/** @import { Button, Cards, Scene, Tabletop } from "./scene.js" */
/** @typedef {ReturnType<typeof arrangeButtons>} Arrangement */

import { prose } from "./cards.js";
import { AT_EACH_SIDE, centreElements } from "./centre.js";
import { classes, html } from "./dom.js";
import { handElement, handRows } from "./hand.js";
import { icon } from "./icons.js";
import { arrangeButtons, isLookedOver, isSideways } from "./layout.js";
import { blockElement } from "./pages.js";
import { buttonElement, factList, iconButton, message, question } from "./parts.js";
import { scenery, settingName } from "./scenery.js";
import { seatElement } from "./seats.js";
import { sheetElement } from "./sheet.js";
import { t } from "./texts.js";

const STEPS = ["previous", "next"];
const MOST_IN_A_ROW = 4;
const SHORT_HAND = 8;

/**
 * @param {Scene} scene
 * @param {Tabletop} table
 * @param {Arrangement} buttons
 */
function barElement(scene, table, { out, bar }) {
  const facts = scene.facts.filter(({ id }) => !table.staging.pictured.includes(id) && id !== "turn" && id !== "seed");
  const menu = {
    type: "button",
    class: "button round",
    "data-id": "menu",
    "data-menu": "open",
    "aria-haspopup": "dialog",
  };
  return html(
    "header",
    { class: "bar", "data-id": "bar" },
    out && iconButton(out),
    html(
      "div",
      { class: "heading", "data-id": "heading" },
      html("h1", { tabindex: -1, "data-fit": true }, prose(scene.title)),
      facts.length === 1 && html("div", { "data-fit": true }, factList(facts)),
    ),
    html(
      "div",
      { class: "tools", "data-id": "tools" },
      bar.map((tool) => iconButton(tool)),
      html("button", { ...menu, "aria-label": t("Menu"), title: t("Menu") }, icon("menu")),
    ),
    facts.length > 1 && factList(facts),
  );
}

/**
 * @param {Arrangement} buttons
 * @param {string} place
 */
function placeElement({ places }, place) {
  const button = places.get(place);
  const isKnocker = place === "hand_right";
  const drawn =
    button &&
    (STEPS.includes(button.id)
      ? iconButton(button, "answer")
      : buttonElement(button, isKnocker ? "knocker" : "answer", isKnocker));
  return places.has(place) && html("div", { class: "place", "data-id": place, "data-place": place }, drawn);
}

/**
 * @param {Tabletop} table
 * @param {Cards | null} previous
 * @param {Arrangement} buttons
 */
function feltElement(table, previous, { places }) {
  const rivals = table.seats.map((_, place) => seatElement(table, place, places.get(String(place)))).slice(1);
  const side = AT_EACH_SIDE[table.seats.length];
  return html(
    "div",
    { class: "felt", "data-id": "felt" },
    html("div", { class: "left" }, rivals.slice(0, side)),
    html("div", { class: "opposite" }, rivals.slice(side, rivals.length - side)),
    html("div", { class: "right" }, rivals.slice(rivals.length - side)),
    centreElements(table, previous),
  );
}

/**
 * @param {Scene} scene
 * @param {Tabletop} table
 * @param {Arrangement} buttons
 */
function promptElement(scene, table, buttons) {
  const { answers, prominent, places } = buttons;
  const { sheet } = table.staging;
  const many = answers.length > MOST_IN_A_ROW;
  const isQuiet = (/** @type {Button} */ { id }, /** @type {number} */ place) =>
    ["cancel", "no", "first"].includes(id) || (place > 0 && (sheet || isLookedOver(table)));
  const row = html(
    "div",
    {
      class: "choices",
      "data-id": "choices",
      "--across": many
        ? Math.ceil(answers.length / (isSideways(table) && answers.length > 2 * MOST_IN_A_ROW ? 3 : 2))
        : answers.length + prominent.length,
    },
    answers.map((answer, place) => buttonElement(answer, isQuiet(answer, place) ? "tool" : "answer")),
    prominent.map((tool) => buttonElement(tool, "tool prominent", true)),
  );
  const hasRow = row.childElementCount > 0 || places.get("row_left") || places.get("row_right");
  const between = sheet ? [row] : [placeElement(buttons, "row_left"), row, placeElement(buttons, "row_right")];
  return html(
    "section",
    { class: "prompt", "data-id": "prompt", "aria-label": t("Question and answers") },
    html(
      "div",
      { class: "words", "data-id": "words", "data-fit": true, tabindex: isLookedOver(table) && 0 },
      message(scene),
      isLookedOver(table) && question(scene),
      table.notes.length > 0 && html("div", { class: "notes", "data-id": "notes" }, table.notes.map(blockElement)),
      !isLookedOver(table) && question(scene),
    ),
    hasRow && html("div", { class: classes({ answers: true, many }), "data-id": "answers" }, between),
  );
}

/**
 * @param {number} screen
 * @param {Scene} scene
 * @param {Tabletop} table
 * @param {Cards | null} previous The last trick that was swept away.
 */
export function tableElement(screen, scene, table, previous) {
  const { seats, hand, staging } = table;
  const buttons = arrangeButtons(scene, table);
  const hasShortHand = buttons.places.has("hand_right") || (isLookedOver(table) && hand.slots.length <= SHORT_HAND);
  const kind = classes({
    table: true,
    asking: scene.question,
    sideways: isSideways(table),
    crowded: seats.length > 3,
    "looked-over": isLookedOver(table),
    "short-hand": hasShortHand,
    "long-hand": staging.hand_grows,
    "has-places": buttons.places.has("row_left"),
    scored: staging.sheet,
    cleared: staging.sheet && !hand.slots.some(Boolean) && !isSideways(table),
    stepping: scene.answers.some(({ id }) => STEPS.includes(id)),
  });
  const rows = handRows(hand.slots.filter(Boolean).length);
  return html(
    "div",
    {
      class: kind,
      "data-id": screen,
      "data-setting": settingName(staging.setting),
      "data-seats": seats.length,
      "data-rows": rows,
    },
    html("div", { class: "room", "data-id": "room" }, scenery(staging.setting), html("div", { class: "cloth" })),
    barElement(scene, table, buttons),
    feltElement(table, previous, buttons),
    staging.sheet && sheetElement(staging.sheet, seats),
    promptElement(scene, table, buttons),
    html(
      "div",
      { class: "own", "data-id": "own" },
      placeElement(buttons, "seat_left"),
      seatElement(table, 0, buttons.places.get("0")),
      placeElement(buttons, "seat_right"),
    ),
    html(
      "div",
      { class: "front", "data-id": "front" },
      placeElement(buttons, "hand_left"),
      handElement(hand),
      placeElement(buttons, "hand_right"),
    ),
  );
}

/**
 * What the Menu button opens: every tool, and all that has happened.
 * @param {Scene} scene
 * @param {Tabletop} table
 */
export function menuElements(scene, table) {
  const { menu } = arrangeButtons(scene, table);
  const close = { type: "button", class: "button round", "data-menu": "close", "aria-label": t("Close") };
  const seed = scene.facts.filter(({ id }) => id === "seed");
  const log = table.log.map((line, place) => html("li", { "data-id": table.log_start + place }, prose(line)));
  return [
    html("header", {}, html("h2", { id: "menu-title" }, t("Menu")), html("button", close, icon("close"))),
    html(
      "div",
      { class: "buttons" },
      menu.map((tool) => buttonElement(tool, "tool", true)),
    ),
    seed.length > 0 && factList(seed),
    log.length > 0 &&
      html("section", { class: "log", tabindex: 0, "aria-label": t("What has happened") }, html("ol", {}, log)),
  ].filter((part) => part !== false);
}
