// The document that this tab has open: its file, its draft, and how it comes back after a reload.

import { byId } from "./dom.js";
import { findDraft, keep, offeredDrafts, shelve } from "./drafts.js";
import { stand, withdraw } from "./notices.js";
import { pref } from "./prefs.js";
import { announce, begin, onChange, project, retype, settled } from "./project.js";
import { ask } from "./server.js";

/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {import("./drafts.js").File} File */

/**
 * @typedef {object} Desk
 * @property {string} id of its draft
 * @property {File} file
 * @property {import("./drafts.js").Mark | null} origin the draft that it carries on from
 * @property {boolean} [isGone] the file is no longer on disk
 * @property {string | null} [asked] a version on disk that the user has been told of
 * @property {string} [kept] what its draft was last made from
 */

/** A new object for each document, so that late answers can tell that theirs has gone. @type {Desk} */
export let desk = { id: "", file: { name: "", text: "", version: null }, origin: null };
/** @type {Record<string, string>} */
let starters;
/** The texts that files start as, where the command gave one. @type {Map<string | null, string>} */
const beginnings = new Map();

export const isPatternName = (/** @type {string} */ name) =>
  name !== "" && !name.toLowerCase().endsWith(".toml");
export const stemOf = (/** @type {string} */ name) => name.replace(/\.[^./]*$/, "");
export const titleOf = (/** @type {string} */ name) => stemOf(name).replace(/.*\//, "");
export const isEdited = () => project.text !== desk.file.text;
export const isUnsaved = () => isEdited() || Boolean(desk.isGone);
export const dateOf = (/** @type {Draft} */ draft) =>
  new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** The text is null if there is no such file, or if `version` is still its version. */
export const read = (/** @type {string} */ name, version = "") =>
  ask(`file?${new URLSearchParams({ name, version })}`);

/** A tab's history is its own, outlives a reload, and works where site data is blocked. */
export function remember() {
  const { title, marks } = project;
  history.replaceState({ id: desk.id, file: desk.file, title, marks }, "");
}

/** @param {import("./drafts.js").Work} work @param {Partial<Desk>} [from] */
function lay({ file, text, is_pattern, title }, from = {}) {
  withdraw("file");
  desk = { id: crypto.randomUUID(), file, origin: null, ...from };
  begin({ text, isPattern: is_pattern, title, file: file.name });
  if (file.text && isEdited())
    project.past.push({ text: file.text, isPattern: isPatternName(file.name) });
  remember();
  announce();
}

/** @param {File} file @param {string} title */
function layFile(file, title) {
  lay({ file, text: file.text, is_pattern: isPatternName(file.name), title });
}

/** The file has been saved or read again. @param {File} file */
export function setFile(file) {
  withdraw("file");
  Object.assign(desk, { file, isGone: false, asked: undefined });
  project.file = file.name;
  remember();
}

/** Take the file's text in place of ours, as a step that can be undone. @param {File} file */
export function follow(file) {
  setFile(file);
  retype({ text: file.text, isPattern: isPatternName(file.name) });
}

/** Carry on in a copy, since the tab that wrote the draft may still be open. @param {Draft} draft */
export function resume(draft) {
  lay(draft, { origin: { id: draft.id, time: draft.time } });
}

/** @param {Draft} draft */
function resumeAndSay(draft) {
  resume(draft);
  stand("file", `This is your unsaved work of ${dateOf(draft)}.`, {
    "Carry on": () => {},
    "Discard it": async () => {
      desk.origin = null;
      if (desk.file.text) follow(desk.file);
      else retype(blankFor(desk.file.name));
      await shelve(draft);
    },
  });
}

/** What a file that is not there yet starts as. @param {string} name */
function blankFor(name) {
  const isPattern = isPatternName(name);
  return { text: beginnings.get(name) || (isPattern ? "6\n\n" : starters.blank), isPattern };
}

/** @param {string} starter */
export function start(starter) {
  const title = starter === "blank" ? "floor" : starter;
  const isSized = /^\[size\]/m.test(starters[starter]);
  const units = isSized ? '[size]\nunits = "imperial"' : '[size]\nunits = "imperial"\n\n[floor]';
  const inFeet = starters[starter].replace(isSized ? "[size]" : "[floor]", units);
  const text = pref("units") === "imperial" ? inFeet : starters[starter];
  layFile({ name: "", text, version: null }, title);
}

/** @param {string} name */
async function newestDraftOf(name) {
  return (await offeredDrafts()).find((draft) => draft.file.name === name);
}

/** Open a file at its newest draft, or else as it is on disk. @param {string} name */
export async function open(name) {
  await settled();
  const draft = await newestDraftOf(name);
  if (draft) return resumeAndSay(draft);
  const { text, version } = await read(name);
  const { text: blank, isPattern } = blankFor(name);
  const file = { name, text: text ?? "", version };
  lay({ file, text: text ?? blank, is_pattern: isPattern, title: titleOf(name) });
}

/** Bring back what this tab had. The watch then finds any change on disk. */
async function restore(/** @type {{id: string, file: File, title: string}} */ { id, file, title }) {
  const own = await findDraft(id);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A duplicated tab has the same history, and must not write to the same draft.
  if (own && arrival?.type !== "reload") return resume(own);
  if (own) return lay(own, { id, origin: own.origin, kept: "an earlier page's work" });
  const other = file.name && (await newestDraftOf(file.name));
  layFile(file, title);
  if (other)
    stand("file", `There is unsaved work on ${file.name}, of ${dateOf(other)}.`, {
      "Open it": () => resume(other),
      "Not now": () => {},
    });
}

function keepDraft() {
  const { id, file, origin } = desk;
  const { text, isPattern, title } = project;
  const work = isUnsaved() ? { file, text, is_pattern: isPattern, title } : null;
  const kept = JSON.stringify(work);
  if (kept === (desk.kept ?? "null")) return;
  desk.kept = kept;
  keep({ id, origin, draft: work && { id, time: Date.now(), ...work } });
}

function showName() {
  const { name, version } = desk.file;
  const saved = project.mistake ? " · saved, with a mistake" : " · saved";
  const state = isUnsaved() ? " · unsaved" : version ? saved : "";
  const words = (name || "New design") + state;
  if (byId("name").textContent !== words) byId("name").textContent = words;
}

/** @param {import("./types.js").Setup} setup @returns {Promise<boolean>} whether there was anything to open */
export async function startDesk(setup) {
  starters = setup.starters;
  beginnings.set(setup.first, setup.first_text);
  onChange(keepDraft);
  onChange(showName);
  project.marks = history.state?.marks ?? null;
  if (history.state) await restore(history.state);
  else if (setup.first) await open(setup.first);
  else {
    const [newest] = await offeredDrafts();
    if (!newest) return false;
    resumeAndSay(newest);
  }
  return true;
}
