// The score sheet of a finished deal, and the result of a finished match.

/** @import { DealSheet, SeatPanel } from "./scene.js" */

import { prose } from "./cards.js";
import { classes, html, svg } from "./dom.js";
import { repeated } from "./drawings.js";
import { portrait } from "./faces.js";

const MOST_HONOURED = 3;

function laurel() {
  const leaves = repeated(7, (leaf) => {
    const turn = 0.35 + 0.29 * leaf;
    const [x, y] = [-41 * Math.sin(turn), 41 * Math.cos(turn)];
    const blade = (/** @type {number} */ lean) => {
      const [across, up] = [-15 * Math.cos(turn + lean), -15 * Math.sin(turn + lean)];
      return `M${x} ${y}q${0.5 * across - 0.42 * up} ${0.5 * up + 0.42 * across} ${across} ${up}q${-0.5 * across + 0.42 * up} ${-0.5 * up - 0.42 * across} ${-across} ${-up}z`;
    };
    return blade(-0.55) + blade(0.45);
  });
  const branches = [1, -1].map((side) => svg("path", { d: leaves, transform: `scale(${side} 1)` }));
  return svg("svg", { class: "laurel", viewBox: "-52 -52 104 104" }, branches);
}

/** @param {DealSheet} sheet */
function honours({ lines }) {
  const winners = lines.filter((line) => line.won).slice(0, MOST_HONOURED);
  const wreaths = winners.map(({ seat }) => html("div", {}, portrait(seat), laurel()));
  return html("div", { class: "honours", "aria-hidden": true }, wreaths);
}

/**
 * @param {DealSheet} sheet
 * @param {SeatPanel[]} seats
 */
export function sheetElement(sheet, seats) {
  const head = html(
    "tr",
    {},
    html("td"),
    sheet.columns.map((column) => html("th", { scope: "col" }, column)),
  );
  const lines = sheet.lines.map(({ seat, cells, remark, won }, place) =>
    html(
      "tr",
      { class: classes({ won }), "--line": place },
      html(
        "th",
        { scope: "row" },
        html(
          "div",
          { "data-fit": true },
          portrait(seat),
          html("bdi", {}, seats[seat].name),
          " ",
          html("small", {}, prose(remark)),
        ),
      ),
      cells.map((cell) => html("td", { class: classes({ bad: cell.startsWith("−") }) }, cell)),
    ),
  );
  const kind = classes({ "score-sheet": true, final: sheet.final, long: lines.length > 4 });
  return html(
    "section",
    { class: kind, "data-id": "sheet", "aria-labelledby": "sheet-title" },
    html(
      "div",
      { class: "paper", "data-fit": true },
      html("header", {}, sheet.final && honours(sheet), html("h2", { id: "sheet-title" }, sheet.title)),
      html("table", {}, html("thead", {}, head), html("tbody", {}, lines)),
      sheet.footnote && html("p", {}, prose(sheet.footnote)),
    ),
  );
}
