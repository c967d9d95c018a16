// What tables and pages both have: facts, buttons, the message and the question.

/** @import { Button, Fact, Scene } from "./scene.js" */

import { prose, spoken } from "./cards.js";
import { classes, html } from "./dom.js";
import { icon } from "./icons.js";

/** @type {Record<string, string>} */
const KEY_CAPS = { Left: "←", Right: "→", Up: "↑", Down: "↓", Escape: "Esc", PageUp: "PgUp", PageDown: "PgDn" };
// Buttons that are meant to be pressed again and again. Any other takes a double click as one.
const STEPPING_KEYS = ["Left", "Right", "Up", "Down", "PageUp", "PageDown"];
const WAYS_OUT = ["back", "leave"];

/** @param {string} key */
export function keyCap(key) {
  return key && html("kbd", { "aria-hidden": true }, KEY_CAPS[key] ?? key);
}

/** @param {Button} button */
export function isRepeatable({ id, key }) {
  return id === "undo" || STEPPING_KEYS.includes(key);
}

/** @param {Button} button Whether this browser should offer it. iPhones have no full screen. */
export function isOffered({ id, hidden }) {
  return !hidden && (id !== "full_screen" || document.fullscreenEnabled);
}

/** @param {Scene} scene The button that goes up a screen, which is drawn as an arrow in the top corner. */
export function wayOut({ tools }) {
  return tools.find((tool) => WAYS_OUT.includes(tool.id) && !tool.hidden);
}

/**
 * A disabled button can still be pressed, and then says why it does nothing.
 * @param {Button} button
 * @param {string} kind
 * @returns {import("./dom.js").Attributes}
 */
function buttonAttributes(button, kind) {
  return {
    type: "button",
    class: `button ${kind}`,
    "data-id": button.id,
    "data-run": button.command,
    "data-repeat": isRepeatable(button),
    "aria-disabled": !button.enabled,
    "aria-keyshortcuts": button.key.replace(/^(Left|Right|Up|Down)$/, "Arrow$1") || null,
  };
}

/**
 * @param {Button} button
 * @param {string} kind
 * @param {boolean} pictured Whether it has its icon before its label.
 */
export function buttonElement(button, kind, pictured = false) {
  const detail = button.detail !== "" && html("small", {}, " ", prose(button.detail));
  const words = html("span", { class: "label", "data-fit": true }, prose(button.label), detail);
  return html("button", buttonAttributes(button, kind), pictured && icon(button.id), words, keyCap(button.key));
}

/**
 * Only its icon, or its label if it has none.
 * @param {Button} button
 * @param {string} kind
 */
export function iconButton(button, kind = "round") {
  const [picture, name] = [icon(button.id), spoken([button.label, button.detail].filter(Boolean).join(": "))];
  if (!picture) return buttonElement(button, "tool");
  return html(
    "button",
    { ...buttonAttributes(button, kind), "aria-label": name, title: name, "data-detail": button.detail || null },
    picture,
  );
}

/** @param {Fact[]} facts */
export function factList(facts) {
  const item = (/** @type {Fact} */ { id, label, value, tone }) =>
    html(
      "div",
      { class: classes({ "for-keyboard": id === "seed" }) },
      html("dt", {}, label),
      html("dd", { class: tone }, prose(value)),
    );
  return facts.length > 0 && html("dl", { class: "facts", "data-id": "facts" }, facts.map(item));
}

/** @param {Scene} scene */
export function message(scene) {
  return html("p", { class: `message ${scene.tone}`, "data-id": "message" }, prose(scene.message));
}

/** @param {Scene} scene */
export function question(scene) {
  return html("p", { class: "question", "data-id": "question" }, prose(scene.question));
}
