// Notices that stand until their cause has gone, though others may cover them for a while.

import { button, byId, make, notify } from "./dom.js";
import { Refusal } from "./server.js";

/** @typedef {"server" | "file"} Subject */
/** @type {Map<Subject, {words: string, answers: HTMLElement}>} */
const standing = new Map();

/** Show the most pressing one again, unless the place is taken by other news. */
export function restate() {
  const notice = standing.get("server") ?? standing.get("file");
  if (notice && ["", notice.words].includes(byId("notice").textContent))
    notify(notice.words, notice.answers);
}

/** @param {Subject} subject */
export function withdraw(subject) {
  if (standing.get(subject)?.answers.isConnected) notify("");
  standing.delete(subject);
  restate();
}

/** @param {Subject} subject @param {string} words @param {Record<string, () => unknown>} choices */
export function stand(subject, words, choices) {
  if (standing.get(subject)?.words === words) return;
  const buttons = Object.entries(choices).map(([label, act]) =>
    button(label, async () => {
      withdraw(subject);
      await Promise.resolve(act()).catch(complain);
    }),
  );
  const answers = make("span.row", {}, ...buttons);
  standing.set(subject, { words, answers });
  notify(words, answers);
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message);
}
