// One stroke of the eraser. It takes what showed when it began, and nothing that it uncovers.

import { edit, project, settled } from "./project.js";

const MOST_POINTS = 200; // that the server takes at once

export class Eraser {
  /** @type {number[][]} */
  #waiting = [];
  /** @type {{text: string, isPattern: boolean} | null} */
  #origin = null;
  #isSending = false;

  /** Points that come while the server is busy go together. @param {number[][]} points */
  async rub(points) {
    this.#waiting = this.#waiting.concat(points);
    if (this.#isSending) return;
    this.#isSending = true;
    await settled();
    this.#origin ??= { text: project.text, isPattern: project.isPattern };
    while (this.#waiting.length) {
      const batch = this.#waiting.splice(0, MOST_POINTS);
      edit({ type: "Erase", points: batch, origin: this.#origin }, this);
    }
    this.#isSending = false;
  }
}
