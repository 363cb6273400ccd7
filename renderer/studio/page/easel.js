// Painting on the tile, by pointer or by keyboard. The server works out the mirror images.

import { brush, takeUp, tool } from "./brush.js";
import { byId } from "./dom.js";
import { Eraser } from "./eraser.js";
import { edit, onChange, project } from "./project.js";

/** @typedef {[number, number]} Cell */
/** @typedef {[number, number]} Point in cells, from the tile's top left corner */

/** @type {Record<string, string>} */
const HINTS = {
  paint: "Paint anywhere: mirror images follow. The dashed part is typed.",
  stretch:
    "Drag a rectangle, and the shape fills it. By keyboard: Shift with the arrows, then Enter.",
  erase: "Click or drag to erase what you see, on any layer.",
  pick: "Click a shape to take it up, and choose its layer.",
};
/** @type {Record<string, Cell>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The eraser is tried at this many places across the tile: every five pixels or so.
const ERASER_STEPS = 100;

/** @type {Cell} */
let cursor = [0, 0];
/** The other corner of a rectangle that is being dragged. @type {Cell | null} */
let anchor = null;
/** While the pointer is down. @type {{last: Point, eraser: Eraser} | null} */
let stroke = null;

const grid = () => project.view?.grid ?? [1, 1];

/** The nearest cell of the grid. @param {Point} point @returns {Cell} */
function cellAt(point) {
  const [x, y] = grid().map((cells, axis) => Math.min(Math.floor(point[axis]), cells - 1));
  return [Math.max(x, 0), Math.max(y, 0)];
}

/** @param {Point} point */
function moveTo(point) {
  cursor = cellAt(point);
  const [left, top] = cursor.map((at, axis) => Math.min(at, (anchor ?? cursor)[axis]));
  const [width, height] = cursor.map((at, axis) => Math.abs(at - (anchor ?? cursor)[axis]) + 1);
  const [columns, rows] = grid();
  Object.assign(byId("cursor").style, {
    left: `${(100 * left) / columns}%`,
    top: `${(100 * top) / rows}%`,
    width: `${(100 * width) / columns}%`,
    height: `${(100 * height) / rows}%`,
  });
  byId("cursor").hidden = false;
}

/** @param {PointerEvent} event @returns {Point} */
function pointAt({ clientX, clientY }) {
  const { left, top, width, height } = byId("canvas").getBoundingClientRect();
  const [columns, rows] = grid();
  return [columns * share(clientX - left, width), rows * share(clientY - top, height)];
}

/** How far along the tile a pixel is, kept inside it. @param {number} pixels @param {number} length */
const share = (pixels, length) => Math.min(Math.max(pixels, 0.5), length - 0.5) / length;

/** @param {Cell} cell @returns {Point} */
const centreOf = ([x, y]) => [x + 0.5, y + 0.5];

/** The places after `from`, up to `to`, so that a quick stroke leaves no gaps. @param {Point} from @param {Point} to @param {number} gap */
function between(from, to, gap) {
  const steps = Math.ceil(Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) / gap);
  return Array.from({ length: steps }, (_, step) =>
    from.map((at, axis) => at + ((to[axis] - at) * (step + 1)) / steps),
  );
}

/** The cursor's cell, or every cell of the span. */
function spanned() {
  const [columns, rows] = cursor.map((at, axis) => {
    const other = (anchor ?? cursor)[axis];
    return Array.from({ length: Math.abs(at - other) + 1 }, (_, n) => Math.min(at, other) + n);
  });
  return rows.flatMap((y) => columns.map((x) => centreOf([x, y])));
}

/** @param {number[][]} cells @param {string} char */
function paint(cells, char = brush.char) {
  if (cells.length) edit({ type: "Paint", char, cells }, stroke ?? {});
}

/** @param {Point} point */
function pickUp(point) {
  edit({ type: "Pick", point });
}

function stretch() {
  edit({ type: "Stretch", char: brush.char, start: anchor ?? cursor, end: cursor });
}

function endSpan() {
  anchor = null;
  moveTo(cursor);
}

function useToolAtCursor() {
  if (tool() === "erase") new Eraser().rub(spanned());
  else if (tool() === "pick") pickUp(centreOf(cursor));
  else if (anchor || tool() === "stretch") stretch();
  else paint([cursor]);
}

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
    useToolAtCursor();
    endSpan();
  } else if (key === "Delete" || key === "Backspace") {
    new Eraser().rub(spanned());
    endSpan();
  } else if (key === "Escape" && anchor) {
    stroke = null;
    endSpan();
  } else if ([...key].length === 1) {
    paint([cursor], key);
    anchor = null;
    moveTo([cursor[0] + 1, cursor[1]]);
  } else return;
  event.preventDefault();
}

/** @param {import("./types.js").View} view */
function shapeCanvas({ grid, typed, shape, proportions }) {
  const canvas = byId("canvas");
  const measures = {
    "--columns": grid[0],
    "--rows": grid[1],
    "--typed-columns": typed[0],
    "--typed-rows": typed[1],
    "--proportions": proportions,
  };
  for (const [name, value] of Object.entries(measures)) canvas.style.setProperty(name, value);
  canvas.dataset.shape = shape;
}

export function startEasel() {
  /** @type {HTMLElement} */
  const canvas = byId("canvas");
  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    const point = pointAt(event);
    stroke = { last: point, eraser: new Eraser() };
    anchor = tool() === "stretch" ? cellAt(point) : null;
    moveTo(point);
    if (tool() === "paint") paint([cursor]);
    if (tool() === "erase") stroke.eraser.rub([point]);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const point = pointAt(event);
    const from = cursor;
    moveTo(point);
    if (!stroke) return;
    if (tool() === "paint") paint(between(from, cursor, 1).map((cell) => cell.map(Math.round)));
    const gap = Math.max(...grid()) / ERASER_STEPS;
    if (tool() === "erase") stroke.eraser.rub(between(stroke.last, point, gap));
    stroke.last = point;
  };
  canvas.onpointerup = (event) => {
    if (!event.isPrimary || !stroke) return;
    if (tool() === "stretch") stretch();
    if (tool() === "pick") pickUp(pointAt(event));
    stroke = null;
    endSpan();
  };
  canvas.onpointercancel = () => {
    stroke = null;
    anchor = null;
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
    if (view.picked) takeUp(view.picked);
    view.picked = "";
    if (view.added !== null) {
      // Hidden layers stay hidden, though a new one has come beneath them.
      const { added } = view;
      project.hidden = project.hidden.map((index) => (index >= added ? index + 1 : index));
      view.added = null;
    }
    if (byId("tile").src !== view.tile_picture) byId("tile").src = view.tile_picture;
    if (byId("floor").src !== view.floor_picture) byId("floor").src = view.floor_picture;
    shapeCanvas(view);
  });
}
