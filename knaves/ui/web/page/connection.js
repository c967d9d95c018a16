// Passes frames to the page and the person's messages back, over a line. ui/web/wire.py describes both.

/** @import { ClientMessage, Frame } from "./scene.js" */

import { AddressBar } from "./address.js";
import { watchFiles } from "./files.js";
import { Line } from "./socket.js";

const BUZZ = [80, 60, 80]; // In milliseconds: on, off and on.

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} frame
 * @property {() => void} dropped
 * @property {(reason: string, canReturn?: boolean) => void} ended Nothing more is tried until `open` is called, which cannot help if `canReturn` is false.
 * @property {(fraction: number | null, text: string) => void} [progress] Of the static site's download; null at its end.
 */

/**
 * What a line tells its connection. A `preview` is a home screen to show until the line has opened.
 * @typedef {Listener & {opened(): void, preview(frame: Frame): void}} LineListener
 */

export class Connection {
  #line;
  #listener;
  #addressBar = new AddressBar((message) => this.#navigate(message));
  #sent = 0; // The number of the last message.
  #navigated = 0; // The number of the last message that asked for another screen.
  /** @type {Frame | null} */
  #shown = null;
  #previewing = false;
  /** @type {Partial<ClientMessage> | null} */
  #earlyTap = null;
  /** @type {string[]} */
  #notices = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#line = new Line({
      ...listener,
      frame: (frame) => this.#receive(frame),
      opened: () => {
        this.#sent = 0;
        this.#navigate({ address: location.hash || "#" });
      },
      preview: (frame) => {
        this.#previewing = true;
        listener.frame(frame);
      },
    });
    watchFiles(
      () => this.#shown,
      (question, message) => this.send(question, message),
    );
  }

  open() {
    this.#line.open();
  }

  /**
   * @param {number} question
   * @param {Partial<ClientMessage>} message
   */
  send(question, message) {
    if (this.#previewing) this.#earlyTap = message;
    else this.#post(question, message);
  }

  /**
   * @param {number} question
   * @param {Partial<ClientMessage>} message
   */
  #post(question, message) {
    this.#sent += 1;
    this.#line.send({ question, number: this.#sent, ...message });
  }

  /** @param {Partial<ClientMessage>} message */
  #navigate(message) {
    this.#post(0, message);
    this.#navigated = this.#sent;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#notices.push(...frame.notices);
    // A frame from before the last change of address would flash by, and put the old address back.
    if (frame.address && frame.heard < this.#navigated) return;
    this.#shown = { ...frame, notices: this.#notices.splice(0) };
    const tap = frame.depth === 0 && this.#earlyTap;
    [this.#previewing, this.#earlyTap] = [false, null];
    if (tap) this.#post(frame.question, tap);
    if (frame.buzz) navigator.vibrate?.(BUZZ);
    this.#addressBar.follow(frame);
    this.#listener.frame(this.#shown);
  }
}
