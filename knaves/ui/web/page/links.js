// An address to hand on: its QR code, and buttons to copy it or share it.

/** @import { Link } from "./scene.js" */

import { briefNotice } from "./announce.js";
import { prose } from "./cards.js";
import { html, svg } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./texts.js";

const QUIET_ZONE = 4;

/** @param {string[]} code */
function codeElement(code) {
  const modules = code.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = code.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const sheet = { class: "code", viewBox, role: "img", "aria-label": t("QR code of the link") };
  return svg("svg", sheet, svg("path", { d: modules.join("") }));
}

/** @param {Link} link */
export function linkElement({ code, heading, text }) {
  /** @type {(way: string, label: string) => HTMLElement} */
  const button = (way, label) =>
    html("button", { type: "button", class: "button tool", "data-link": way }, icon(way), label);
  return html(
    "div",
    { class: "link", role: "group", "aria-label": heading || null },
    code.length > 0 && codeElement(code),
    html(
      "div",
      {},
      heading && html("h2", {}, prose(heading)),
      html("code", {}, text),
      html("div", { class: "buttons" }, "share" in navigator && button("share", t("Share")), button("copy", t("Copy"))),
    ),
  );
}

/**
 * Browsers keep the clipboard from pages that came over plain HTTP. There the link is left selected.
 * @param {HTMLElement} button
 */
export async function passOnLink(button) {
  const link = button.closest(".link")?.querySelector("code");
  if (!link) return;
  const url = link.textContent ?? "";
  // Closing the share sheet without choosing counts as a failure.
  if (button.dataset.link === "share") return navigator.share({ url }).catch(() => {});
  getSelection()?.selectAllChildren(link);
  const isCopied = await navigator.clipboard?.writeText(url).then(
    () => true,
    () => false,
  );
  briefNotice(isCopied ? t("The link is copied.") : t("The link is selected, so you can copy it."));
}
