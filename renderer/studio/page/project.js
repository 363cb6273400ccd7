// The design being edited. Its text is the only truth: the server turns an edit into new text.

import { notify } from "./dom.js";
import { ask, Refusal } from "./server.js";

/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {{text: string, isPattern: boolean}} Revision */

const MOST_UNDONE = 300;

export const project = {
  text: "",
  isPattern: false,
  title: "Untitled",
  tile: "",
  layer: 0,
  /** @type {number[]} */ hidden: [],
  /** The source's keys, when they last had the right types. @type {any} */ data: {},
  /** The last good one. @type {import("./types.js").View | null} */ view: null,
  /** @type {import("./types.js").Mistake | null} */ mistake: null,
  /** @type {Revision[]} */ past: [],
  /** @type {Revision[]} */ future: [],
};

/** @type {(() => void)[]} */
const listeners = [];
/** @type {{edit: Edit | null, gesture: unknown}[]} */
let waiting = [];
/** @type {Promise<void> | null} */
let working = null;
/** @type {unknown} */
let lastGesture = null;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function announce() {
  for (const listener of listeners) listener();
}

/** Resolves once every edit so far is in the text. */
export const settled = async () => await working;

export function asRequest() {
  const { text, isPattern, title, tile, layer, hidden } = project;
  return { text, is_pattern: isPattern, title, tile, layer, hidden };
}

/** @param {Revision} revision @param {unknown} gesture changes of one gesture are undone together */
function revise({ text, isPattern }, gesture) {
  if (text === project.text && isPattern === project.isPattern) return;
  if (gesture !== lastGesture) {
    project.past = [
      ...project.past.slice(-MOST_UNDONE),
      { text: project.text, isPattern: project.isPattern },
    ];
  }
  Object.assign(project, { text, isPattern, future: [] });
  lastGesture = gesture;
}

/** @param {Edit | null} edit @param {unknown} gesture */
async function perform(edit, gesture) {
  const request = asRequest();
  try {
    /** @type {import("./types.js").Answer} */
    const answer = await ask("view", { ...request, edit });
    if (project.text !== request.text) return; // typed over, or undone, meanwhile
    revise({ text: answer.text, isPattern: answer.is_pattern }, gesture);
    project.data = answer.data ?? project.data;
    project.mistake = answer.mistake ?? null;
    project.view = answer.view ?? project.view;
    const isStillChosen = project.tile === request.tile && project.layer === request.layer;
    if (answer.view && isStillChosen)
      Object.assign(project, { tile: answer.view.tile, layer: answer.view.layer });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (edit || !error.status) notify(error.message);
    else if (project.text === request.text) project.mistake = error.mistake;
  }
}

/** One request at a time; a stroke that arrives meanwhile joins the one that is waiting. */
export function edit(/** @type {Edit | null} */ change, /** @type {unknown} */ gesture = {}) {
  const last = waiting.at(-1);
  if (last?.edit?.type === "Paint" && change?.type === "Paint" && last.gesture === gesture) {
    last.edit.cells = [last.edit.cells, change.cells].flat();
  } else if (change || !last) {
    waiting.push({ edit: change, gesture });
  }
  working ??= (async () => {
    document.body.ariaBusy = "true";
    try {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        await perform(next.edit, next.gesture);
        announce();
      }
    } finally {
      document.body.ariaBusy = "false";
      working = null;
    }
  })();
}

/** @param {import("./types.js").Change[]} changes */
export const set = (...changes) => edit({ type: "Set", changes });

/** Choose a tile or a layer, or hide some. @param {Partial<typeof project>} choice */
export function look(choice) {
  Object.assign(project, choice);
  edit(null);
}

/** @param {Revision} revision @param {unknown} gesture */
export function retype(revision, gesture = {}) {
  revise(revision, gesture);
  announce();
  edit(null);
}

/** @param {Revision & {title: string}} design */
export function begin(design) {
  waiting = [];
  Object.assign(project, design, {
    tile: "",
    layer: 1024,
    hidden: [],
    data: {},
    past: [],
    future: [],
  });
  announce();
  edit(null);
}

/** @param {"past" | "future"} from */
export async function travel(from) {
  await settled();
  const revision = project[from].pop();
  if (!revision) return;
  project[from === "past" ? "future" : "past"].push({
    text: project.text,
    isPattern: project.isPattern,
  });
  Object.assign(project, revision, { hidden: [] });
  lastGesture = null;
  announce();
  edit(null);
}
