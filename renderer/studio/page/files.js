// Opening, saving and downloading, so that no work is ever lost.

import { button, byId, inquire, make, notify } from "./dom.js";
import { announce, asRequest, begin, onChange, project, retype, settled } from "./project.js";
import { ask, Refusal, send } from "./server.js";

const WATCH_MS = 400;

/** The file that the text came from: its name, and its text and version as last read or saved. */
let file = { name: "", text: "", version: /** @type {string | null} */ (null) };
/** A version on disk that we have already asked about. @type {string | null | undefined} */
let asked;
let isSaving = false;
/** @type {import("./types.js").Setup} */
let setup;

const isPatternName = (/** @type {string} */ name) => !name.toLowerCase().endsWith(".toml");
const stemOf = (/** @type {string} */ name) => name.replace(/\.[^./]*$/, "");
const isUnsaved = () => project.text !== file.text;
const keyOf = (/** @type {string} */ name) => `bdpq:${setup.folder}:${name}`;
const read = (/** @type {string} */ name, version = "") =>
  ask(`file?${new URLSearchParams({ name, version })}`);

function keepDraft() {
  const { text, isPattern, title } = project;
  try {
    localStorage.setItem(keyOf("/last"), file.name);
    if (isUnsaved())
      localStorage.setItem(keyOf(file.name), JSON.stringify({ file, text, isPattern, title }));
    else localStorage.removeItem(keyOf(file.name));
  } catch {
    notify("This browser cannot keep your unsaved work; save it.");
  }
}

/** Take up the unsaved work on a file, if there is any. @param {string} name */
function resume(name) {
  const draft = JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  if (!draft) return false;
  [file, asked] = [draft.file, undefined];
  begin({ text: draft.text, isPattern: draft.isPattern, title: draft.title });
  project.past.push({ text: file.text, isPattern: Boolean(file.name) && isPatternName(file.name) });
  return true;
}

/** @param {string} name */
async function open(name) {
  if (resume(name)) return;
  const { text, version } = await read(name);
  const isPattern = isPatternName(name);
  [file, asked] = [{ name, text: text ?? "", version }, undefined];
  begin({
    text: text ?? (isPattern ? "6\n\n" : setup.starters.blank),
    isPattern,
    title: stemOf(name).replace(/.*\//, ""),
  });
}

/** @param {string} starter */
async function start(starter) {
  if (localStorage.getItem(keyOf(""))) {
    const choice = await inquire("You have an unsaved new design.", (answer) => [
      make(
        "div.row",
        {},
        button("Go back to it", () => answer("resume")),
        button("Discard it", () => answer("discard")),
      ),
    ]);
    if (choice === "resume") resume("");
    if (choice !== "discard") return;
  }
  file = { name: "", text: setup.starters[starter], version: null };
  begin({ text: file.text, isPattern: false, title: starter === "blank" ? "floor" : starter });
}

async function choose() {
  /** @type {string[]} */
  const names = await ask("files");
  /** @type {(() => Promise<void>) | null} */
  const chosen = await inquire("Start from…", (answer) => {
    const starters = Object.entries(setup.starters).map(([name, text]) => {
      const picture = make("img", { alt: "" });
      ask("view", { text }).then(
        ({ view }) => Object.assign(picture, { src: view.floor_picture }),
        complain,
      );
      return make("button", { onclick: () => answer(() => start(name)) }, picture, name);
    });
    const files = names.map((name) => button(name, () => answer(() => open(name))));
    const none = make("p.quiet", {}, "There are no designs here yet.");
    return [
      make("div.starters", {}, ...starters),
      make("h2", {}, "In this folder"),
      make("div.row", {}, ...(files.length ? files : [none])),
    ];
  });
  await chosen?.();
}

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

/** A pattern that has become a design needs a new name. @param {boolean} asNew */
async function save(asNew) {
  await settled();
  const keepsName = file.name && !asNew && isPatternName(file.name) === project.isPattern;
  const name = keepsName ? file.name : await askForName(stemOf(file.name) || project.title);
  if (!name) return;
  const { text } = project;
  const write = (/** @type {string | null} */ version) => ask("file", { name, text, version });
  isSaving = true;
  try {
    const saved = await write(name === file.name ? file.version : null).catch(async (error) => {
      if (error.status !== 409) throw error;
      const { version } = await read(name);
      const question =
        name === file.name ? `${name} has changed on disk.` : `${name} is there already.`;
      const replace =
        version === null ||
        (await inquire(question, (answer) => [button("Replace it", () => answer(true))]));
      return replace && write(version);
    });
    if (!saved) return;
    localStorage.removeItem(keyOf(file.name));
    [file, asked] = [{ name, text, version: saved.version }, undefined];
    notify("");
    announce();
  } finally {
    isSaving = false;
  }
}

/** Follow a change made in another editor. Unsaved work gives way only when asked. */
async function watch() {
  const before = file;
  if (!file.name || isSaving) return;
  const { text, version } = await read(file.name, file.version ?? "");
  if (file !== before || isSaving || text === null || version === asked) return;
  const follow = () => {
    notify("");
    file = { name: before.name, text, version };
    retype({ text, isPattern: isPatternName(before.name) });
  };
  await settled();
  if (!isUnsaved() || text === project.text) return follow();
  asked = version;
  notify(
    `${file.name} was changed in another program.`,
    button("Load that version", follow),
    button("Keep mine", () => notify("")),
  );
}

/** @param {HTMLButtonElement} pressed */
async function download(pressed) {
  await settled();
  pressed.disabled = true;
  try {
    const { kind, ending } = pressed.dataset;
    const href = URL.createObjectURL(await (await send(`download/${kind}`, asRequest())).blob());
    const stem = stemOf(file.name).replace(/.*\//, "") || project.title;
    make("a", { href, download: stem + (ending ?? `.${kind}`) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } finally {
    pressed.disabled = false;
  }
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message);
}

/** @param {import("./types.js").Setup} given */
export async function startFiles(given) {
  setup = given;
  byId("open").onclick = () => choose().catch(complain);
  byId("save").onclick = () => save(false).catch(complain);
  byId("save-as").onclick = () => save(true).catch(complain);
  for (const each of byId("downloads").children)
    each.onclick = () => download(each).catch(complain);
  onChange(() => {
    keepDraft();
    const state = isUnsaved() ? " · unsaved" : file.version ? " · saved" : "";
    byId("name").textContent = (file.name || "New design") + state;
  });
  const last = localStorage.getItem(keyOf("/last"));
  const name =
    setup.first && (last === null || performance.getEntriesByType("navigation").every(isFresh))
      ? setup.first
      : last;
  if (name) await open(name).catch(() => start("blank"));
  else if (!resume("")) await start("blank");
  if (name === null) choose().catch(complain);
  const keepWatching = () =>
    watch()
      .catch((error) => error.status || complain(error))
      .finally(() => setTimeout(keepWatching, WATCH_MS));
  keepWatching();
}

/** @param {PerformanceEntry} navigation */
function isFresh(navigation) {
  return /** @type {PerformanceNavigationTiming} */ (navigation).type !== "reload";
}
