// What is told rather than drawn: news for a screen reader, and notices.

/** @import { Layer, Tabletop } from "./scene.js" */

import { spoken } from "./cards.js";
import { all, html } from "./dom.js";

const NOTICE_MILLISECONDS = 7000;
const [notices] = all("#notices");
const [live] = all("#spoken");

/**
 * @param {Tabletop} before
 * @param {Tabletop} now
 */
function addedLines(before, now) {
  return now.log.filter((line, place) => line !== before.log[place + now.log_start - before.log_start]);
}

/**
 * @param {Layer | undefined} before
 * @param {Layer} now
 */
export function announce(before, { screen, scene }) {
  const old = before?.screen === screen ? before.scene : null;
  const events =
    old?.body.type === "Tabletop" && scene.body.type === "Tabletop" ? addedLines(old.body, scene.body) : [];
  const notes = [old, scene].map((each) =>
    each?.body.type === "Tabletop"
      ? each.body.notes.map((note) => (note.type === "Text" ? note.text : "")).join(" ")
      : "",
  );
  const news = [
    ...events.slice(-12),
    notes[0] !== notes[1] && notes[1],
    scene.message !== old?.message && !events.some((line) => scene.message.includes(line)) && scene.message,
    (scene.question !== old?.question || events.length > 0) && scene.question,
  ].filter(Boolean);
  // A modal dialog silences all that is outside it.
  const place = all("dialog[open]")[0] ?? document.body;
  // At one keyboard, what was said of one hand is not for the next person.
  if (!old) live.replaceChildren();
  if (live.parentNode !== place) place.append(live);
  if (news.length > 0) live.append(html("p", {}, spoken(news.join(" "))));
  while (live.childElementCount > 3) live.firstChild?.remove();
}

/**
 * Shows a line over everything, and gives back a function that takes it away.
 * @param {string} text
 */
export function notice(text) {
  const line = html("p", {}, text);
  notices.append(line);
  notices.hidePopover();
  notices.showPopover();
  return () => line.remove();
}

/** @param {string} text */
export function briefNotice(text) {
  setTimeout(notice(text), NOTICE_MILLISECONDS);
}
