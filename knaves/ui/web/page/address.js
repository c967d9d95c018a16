// Keeps the browser's history in step with the screens: an entry for each one that is open, so that Back closes one.

/** @import { Frame } from "./scene.js" */

// In milliseconds. A browser says nothing when the entries that it is asked to go back to are gone.
const LONGEST_TRAVEL = 3000;

export class AddressBar {
  #navigate;
  /** @type {number} */
  #depth = history.state?.depth ?? 0; // That of the entry at which the browser stands.
  /** @type {{depth: number, hash: string} | null} */
  #wanted = null;
  #travelling = 0; // A timer, which runs while the browser is going back at our request.

  /** @param {(message: {address?: string, back?: number}) => void} navigate Told where the person has gone. */
  constructor(navigate) {
    this.#navigate = navigate;
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => (this.#travelling ? this.#arrive() : this.#moved()));
  }

  /** @param {Frame} frame */
  follow({ address, depth }) {
    // A guest has no screen under the table, and gets a spare entry so that a stray Back does not leave it.
    this.#wanted = address ? { depth, hash: `#${address}` } : { depth: depth + 1, hash: location.hash };
    if (!this.#travelling) this.#settle();
  }

  #settle() {
    if (!this.#wanted) return;
    const { depth, hash } = this.#wanted;
    if (this.#depth > depth) {
      this.#travelling = setTimeout(() => this.#arrive(), LONGEST_TRAVEL);
      history.go(depth - this.#depth);
      this.#depth = depth;
      return;
    }
    const here = location.pathname + location.search;
    if (this.#depth === 0 && depth > 0) history.replaceState({ depth: 0 }, "", here + (hash && "#/"));
    while (this.#depth < depth) history.pushState({ depth: ++this.#depth }, "", here + hash);
    if (location.hash !== hash || history.state?.depth !== depth) history.replaceState({ depth }, "", here + hash);
  }

  #arrive() {
    clearTimeout(this.#travelling);
    this.#travelling = 0;
    this.#settle();
  }

  /** The person has gone back or forward, or has changed the address, which adds an entry. */
  #moved() {
    const before = this.#depth;
    this.#depth = history.state?.depth ?? before + 1;
    // The table's menu is the page's own and has no entry, so Back closes it and the entry is put back.
    const menu = document.querySelector("#menu[open]");
    if (menu instanceof HTMLDialogElement && this.#depth < before) {
      menu.close();
      return this.#settle();
    }
    this.#navigate(this.#depth < before ? { back: before - this.#depth } : { address: location.hash || "#/" });
  }
}
