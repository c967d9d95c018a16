// Each drawing is built once, on first use, in a hidden sheet. Every place that shows it only refers to it.

import { svg } from "./dom.js";

const sheet = svg("svg", { id: "drawings", "aria-hidden": true });
document.body.append(sheet);

/**
 * Files a drawing or a gradient under its id, unless it is there already, and gives its address.
 * @param {string} id
 * @param {() => SVGElement} build
 */
export function define(id, build) {
  if (!document.getElementById(id)) sheet.append(Object.assign(build(), { id }));
  return `#${id}`;
}

/**
 * @param {string} id
 * @param {() => import("./dom.js").Child[]} parts
 * @param {import("./dom.js").Attributes} attributes
 */
export function drawing(id, parts, attributes = {}) {
  return svg("use", { href: define(id, () => svg("g", {}, parts())), ...attributes });
}

/**
 * A round shape as path data, so that many can be joined in one path.
 * @param {number} x
 * @param {number} y
 * @param {number} across The radius from side to side.
 * @param {number} down The radius from top to bottom.
 */
export function oval(x, y, across, down = across) {
  const [left, top, wide, high] = [x - across, y, across, down].map((length) => Number(length.toFixed(2)));
  return `M${left} ${top}a${wide} ${high} 0 1 0 ${2 * wide} 0a${wide} ${high} 0 1 0 ${-2 * wide} 0z`;
}

/**
 * Path data, joined from one piece for each number below `count`.
 * @param {number} count
 * @param {(index: number) => string} piece
 */
export function repeated(count, piece) {
  return Array.from({ length: count }, (_, index) => piece(index)).join("");
}
