// The design being edited. Its text is the only truth: the server turns an edit into new text.

import { clearReason, commitTyping, forgetControls, hold, refuse, release } from "./controls.js";
import { notify, outdate } from "./dom.js";
import { pref } from "./prefs.js";
import { ask, Refusal } from "./server.js";

/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {import("./types.js").Answer} Answer */
/** @typedef {() => Edit | null | Promise<Edit>} Plan makes an edit once those before it are made */
/** @typedef {{tile: string, layer: number}} Choice */
/** @typedef {{text: string, isPattern: boolean, choice?: Choice, marks?: Marks | null}} Revision */
/** @typedef {import("./types.js").Marks} Marks */
/** @typedef {(view: import("./types.js").View) => unknown} Done */

/**
 * @typedef {object} Task
 * @property {Edit | Plan | null} change
 * @property {unknown} gesture
 * @property {import("./controls.js").Control | null} control the one that it came from
 * @property {Choice} [choice] what it is meant for, if something else has been chosen since
 * @property {Done} [done] for a step of a drag, which is told when that is in the text
 */

const MOST_UNDONE = 300;
const UNPROCESSABLE = 422; // the status of the server's other refusals

export const project = {
  text: "",
  isPattern: false,
  title: "Untitled",
  /** Its name, beside which its pictures are found. */ file: "",
  /** Counts the designs that this page has opened. */ opened: 0,
  tile: "",
  layer: 0,
  /** @type {number[]} */ hidden: [],
  /** The source's keys, when they last had the right types. @type {any} */ data: {},
  /** This design's last good one. @type {import("./types.js").View | null} */ view: null,
  /** @type {import("./types.js").Mistake | null} */ mistake: null,
  /** What is marked on the photograph of a room. It is no part of a design. @type {Marks | null} */
  marks: null,
  /** @type {Revision[]} */ past: [],
  /** @type {Revision[]} */ future: [],
};

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Task[]} */
let waiting = [];
/** @type {Promise<void> | null} */
let working = null;
/** @type {unknown} */
let lastGesture = null;
let isAsking = false;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function announce() {
  for (const listener of listeners) listener();
}

/** Resolves once every edit so far is in the text, with what is half typed in a field. */
export async function settled() {
  commitTyping();
  await working;
}

/** Whether the view is that of the text, with nothing more on its way. */
export const isIdle = () => !isAsking && !waiting.length;

const chosen = () => ({ tile: project.tile, layer: project.layer });
/** @param {Choice} one @param {Choice} other */
const isSame = (one, other) => one.tile === other.tile && one.layer === other.layer;

export function asRequest() {
  const { text, isPattern, title, file, tile, layer, hidden } = project;
  const [paper, waste, mat, panel] = ["paper", "waste", "mat", "panel"].map(pref);
  const order = { paper, waste, mat, per_box: Math.round(Number(pref("per_box"))) || null };
  return { text, is_pattern: isPattern, title, file, tile, layer, hidden, panel, order };
}

/** Return the design as it is, for the steps of a drag to start from. */
export function revisionNow() {
  const { text, isPattern, hidden } = project;
  return { text, isPattern, hidden };
}

/** Keep what there is now for Undo, unless this gesture has done so. @param {unknown} gesture @param {Choice} [choice] */
function beginStep(gesture, choice) {
  const { text, isPattern, marks, past } = project;
  if (gesture !== lastGesture)
    project.past = [...past.slice(-MOST_UNDONE), { text, isPattern, marks, choice }];
  project.future = [];
  lastGesture = gesture;
}

/**
 * @param {Revision} revision whose choice, if it has one, is for Undo to bring back
 * @param {unknown} gesture changes of one gesture are undone together
 */
function revise({ text, isPattern, choice }, gesture) {
  if (text === project.text && isPattern === project.isPattern) return;
  beginStep(gesture, choice);
  Object.assign(project, { text, isPattern });
}

/** @param {Marks} marks @param {unknown} gesture */
export function mark(marks, gesture) {
  beginStep(gesture);
  project.marks = marks;
  announce();
}

/** @param {object} request @returns {Promise<Answer>} */
async function askForView(request) {
  const answer = await ask("view", request);
  if (answer.refusal) throw new Refusal(UNPROCESSABLE, answer.refusal);
  return answer;
}

/** What some changes would be refused for. They are not made. @param {import("./types.js").Change[]} changes */
export async function mistakeAfter(changes) {
  try {
    await askForView({ ...asRequest(), edit: { type: "Set", changes } });
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.mistake;
  }
}

/** A draft that opens with a mistake is shown as its file was saved. */
async function showEarlier() {
  const { past, opened, title, file } = project;
  const earlier = past.at(0);
  if (!earlier) return;
  const { text, isPattern } = earlier;
  const answer = await askForView({ text, is_pattern: isPattern, title, file });
  if (!answer.view || project.opened !== opened) return;
  Object.assign(project, { view: answer.view, data: answer.data });
}

/** @param {Answer} answer @param {Choice} choice the request's @param {unknown} gesture */
function accept({ text, is_pattern: isPattern, data, mistake, view }, choice, gesture) {
  const hasMoved = view && (!isSame(view, choice) || view.layers.length !== layerCount());
  revise({ text, isPattern, choice: hasMoved ? choice : undefined }, gesture);
  project.data = data ?? project.data;
  project.mistake = mistake ?? null;
  project.view = view ?? project.view;
  if (view && isSame(project, choice)) {
    Object.assign(project, { tile: view.tile, layer: view.layer });
  }
}

const layerCount = () => project.view?.layers.length;

/** @param {Refusal} refusal @param {Task["control"]} control */
function explain(refusal, control) {
  const cause = project.mistake ? "mend the mistake in the source first" : refusal.message;
  if (control?.checkVisibility() && control.closest("main, #menu")) refuse(control, cause);
  else notify(cause);
}

/** @param {Task} task */
async function perform({ change, gesture, control, done, choice = chosen() }) {
  const request = { ...asRequest(), ...choice };
  const { opened } = project;
  const isStale = () => project.text !== request.text || project.opened !== opened;
  try {
    const edit = typeof change === "function" ? await change() : change;
    const answer = await askForView({ ...request, edit });
    if (isStale()) return;
    accept(answer, { tile: request.tile, layer: request.layer }, gesture);
    if (answer.view && project.hidden === request.hidden) project.hidden = answer.view.hidden;
    if (answer.view) done?.(answer.view);
    if (!project.view) await showEarlier();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.status) notify(error.message);
    else if (isStale()) return;
    else if (change) explain(error, control);
    else project.mistake = error.mistake;
  } finally {
    release(control);
    if (control) outdate(control);
  }
}

/** One request at a time. */
async function work() {
  document.body.ariaBusy = "true";
  try {
    for (let task = waiting.shift(); task; task = waiting.shift()) {
      isAsking = true;
      await perform(task);
      isAsking = false;
      announce();
    }
  } finally {
    document.body.ariaBusy = "false";
    isAsking = false;
    working = null;
  }
}

/** @param {Task["change"] | undefined} change @returns {change is Edit} */
const isPaint = (change) => typeof change === "object" && change?.type === "Paint";

/**
 * Make an edit, or with null only look again. A stroke joins its own part that is still waiting.
 * @param {Task["change"]} change @param {unknown} gesture
 */
export function edit(change, gesture = {}) {
  if (change) commitTyping();
  const last = waiting.at(-1);
  if (isPaint(change) && isPaint(last?.change) && last.gesture === gesture) {
    last.change.cells = [last.change.cells, change.cells].flat();
  } else if (change || !last || last.change) {
    waiting.push({ change, gesture, control: change && hold() });
  }
  working ??= work();
}

/** A step of a drag takes the place of the last, if that is still waiting. @param {Edit | Plan} change @param {unknown} gesture @param {Done} done */
export function dragTo(change, gesture, done = () => {}) {
  commitTyping();
  if (waiting.at(-1)?.gesture === gesture) waiting.pop();
  waiting.push({ change, gesture, control: null, done });
  working ??= work();
}

/** Take back what gestures have done, as if they had never begun. @param {unknown[]} gestures */
export async function abandon(...gestures) {
  await settled();
  if (!gestures.includes(lastGesture)) return;
  await travel("past");
  project.future = [];
}

/** @param {import("./types.js").Change[]} changes */
export const set = (...changes) => edit({ type: "Set", changes });

/** Choose a tile or a layer, or hide some. @param {Partial<typeof project>} choice */
export function look(choice) {
  commitTyping();
  for (const task of waiting) {
    if (task.change) task.choice ??= chosen();
  }
  Object.assign(project, choice);
  edit(null);
}

/** @param {Revision} revision @param {unknown} gesture */
export function retype(revision, gesture = {}) {
  revise(revision, gesture);
  edit(null);
  announce();
}

/** @param {Revision & {title: string, file: string}} design */
export function begin(design) {
  waiting = [];
  forgetControls();
  Object.assign(project, design, {
    opened: project.opened + 1,
    tile: "",
    layer: 1024,
    hidden: [],
    data: {},
    view: null,
    mistake: null,
    past: [],
    future: [],
  });
  announce();
  edit(null);
}

/** What is chosen stays so, unless the step itself chose another. @param {"past" | "future"} from */
export async function travel(from) {
  await settled();
  const revision = project[from].pop();
  if (!revision) return;
  const { text, isPattern, choice, marks = project.marks } = revision;
  project[from === "past" ? "future" : "past"].push({
    text: project.text,
    isPattern: project.isPattern,
    marks: project.marks,
    choice: choice && chosen(),
  });
  Object.assign(project, { text, isPattern, marks }, choice && { ...choice, hidden: [] });
  clearReason();
  lastGesture = null;
  edit(null);
  announce();
}
