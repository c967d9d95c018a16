// Menus, dialogs and anything else that is blocks from top to bottom.

/** @import { Block, Cards, Entry, Grid, Page, Row, Scene } from "./scene.js" */

import { prose, tileElement } from "./cards.js";
import { chartElement } from "./chart.js";
import { classes, html } from "./dom.js";
import { fileElement } from "./files.js";
import { emblem, playElement, postersElement } from "./home.js";
import { icon } from "./icons.js";
import { linkElement } from "./links.js";
import { buttonElement, factList, iconButton, isOffered, keyCap, message, question, wayOut } from "./parts.js";
import { scenery } from "./scenery.js";
import { scoreboardElement } from "./scoreboard.js";
import { t } from "./texts.js";

const LONGEST_ENTRY = 4000;
const QUIET_ANSWERS = ["cancel", "no", "close"];

/** @param {string} text */
function heading(text) {
  return text && html("h2", {}, prose(text));
}

/** @param {Row} row */
function rowElement(row) {
  const detail = row.detail && html("small", {}, " ", prose(row.detail));
  const value = row.value && html("span", { class: `value ${row.tone}` }, " ", prose(row.value));
  const attributes = {
    type: "button",
    class: classes({ row: true, current: row.current }),
    "data-id": row.id,
    "data-run": row.command,
    "data-previous": row.previous,
    "aria-disabled": !row.enabled,
    "aria-keyshortcuts": row.key || null,
  };
  /** @type {(command: string, way: string, name: string) => HTMLElement} */
  const stepper = (command, way, name) =>
    html(
      "button",
      {
        type: "button",
        class: `turn ${way}`,
        tabindex: -1,
        "data-run": command,
        "data-repeat": true,
        "aria-label": name,
      },
      icon(way),
    );
  const label = html("span", { class: "label" }, html("span", {}, prose(row.label), keyCap(row.key)), detail);
  return html(
    "div",
    { class: classes({ choice: true, turning: row.previous }), "data-id": row.id },
    html("button", attributes, row.previous === null && icon(row.id), label, value),
    row.previous !== null && [
      stepper(row.previous, "previous", t("Previous: {setting}", { setting: row.label })),
      stepper(row.command, "next", t("Next: {setting}", { setting: row.label })),
    ],
  );
}

/** @param {Grid} grid */
function gridElement(grid) {
  const numeric = (/** @type {number} */ column) => grid.rows.every((row) => /^[-−+\d.,% ]*$/.test(row[column] ?? ""));
  /** @type {(tag: string, cells: string[]) => HTMLElement} */
  const line = (tag, cells) =>
    html(
      "tr",
      {},
      cells.map((cell, column) => html(cell ? tag : "td", { class: numeric(column) && "number" }, prose(cell))),
    );
  const head = grid.header.length > 0 && html("thead", {}, line("th", grid.header));
  const body = html(
    "tbody",
    {},
    grid.rows.map((row) => line("td", row)),
  );
  return html(
    "section",
    { class: `grid for-${grid.audience}` },
    heading(grid.heading),
    html("div", { tabindex: grid.header.length > 3 && 0 }, html("table", {}, head, body)),
  );
}

/** @param {Cards} cards */
function cardsElement(cards) {
  return html(
    "section",
    { class: classes({ spread: true, many: cards.tiles.length > 5 }) },
    heading(cards.heading),
    html(
      "div",
      { class: "tiles" },
      cards.tiles.map((tile) => tile && tileElement(tile)),
    ),
    cards.caption && html("p", { class: cards.tone }, prose(cards.caption)),
  );
}

/** @param {Block} block */
export function blockElement(block) {
  switch (block.type) {
    case "Text": {
      const text = block.text && html("p", { class: block.tone }, prose(block.text));
      return html("section", { class: `text for-${block.audience}` }, heading(block.heading), text);
    }
    case "Row":
      return rowElement(block);
    case "Grid":
      return gridElement(block);
    case "Scoreboard":
      return scoreboardElement(block);
    case "Chart":
      return chartElement(block);
    case "Cards":
      return cardsElement(block);
    case "Link":
      return linkElement(block);
    case "Download":
    case "Upload":
      return fileElement(block);
  }
}

/** @param {Block[]} blocks Rows that follow each other share a panel. */
function blockElements(blocks) {
  /** @type {HTMLElement[]} */
  const elements = [];
  for (const [place, block] of blocks.entries()) {
    const isRow = block.type === "Row";
    if (isRow && blocks[place - 1]?.type !== "Row") elements.push(html("div", { class: "rows", "data-id": "rows" }));
    if (isRow) elements.at(-1)?.append(blockElement(block));
    else elements.push(blockElement(block));
  }
  return elements;
}

/** @param {Entry} entry */
function entryElement(entry) {
  const field = { "aria-label": entry.label, maxlength: LONGEST_ENTRY, autocomplete: "off", spellcheck: "false" };
  return html(
    "form",
    { class: "entry", "data-id": entry.id, "data-submit": entry.submit },
    html("input", { ...field, enterkeyhint: "done" }),
    html("button", { class: "button answer" }, t("OK")),
  );
}

/**
 * @param {number} screen
 * @param {Scene} scene
 * @param {Page} page
 */
export function pageElement(screen, scene, page) {
  const out = page.dialog ? undefined : wayOut(scene);
  const isHome = page.posters.length > 0;
  // The large button stands for the row with its id. A page has no program to quit.
  const blocks = page.blocks.filter((block) => block.type !== "Row" || ![page.play?.id, "quit"].includes(block.id));
  const answers = scene.answers
    .filter(isOffered)
    .map((answer) => buttonElement(answer, page.entry || QUIET_ANSWERS.includes(answer.id) ? "tool" : "answer"));
  const tools = scene.tools
    .filter((tool) => isOffered(tool) && tool !== out)
    .map((tool) => buttonElement(tool, "tool", !page.dialog));
  const isPanel = !page.dialog && !page.cover;
  return html(
    "div",
    { class: classes({ page: true, cover: page.cover, home: isHome, panel: isPanel }), "data-id": screen },
    page.cover && emblem(),
    html(
      "header",
      {},
      isPanel && scenery("garden"),
      html(
        "div",
        {},
        out && iconButton(out),
        html("h1", { id: page.dialog && "dialog-title", tabindex: -1 }, prose(scene.title)),
      ),
    ),
    page.play && playElement(page.play),
    isHome && postersElement(page.posters),
    html(
      "div",
      { class: "blocks", "data-id": "blocks", tabindex: page.dialog && blocks.length > 0 && 0 },
      factList(scene.facts),
      blockElements(blocks),
    ),
    html(
      "footer",
      {},
      !isHome && message(scene),
      question(scene),
      page.entry && entryElement(page.entry),
      answers.length + tools.length > 0 && html("div", { class: "buttons" }, answers, tools),
    ),
  );
}
