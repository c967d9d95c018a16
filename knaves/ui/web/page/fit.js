// Names and translations can be of any length. Text in an element marked data-fit shrinks until it fits its box.

import { all } from "./dom.js";

const SIZES = [0.92, 0.84, 0.76, 0.68, 0.6];

/** @param {HTMLElement} element */
function overflows({ scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return scrollWidth > clientWidth || scrollHeight > clientHeight + 1;
}

/** Each pass measures all and then changes all, so the browser lays the page out once a pass. */
export function fitText() {
  let tight = all("[data-fit]");
  for (const size of SIZES) {
    tight = tight.filter(overflows);
    for (const element of tight) element.style.setProperty("--fit", String(size));
  }
  for (const element of tight.filter(overflows)) element.style.overflowWrap = "anywhere";
}
