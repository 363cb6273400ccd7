// Getting unsaved work to the server's disk, and holding it while the server is away.

import { ask, Refusal } from "./server.js";

/**
 * @typedef {{name: string, text: string, version: string | null}} File as last read or saved
 * @typedef {{id: string, time: number}} Mark a draft as it was at one time
 * @typedef {{file: File, text: string, is_pattern: boolean, title: string}} Work
 * @typedef {Mark & Work & {origin?: Mark | null}} Draft
 * @typedef {{id: string, draft: Draft | null, origin: Mark | null}} Keep
 */

/** What the server has yet to hear, by draft. @type {Map<string, Keep>} */
const unsent = new Map();
/** @type {Promise<void> | null} */
let sending = null;
/** How this folder's keys in the browser's storage begin. */
let prefix = "";

/** @returns {Promise<Draft[]>} newest first */
export const offeredDrafts = () => flush().then(list, list);
const list = () => ask("drafts");

/** @param {string} id @returns {Promise<Draft | null>} */
export const findDraft = async (id) => (await ask(`draft/${id}`)).draft;

/** Stop offering a draft. A tab that has it open keeps it. @param {Mark} mark */
export const shelve = ({ id, time }) => ask("shelve", { id, time });

/** The browser's storage is only a second line, and throws when it is blocked or full. */
function withStorage(/** @type {(storage: Storage) => unknown} */ use) {
  try {
    use(localStorage);
  } catch {}
}

function stash() {
  for (const [id, asked] of unsent)
    withStorage((storage) => storage.setItem(`${prefix}/${id}`, JSON.stringify(asked)));
}

async function sendAll() {
  for (const [id, asked] of unsent) {
    await ask("draft", asked);
    if (unsent.get(id) !== asked) continue; // its successor comes later in this loop
    unsent.delete(id);
    withStorage((storage) => storage.removeItem(`${prefix}/${id}`));
  }
}

/** Resolves once the server has everything. What it does not get is kept for the next try. */
export function flush() {
  sending ??= sendAll()
    .catch((error) => {
      stash();
      throw error;
    })
    .finally(() => {
      sending = null;
    });
  return sending;
}

/** @param {Keep} asked */
export function keep(asked) {
  unsent.delete(asked.id); // so that it goes to the back of the queue
  unsent.set(asked.id, asked);
  flush().catch(() => {}); // the watch tries again, and says what is wrong
}

/** An entry of the browser's storage: a stash, or a draft of version 2.0.0. @returns {Keep} */
function fromStorage(/** @type {string} */ json) {
  const stored = JSON.parse(json);
  if (stored.id) return stored;
  const { file, text, isPattern, title } = stored;
  const id = crypto.randomUUID();
  const draft = { id, time: Date.now(), file, text, is_pattern: isPattern, title };
  return { id, draft, origin: null };
}

/** Move to the disk whatever earlier pages left in this browser. @param {string} folder */
export async function startDrafts(folder) {
  prefix = `bdpq:${folder}:`;
  addEventListener("pagehide", stash);
  addEventListener("beforeunload", (event) => {
    if ([...unsent.values()].some((asked) => asked.draft)) event.preventDefault();
  });
  /** @type {[string, string][]} */
  let entries = [];
  withStorage((storage) => {
    entries = Object.entries(storage);
  });
  for (const [key, json] of entries) {
    if (!key.startsWith(prefix) || key === `${prefix}/last`) continue;
    try {
      await ask("draft", fromStorage(json));
      withStorage((storage) => storage.removeItem(key));
    } catch (error) {
      // It stays where it is, and the studio still opens.
      if (!(error instanceof Refusal || error instanceof SyntaxError)) throw error;
    }
  }
}
