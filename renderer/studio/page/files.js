// Keeping the open document and its file in step: saving it, and watching the disk.

import { choose } from "./chooser.js";
import {
  desk,
  follow,
  isEdited,
  isPatternName,
  isUnsaved,
  read,
  setFile,
  start,
  startDesk,
  stemOf,
} from "./desk.js";
import { button, byId, inquire, make, notify } from "./dom.js";
import { download, downloadSource } from "./downloads.js";
import { flush, startDrafts } from "./drafts.js";
import { complain, restate, stand, withdraw } from "./notices.js";
import { announce, edit, project, settled } from "./project.js";
import { ask, followRestarts, Refusal } from "./server.js";

const WATCH_MS = 400;

/** The save under way, which tells whether it wrote the file. @type {Promise<boolean> | null} */
let saving = null;
let isAway = false;

/** @param {string} suggestion @returns {Promise<string | null>} */
async function askForName(suggestion) {
  const suffix = project.isPattern ? ".txt" : ".toml";
  /** @type {string | null} */
  const name = await inquire("Save as…", (answer) => {
    const input = make("input", { value: suggestion + suffix, required: true });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      answer(input.value.trim());
    };
    return [
      make(
        "form.entry",
        { onsubmit },
        make("label.field", {}, "File name", input),
        make("button.strong", {}, "Save"),
      ),
    ];
  });
  return (
    name &&
    (name.toLowerCase().endsWith(suffix) ? name : name.replace(/\.(txt|toml)$/i, "") + suffix)
  );
}

/** Write over a version that we have not seen only when the user says so. */
async function write(/** @type {string} */ name, /** @type {string} */ text) {
  const isOwn = name === desk.file.name;
  try {
    return await ask("file", { name, text, version: isOwn ? desk.file.version : null });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 409) throw error;
  }
  const { version } = await read(name);
  const question = isOwn ? `${name} has changed on disk.` : `${name} is there already.`;
  const mayWrite =
    version === null ||
    (await inquire(question, (answer) => [button("Replace it", () => answer(true))]));
  return mayWrite ? ask("file", { name, text, version }) : null;
}

/** A pattern that has become a design needs a new name. @param {boolean} asNew */
async function saveOnce(asNew) {
  await settled();
  const saver = desk;
  const { file } = saver;
  const keepsName = file.name && !asNew && isPatternName(file.name) === project.isPattern;
  const name = keepsName ? file.name : await askForName(stemOf(file.name) || project.title);
  if (!name) return false;
  const { text } = project;
  const saved = await write(name, text);
  if (!saved || desk !== saver) return false;
  desk.origin = null; // its work is in the file now, so it stays shelved
  notify("");
  setFile({ name, text, version: saved.version });
  announce();
  await settled(); // the text may have been saved before it was checked
  const { mistake } = project;
  if (mistake && project.text === text) {
    const place = mistake.line ? ` at line ${mistake.line}` : "";
    notify(`Saved, but ${name} has a mistake${place}: ${mistake.cause}`);
  }
  return true;
}

/** A press during a save counts only if there is more to save afterwards. @param {boolean} asNew */
async function save(asNew) {
  while (saving) {
    const wasWritten = await saving;
    await settled();
    if (!wasWritten || !isUnsaved()) return;
  }
  saving = saveOnce(asNew).finally(() => {
    saving = null;
  });
  await saving;
}

/** @param {boolean} isGone */
function setGone(isGone) {
  if (isGone === Boolean(desk.isGone)) return;
  desk.isGone = isGone;
  desk.asked = undefined;
  announce();
  if (!isGone) return withdraw("file");
  stand("file", `The file ${desk.file.name} has been renamed or deleted. Your copy is kept.`, {
    "Save it again": () => save(false),
    "Not now": () => {},
  });
}

/** Follow a change made in another editor. Unsaved work gives way only when asked. */
async function watchFile() {
  const { file } = desk;
  if (!file.name) return void (await ask("alive"));
  if (saving) return;
  const isStale = () => desk.file !== file || saving;
  const { text, version } = await read(file.name, file.version ?? "");
  if (isStale()) return;
  setGone(version === null && file.version !== null);
  if (text === null || version === desk.asked) return;
  await settled();
  if (isStale()) return;
  const theirs = { name: file.name, text, version };
  if (!isEdited() || text === project.text) return follow(theirs);
  desk.asked = version;
  withdraw("file"); // its answer would load an older version
  stand("file", `The file ${file.name} was changed in another program.`, {
    "Load that version": () => follow(theirs),
    "Keep mine": () => {},
  });
}

async function watch() {
  try {
    await Promise.all([watchFile(), flush().catch(blameDrafts)]);
    withdraw("server");
    if (isAway) edit(null); // what was typed meanwhile has no pictures yet
    isAway = false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    isAway = error.status === 0;
    stand("server", error.message, { "Download the source": downloadSource });
    restate();
  } finally {
    setTimeout(watch, WATCH_MS);
  }
}

/** @param {Refusal} error */
function blameDrafts(error) {
  if (!error.status) throw error;
  const cause = `Save your work, as no draft of it can be kept. ${error.message}`;
  throw new Refusal(error.status, { cause });
}

/** @param {import("./types.js").Setup} setup */
export async function startFiles(setup) {
  const showChooser = () => choose(setup.starters).catch(complain);
  byId("open").onclick = showChooser;
  byId("save").onclick = () => save(false).catch(complain);
  byId("save-as").onclick = () => save(true).catch(complain);
  for (const each of byId("downloads").children) each.onclick = () => download(each);
  addEventListener("beforeunload", (event) => {
    if (isAway && isUnsaved()) event.preventDefault();
  });
  await startDrafts(setup.folder);
  const hasOpened = await startDesk(setup).catch(complain);
  if (!hasOpened) {
    start("blank");
    showChooser();
  }
  followRestarts(setup.folder);
  watch();
}
