// What tables and pages both have: the heading, facts, buttons and the message.

/** @import { Button, Fact, Scene } from "./scene.js" */

import { prose } from "./cards.js";
import { html } from "./dom.js";

/** @type {Record<string, string>} */
const KEY_CAPS = { Left: "←", Right: "→", Up: "↑", Down: "↓", Escape: "Esc", PageUp: "PgUp", PageDown: "PgDn" };

/** @param {string} key */
export function keyCap(key) {
  return key && html("kbd", { "aria-hidden": true }, KEY_CAPS[key] ?? key);
}

/**
 * A disabled button can still be pressed, and then says why it does nothing.
 * @param {Button} button
 * @param {string} kind
 */
export function buttonElement(button, kind) {
  const attributes = {
    type: "button",
    class: `button ${kind}`,
    "data-id": button.id,
    "data-run": button.command,
    "aria-disabled": !button.enabled,
    "aria-keyshortcuts": button.key.replace(/^(Left|Right|Up|Down)$/, "Arrow$1") || null,
  };
  const small = button.detail !== "" && html("small", {}, " ", prose(button.detail));
  return html("button", attributes, html("span", {}, prose(button.label), small), keyCap(button.key));
}

/**
 * @param {Button[]} buttons
 * @param {string} kind
 */
export function buttonElements(buttons, kind) {
  return buttons.filter((button) => !button.hidden).map((button) => buttonElement(button, kind));
}

/** @param {Fact[]} facts */
export function factList(facts) {
  const item = (/** @type {Fact} */ fact) =>
    html("div", {}, html("dt", {}, fact.label), html("dd", { class: fact.tone }, prose(fact.value)));
  return facts.length > 0 && html("dl", { class: "facts" }, facts.map(item));
}

/** @param {Scene} scene */
export function message(scene) {
  return html("p", { class: `message ${scene.tone}`, "data-id": "message" }, prose(scene.message));
}

/** @param {Scene} scene */
export function question(scene) {
  return html("p", { class: "question", "data-id": "question" }, prose(scene.question));
}
