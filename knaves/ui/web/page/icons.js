// Line icons on a sheet of 24 by 24, by the id of the button or row that they go with.

import { svg } from "./dom.js";
import { oval } from "./drawings.js";

const RING = oval(12, 12, 9);
const BACK = "M15 5l-7 7 7 7";
const ONWARD = "M9 5l7 7-7 7";
const AGAIN = "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13";
const BOOK = "M12 7v13M12 7C10 5 6 4.5 3 5v13c3-.5 7 0 9 2 2-2 6-2.5 9-2V5c-3-.5-7 0-9 2";
const PEOPLE = `${oval(9, 8, 3.5)}M2.5 20c0-8 13-8 13 0M16 4.7c4 1 4 5.6 0 6.6M18 14.5c2.5 1 3.5 3 3.5 5.5`;
const CARDS = "M10 4h10v15H10zM10 6L3.5 8l4 13 6-2";
const GRID = "M4 4h16v16H4zM4 12h16M12 4v16";
const BARS = "M5 20v-7M12 20V5M19 20V10";
const LENS = `${oval(10.5, 10.5, 6.5)}M15.5 15.5l5 5`;
const LIST = "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1";
const CAP = "M2 9l10-5 10 5-10 5zM6 11.5V16c3 3 9 3 12 0v-4.5M22 9v6";
const CROSS = "M6 6l12 12M18 6L6 18";
const PLAY = "M8 4.5v15l12-7.5z";
const FOLDER = "M3 6h6l2 2.5h10V19H3z";
const PENCIL = "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4";
const SEND = "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2";
const SAVE = "M12 4v11M7 10l5 5 5-5M5 20h14";
const MARK = "M6 4h12v17l-6-5-6 5z";
const EYE = `M2 12c5-9 15-9 20 0-5 9-15 9-20 0${oval(12, 12, 2.5)}`;
const CLOCK = `${RING}M12 7v5l3.5 2`;

/** @type {Record<string, string>} */
const ICONS = {
  actions: LIST,
  analysis_board: GRID,
  back: BACK,
  board: GRID,
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  close: CROSS,
  continue: PLAY,
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  data: FOLDER,
  earlier: "M12 5l-7 7 7 7M19 5l-7 7 7 7",
  figures: BARS,
  first: "M6 5v14M18 5l-7 7 7 7",
  full_screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  guided_deal: CAP,
  help: `${RING}M9.3 9.5c0-3.5 5.5-3.5 5.5 0 0 2-2.8 2-2.8 4.2M12 17h.1`,
  hide: `${EYE}M4 20L20 4`,
  hint: "M9.5 21h5M9 17.5c0-3-3.5-4-3.5-8.5 0-8 13-8 13 0 0 4.5-3.5 5.5-3.5 8.5z",
  house_rules: "M3 11l9-7 9 7M6 9v11h12V9M10 20v-6h4v6",
  invite_friends: PEOPLE,
  keep: MARK,
  knock:
    "M5 11V8c0-2.5 3.5-2.5 3.5 0v3M8.5 7c0-2.5 3.5-2.5 3.5 0v4M12 7c0-2.5 3.5-2.5 3.5 0v4M15.5 8.5c0-2.5 3.5-2.5 3.5 0V14c0 3-2 4.5-3 5v2H8v-2c-2-1-4-3-4-6 0-1.5 1-2 2-2h5c2 0 2 3 0 3H9",
  last: "M18 5v14M6 5l7 7-7 7",
  last_trick: CLOCK,
  later: "M12 5l7 7-7 7M5 5l7 7-7 7",
  learn_to_play: CAP,
  leave: BACK,
  main_line: "M7 3v18M7 15c0-6 10-2 10-9M14 8l3-3 3 3",
  match: CARDS,
  menu: "M4 7h16M4 12h16M4 17h16",
  my_games: CLOCK,
  names: PENCIL,
  new_match: "M12 5v14M5 12h14",
  next: ONWARD,
  next_mistake: "M12 4L2.5 20h19zM12 10v4.5M12 17.3h.1",
  pause: "M8 5v14M16 5v14",
  play: PLAY,
  players: PEOPLE,
  previous: BACK,
  quit: "M12 3v9M7 6.5a8 8 0 1 0 10 0",
  rematch: AGAIN,
  restart: AGAIN,
  review: LENS,
  rules: BOOK,
  save: SAVE,
  save_study: MARK,
  score: PENCIL,
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${oval(15, 7, 2.7)}${oval(9, 17, 2.7)}`,
  several_people: PEOPLE,
  share: SEND,
  show: EYE,
  solution: `${oval(8, 15, 4)}M11 12l9-9M16 7l3 3`,
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9c1.7 1.7 1.7 4.3 0 6M18 6c3.5 3.5 3.5 8.5 0 12",
  statistics: BARS,
  studies: "M5 8h4c-2-6 8-6 6 0h4v4c-5-2-5 6 0 4v4H5z",
  summary: "M4 4v16h16M7 15l4-5 3 3 5-7",
  undo: "M9 4L4 9l5 5M4 9h10c8 0 8 11 0 11h-3",
  tally: LIST,
  save_record: SAVE,
  review_last: LENS,
  unfinished_games: FOLDER,
  watch: EYE,
};

/** @param {string} id Of an id such as `knock:2`, the first part counts. Gives false if it has no icon. */
export function icon(id) {
  const name = id.split(":")[0];
  const sheet = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return Object.hasOwn(ICONS, name) && svg("svg", sheet, svg("path", { d: ICONS[name] }));
}
