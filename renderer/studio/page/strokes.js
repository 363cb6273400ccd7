// The tools that work cell by cell. The server works out the mirror images, and the layer.

import { brush, fillsCells } from "./brush.js";
import {
  cellAt,
  centreOf,
  cursor,
  endSpan,
  hideCursor,
  isOnTile,
  moveTo,
  spanned,
} from "./cursor.js";
import { Eraser } from "./eraser.js";
import { abandon, edit, project } from "./project.js";
import { grid } from "./viewport.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Tool} Tool */

// The eraser is tried at this many places across the tile: every five pixels or so.
const ERASER_STEPS = 100;

/** While the pointer is down. It is also the gesture that Undo takes back. @type {{last: Point, eraser: Eraser} | null} */
let stroke = null;

/** The places after `from`, up to `to`, so that a quick stroke leaves no gaps. @param {Point} from @param {Point} to @param {number} gap */
function between(from, to, gap) {
  const steps = Math.ceil(Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) / gap);
  return Array.from({ length: steps }, (_, step) =>
    from.map((at, axis) => at + ((to[axis] - at) * (step + 1)) / steps),
  );
}

/** @param {number[][]} cells @param {string} char */
export function paint(cells, char = brush.char) {
  if (cells.length) edit({ type: "Paint", char, cells, ink: brush.ink }, stroke ?? {});
}

function stretch() {
  const { anchor, cell } = cursor;
  edit({ type: "Stretch", char: brush.char, start: anchor ?? cell, end: cell, ink: brush.ink });
}

/** @param {Point} point */
function fill(point) {
  const { view } = project;
  const ink = brush.ink ?? view?.layers[view.layer].ink;
  if (fillsCells()) edit({ type: "Fill", point, char: brush.char, ink: brush.ink });
  else edit({ type: "Recolour", point, ink });
}

/** Return a tool that follows the cursor, with what it does at each stage. @param {Tool} own @returns {Tool} */
function onCells(own) {
  return {
    ...own,
    hover: (point) => (isOnTile(point) ? moveTo(point) : hideCursor()),
    down(point, event) {
      if (!isOnTile(point)) return;
      stroke = { last: point, eraser: new Eraser() };
      cursor.anchor = null;
      moveTo(point);
      own.down?.(point, event);
    },
    drag(point, event) {
      if (!stroke) return;
      own.drag?.(point, event);
      moveTo(point);
      stroke.last = point;
    },
    up(point) {
      if (stroke) own.up?.(point);
      stroke = null;
      endSpan();
    },
    cancel() {
      if (stroke) abandon(stroke, stroke.eraser);
      stroke = null;
      endSpan();
    },
  };
}

/** @type {Record<string, Tool>} */
export const CELL_TOOLS = {
  paint: onCells({
    hint: () => "Choose an ink and a shape, and paint anywhere: mirror images follow.",
    down: () => paint([cursor.cell]),
    drag: (point) => paint(between(cursor.cell, cellAt(point), 1).map((at) => at.map(Math.round))),
    use: () => (cursor.anchor ? stretch() : paint([cursor.cell])),
  }),
  stretch: onCells({
    hint: () =>
      "Drag a rectangle, and the shape fills it. By keyboard: Shift with the arrows, then Enter.",
    down: (point) => Object.assign(cursor, { anchor: cellAt(point) }),
    up: stretch,
    use: stretch,
  }),
  fill: onCells({
    hint: () =>
      fillsCells()
        ? "Click a cell, and the shape fills every one like it that is joined to it."
        : "Choose an ink, and click a shape or the ground.",
    up: fill,
    use: () => fill(centreOf(cursor.cell)),
  }),
  erase: onCells({
    hint: () => "Click or drag to erase what you see, on any layer.",
    down: (point) => stroke?.eraser.rub([point]),
    drag: (point) =>
      stroke?.eraser.rub(between(stroke.last, point, Math.max(...grid()) / ERASER_STEPS)),
    use: () => new Eraser().rub(spanned()),
  }),
  pick: onCells({
    hint: () => "Click a shape to take it up with its ink, and choose its layer.",
    up: (point) => edit({ type: "Pick", point }),
    use: () => edit({ type: "Pick", point: centreOf(cursor.cell) }),
  }),
  pan: {
    hint: () =>
      "Drag to pan. With any tool: the wheel or a pinch zooms, and the right button pans.",
  },
};
