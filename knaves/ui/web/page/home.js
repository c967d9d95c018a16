// The top of the home screen: the garden with the four knaves, one large button, and a picture of each game.

/** @import { Button, Poster } from "./scene.js" */

import { html } from "./dom.js";
import { cardFace } from "./faces.js";
import { buttonElement } from "./parts.js";
import { scenery, settingName } from "./scenery.js";

/** @param {string[]} cards */
function fan(cards) {
  const tiles = cards.map((card, place) => html("i", { "--turn": place - (cards.length - 1) / 2 }, cardFace(card)));
  return html("span", { class: "fan", "aria-hidden": true }, tiles);
}

export function emblem() {
  return html("div", { class: "emblem", "data-id": "emblem" }, scenery("garden"), fan(["JS", "JH", "JC", "JD"]));
}

/** @param {Button} button */
export function playElement(button) {
  return buttonElement({ ...button, key: "" }, "answer play", true);
}

/** @param {Poster[]} posters */
export function postersElement(posters) {
  const pictures = posters.map(({ id, label, detail, command, setting, cards }) =>
    html(
      "button",
      { type: "button", class: "poster", "data-id": id, "data-run": command, "data-setting": settingName(setting) },
      html("span", { class: "picture" }, scenery(setting, false), html("span", { class: "cloth" }), fan(cards)),
      html("span", { class: "label" }, html("b", { "data-fit": true }, label), " ", html("small", {}, detail)),
    ),
  );
  return html("div", { class: "posters", "data-id": "posters" }, pictures);
}
