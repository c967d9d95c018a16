// Decides where each of a table's buttons goes. A reserved place shows its own button or nothing.

/** @import { Button, Scene, Tabletop } from "./scene.js" */

import { isOffered, wayOut } from "./parts.js";

// The keys that move through a hand. With a pointer, one takes the card itself.
const CURSOR_KEYS = ["Left", "Right", "Enter"];
const IN_THE_BAR = ["hint", "undo", "hide", "chat"];
const IN_A_WIDE_BAR = [...IN_THE_BAR, "last_trick", "rules", "help", "sound", "full_screen"];
// The jumps to either end of a line of play give way to prominent tools.
const ENDS = ["first", "last"];
// In pixels.
const WIDE_BAR = 860;
const MOST_BETWEEN_PLACES = 2;

/**
 * Whether the words and buttons stand beside the table instead of under it.
 * @param {Tabletop} table
 */
export function isSideways(table) {
  return innerWidth > 1.2 * innerHeight && (innerHeight < 560 || isLookedOver(table));
}

/** @param {Tabletop} table Whether it is a study, a review or the board. A match in play has cues and hidden hands. */
export function isLookedOver({ seats, staging }) {
  return !staging.sheet && (staging.cues.length === 0 || seats.slice(1).some((seat) => seat.cards));
}

/**
 * The button for each reserved place: by the place's name, or for a panel by its seat's number.
 * @param {Scene} scene
 * @param {Tabletop} table
 */
function reservedPlaces({ answers }, { staging }) {
  /** @type {Map<string, Button | undefined>} */
  const places = new Map();
  for (const { button: id, place, seat } of staging.reservations) {
    const button = answers.find((answer) => answer.id === id);
    // The knocker stays in view while it is refused. A tap on it then tells why.
    const isDrawn = place === "hand_right" ? !staging.sheet : button?.enabled && isOffered(button);
    places.set(place === "panel" ? String(seat) : place, isDrawn ? button : undefined);
  }
  return places;
}

/**
 * @param {Scene} scene
 * @param {Tabletop} table
 */
export function arrangeButtons(scene, table) {
  const { reservations, sheet } = table.staging;
  const [places, out, tools] = [reservedPlaces(scene, table), wayOut(scene), scene.tools.filter(isOffered)];
  const play = table.hand.buttons.filter(
    (button) => isOffered(button) && button.enabled && !CURSOR_KEYS.includes(button.key),
  );
  const free = [...play, ...scene.answers].filter(
    (answer) => isOffered(answer) && answer.id !== out?.id && !reservations.some(({ button }) => button === answer.id),
  );
  // Where nothing is reserved beside the person's panel, the steps back and on stand there, or else Play.
  const steps = free.some(({ id }) => id === "previous");
  for (const [place, id] of Object.entries({ seat_left: "previous", seat_right: steps ? "next" : play[0]?.id })) {
    const index = free.findIndex((button) => button.id === id);
    if (index >= 0 && !places.has(place)) places.set(place, free.splice(index, 1)[0]);
  }
  const barred = innerWidth >= WIDE_BAR && !isSideways(table) ? IN_A_WIDE_BAR : IN_THE_BAR;
  const bar = tools.filter((tool) => barred.includes(tool.id) && !free.some(({ id }) => id === tool.id));
  const prominent = tools.filter((tool) => tool.prominent && !bar.includes(tool));
  const answers = free.filter(({ id }) => prominent.length === 0 || !ENDS.includes(id));
  if (places.has("row_left") && !sheet) {
    answers.splice(MOST_BETWEEN_PLACES);
    prominent.splice(MOST_BETWEEN_PLACES - answers.length);
  }
  return {
    out,
    bar,
    places,
    answers,
    prominent,
    menu: [...free.filter((button) => !answers.includes(button)), ...tools],
  };
}
