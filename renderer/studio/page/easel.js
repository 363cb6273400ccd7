// Painting on the tile, by pointer or by keyboard. The server works out the mirror images.

import { brush, takeUp, tool } from "./brush.js";
import { byId } from "./dom.js";
import { edit, look, onChange, project } from "./project.js";

/** @typedef {[number, number]} Cell */

/** @type {Record<string, string>} */
const HINTS = {
  paint: "Paint anywhere: mirror images follow. The dashed part is typed.",
  stretch:
    "Drag a rectangle, and the shape fills it. By keyboard: Shift with the arrows, then Enter.",
  erase: "Click or drag to erase from the chosen layer.",
  pick: "Click a cell to take up its shape and its layer.",
};
/** @type {Record<string, Cell>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Cell} */
let cursor = [0, 0];
/** The other corner of a rectangle that is being dragged. @type {Cell | null} */
let anchor = null;
/** @type {object | null} */
let gesture = null;

const side = () => project.view?.side ?? 1;
const within = (/** @type {number} */ at) => Math.min(Math.max(Math.floor(at), 0), side() - 1);

/** @param {Cell} cell */
function moveTo([x, y]) {
  cursor = [within(x), within(y)];
  const [left, top] = cursor.map((at, axis) => Math.min(at, (anchor ?? cursor)[axis]));
  const [width, height] = cursor.map((at, axis) => Math.abs(at - (anchor ?? cursor)[axis]) + 1);
  for (const [name, cells] of Object.entries({ left, top, width, height })) {
    byId("cursor").style[name] = `${(100 * cells) / side()}%`;
  }
  byId("cursor").hidden = false;
}

/** @param {PointerEvent} event @returns {Cell} */
function cellAt({ clientX, clientY }) {
  const { left, top, width } = byId("canvas").getBoundingClientRect();
  return [within(((clientX - left) / width) * side()), within(((clientY - top) / width) * side())];
}

/** The cells after `from`, up to `to`, so that a quick stroke leaves no gaps. @param {Cell} from @param {Cell} to */
function cellsBetween(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return Array.from({ length: steps }, (_, step) =>
    from.map((at, axis) => Math.round(at + ((to[axis] - at) * (step + 1)) / steps)),
  );
}

/** @param {number[][]} cells @param {string} char */
function paint(cells, char = tool() === "erase" ? " " : brush.char) {
  if (cells.length) edit({ type: "Paint", char, cells }, gesture ?? {});
}

function finish() {
  const [x, y] = cursor;
  if (anchor || tool() === "stretch") {
    edit({ type: "Stretch", char: brush.char, start: anchor ?? cursor, end: cursor });
  } else if (tool() === "pick" && project.view?.rows[y][x].trim()) {
    takeUp(project.view.rows[y][x]);
    look({ layer: project.view.tops[y][x] });
  }
  anchor = null;
  moveTo(cursor);
}

const isStroking = () => ["paint", "erase"].includes(tool());

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key } = event;
  if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) return;
  if (key in STEPS) {
    anchor = event.shiftKey ? (anchor ?? cursor) : null;
    moveTo([cursor[0] + STEPS[key][0], cursor[1] + STEPS[key][1]]);
    const [x, y] = cursor;
    byId("spoken").textContent =
      `Column ${x + 1}, row ${y + 1}: ${project.view?.rows[y][x].trim() || "blank"}`;
  } else if (key === "Enter" || key === " ") {
    if (isStroking() && !anchor) paint([cursor]);
    else finish();
  } else if (key === "Delete" || key === "Backspace") {
    paint([cursor], " ");
  } else if ([...key].length === 1) {
    paint([cursor], key);
    anchor = null;
    moveTo([cursor[0] + 1, cursor[1]]);
  } else return;
  event.preventDefault();
}

export function startEasel() {
  /** @type {HTMLElement} */
  const canvas = byId("canvas");
  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    [gesture, anchor] = [{}, tool() === "stretch" ? cellAt(event) : null];
    moveTo(cellAt(event));
    if (isStroking()) paint([cursor]);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (gesture && isStroking()) paint(cellsBetween(cursor, cellAt(event)));
    moveTo(cellAt(event));
  };
  canvas.onpointerup = (event) => {
    if (!event.isPrimary) return;
    if (gesture) finish();
    gesture = null;
  };
  canvas.onpointercancel = () => {
    [gesture, anchor] = [null, null];
  };
  canvas.onpointerleave = canvas.onblur = () => {
    byId("cursor").hidden = true;
  };
  canvas.onfocus = () => moveTo(cursor);
  canvas.onkeydown = onKey;
  const hint = () => {
    byId("hint").textContent = HINTS[tool()];
  };
  byId("tools").onchange = hint;
  hint();
  onChange(() => {
    const { view } = project;
    if (!view) return;
    if (byId("tile").src !== view.tile_picture) byId("tile").src = view.tile_picture;
    if (byId("floor").src !== view.floor_picture) byId("floor").src = view.floor_picture;
    canvas.style.setProperty("--side", String(view.side));
    canvas.style.setProperty("--typed", String(view.typed));
  });
}
