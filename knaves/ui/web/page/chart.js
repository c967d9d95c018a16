// Chances are drawn as a line over an area, and any other values as bars. A chart fills whatever box it is given.

/** @import { Chart } from "./scene.js" */

import { classes, html, svg } from "./dom.js";
import { t } from "./texts.js";

/** @param {Chart} chart */
export function chartElement(chart) {
  const known = chart.values.flatMap((value, place) => (value === null ? [] : [{ value, place }]));
  const values = known.map(({ value }) => value);
  const [low, high] = chart.fractions ? [0, 1] : [Math.min(0, ...values), Math.max(1, ...values)];
  // Places and sizes are in hundredths of the box.
  const step = 100 / Math.max(1, chart.values.length);
  const x = (/** @type {number} */ place) => step * (place + 0.5);
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
  const label = (/** @type {number} */ value) =>
    chart.fractions ? `${Math.round(100 * value)}%` : String(Number(value.toPrecision(6))).replace("-", "−");

  const rules = [...new Set([low, chart.fractions ? 0.5 : 0, high])].flatMap((value) => [
    svg("line", { class: "rule", x1: 0, x2: "100%", y1: `${y(value)}%`, y2: `${y(value)}%` }),
    (chart.fractions || value === low || value === high) &&
      svg("text", { x: -5, y: `${y(value)}%`, dy: "0.35em" }, label(value)),
  ]);
  const marks = known.map(({ value, place }) => {
    const marked = chart.marked.includes(place);
    const [paint, title] = [{ class: classes({ mark: true, marked }) }, svg("title", {}, label(value))];
    if (chart.fractions) {
      return marked && svg("circle", { ...paint, cx: `${x(place)}%`, cy: `${y(value)}%`, r: 4.5 }, title);
    }
    const [width, height] = [Math.min(10, 0.7 * step), Math.max(4, Math.abs(y(value) - y(0)))];
    const box = {
      x: `${x(place) - width / 2}%`,
      y: `${Math.min(y(value), y(0))}%`,
      width: `${width}%`,
      height: `${height}%`,
    };
    return svg("rect", { ...paint, ...box, rx: 2 }, title);
  });
  const line = known.map(({ value, place }) => `${x(place)},${y(value)}`).join(" ");
  const curve =
    chart.fractions &&
    known.length > 0 &&
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `${x(known[0].place)},100 ${line} ${x(known[known.length - 1].place)},100` }),
      svg("polyline", { points: line }),
    );
  const cursor =
    chart.current !== null &&
    svg("rect", { class: "current", x: `${x(chart.current) - step / 2}%`, width: `${step}%`, height: "100%", rx: 3 });
  const words = chart.values.map((value, place) => {
    const written = value === null ? t("unknown") : label(value);
    return chart.marked.includes(place) ? t("{value} (marked)", { value: written }) : written;
  });
  return html(
    "figure",
    { class: "chart" },
    chart.heading && html("figcaption", {}, chart.heading),
    svg("svg", { role: "img", "aria-label": words.join(", ") || t("No values yet") }, cursor, rules, curve, marks),
  );
}
