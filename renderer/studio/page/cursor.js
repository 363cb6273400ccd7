// The cell that is pointed at, by pointer or by keyboard, and any rectangle that is spanned from it.

import { byId } from "./dom.js";
import { clamped } from "./guides.js";
import { grid } from "./viewport.js";

/** @typedef {import("./types.js").Point} Point */

export const cursor = {
  /** @type {Point} */ cell: [0, 0],
  /** The other corner of the rectangle. @type {Point | null} */ anchor: null,
};

/** The nearest cell of the grid. @param {Point} point @returns {Point} */
export function cellAt(point) {
  const [x, y] = grid().map((cells, axis) => clamped(Math.floor(point[axis]), 0, cells - 1));
  return [x, y];
}

/** @param {Point} cell @returns {Point} */
export const centreOf = ([x, y]) => [x + 0.5, y + 0.5];

/** @param {Point} point */
export const isOnTile = (point) =>
  grid().every((cells, axis) => point[axis] >= 0 && point[axis] < cells);

/** Return the left, top, width and height of what is spanned. */
function span() {
  const { cell, anchor } = cursor;
  const starts = cell.map((at, axis) => Math.min(at, (anchor ?? cell)[axis]));
  return [...starts, ...cell.map((at, axis) => Math.abs(at - (anchor ?? cell)[axis]) + 1)];
}

/** @param {Point} point */
export function moveTo(point) {
  cursor.cell = cellAt(point);
  const [left, top, width, height] = span().map(
    (cells, at) => `${(100 * cells) / grid()[at % 2]}%`,
  );
  Object.assign(byId("cursor").style, { left, top, width, height });
  byId("cursor").hidden = false;
}

export function hideCursor() {
  byId("cursor").hidden = true;
}

export function endSpan() {
  cursor.anchor = null;
  moveTo(cursor.cell);
}

/** The centre of the cursor's cell, or of every cell of the span. */
export function spanned() {
  const [left, top, width, height] = span();
  return Array.from({ length: width * height }, (_, at) =>
    centreOf([left + (at % width), top + Math.floor(at / width)]),
  );
}
