// The score sheet's panels and keypad.

/** @import { Button, Lives, Scoreboard, ScorePanel } from "./scene.js" */

import { prose } from "./cards.js";
import { classes, html } from "./dom.js";
import { buttonElement } from "./parts.js";

// With more lives than this, a bar shows them instead of a bead for each.
const MOST_BEADS = 15;

/** @param {Lives} lives */
function livesElement({ lost, limit }) {
  const left = Math.max(0, limit - lost);
  if (limit > MOST_BEADS) return html("span", { class: "life-bar", "aria-hidden": true, "--left": left / limit });
  const beads = Array.from({ length: limit }, (_, place) => html("i", { class: place < left && "alive" }));
  return html("span", { class: "life-beads", "aria-hidden": true }, beads);
}

/**
 * @param {ScorePanel} panel
 * @param {number} seat
 */
function panelElement(panel, seat) {
  const { choose } = panel;
  const buttons = panel.buttons.map((button) => buttonElement(button, "tool"));
  const face = [
    html("span", { class: "player" }, panel.name),
    " ",
    html("span", { class: `total ${panel.lives?.tone ?? ""}`, "data-id": `total ${panel.score}` }, panel.score),
    " ",
    panel.lives && livesElement(panel.lives),
    html(
      "span",
      { class: "states" },
      panel.badges.map((badge) => html("span", {}, badge, " ")),
      panel.note && html("b", {}, prose(panel.note), " "),
    ),
    choose && html("span", { class: "verb", "data-for": choose.id }, prose(choose.label)),
  ];
  const tappable = choose && { type: "button", "data-run": choose.command, "aria-disabled": !choose.enabled };
  return html(
    "div",
    {
      class: classes({ scorecard: true, idle: panel.idle, marked: panel.marked }),
      role: "group",
      "aria-label": panel.name,
      "data-id": `seat ${seat}`,
    },
    html(choose ? "button" : "div", { class: "standing", ...tappable }, face),
    buttons.length > 0 && html("div", { class: "deeds" }, buttons),
  );
}

/** @param {Button} key Two quick taps on it count as two, as for a pair of queens. */
function keyElement(key) {
  const element = buttonElement({ ...key, key: "" }, "tool");
  element.dataset.repeat = "true";
  return element;
}

/** @param {Scoreboard} board */
export function scoreboardElement({ heading, panels, keypad }) {
  return html(
    "section",
    { class: "scoreboard", "data-players": panels.length },
    heading && html("h2", {}, prose(heading)),
    html("div", { class: "scorecards" }, panels.map(panelElement)),
    keypad.length > 0 && html("div", { class: "keypad", "data-id": "keypad" }, keypad.map(keyElement)),
  );
}
