// The Move tool. A selection floats: each change is made afresh to the text from which it was taken.

import { chooseTool } from "./brush.js";
import { centreOf, cursor, endSpan, hideCursor, moveTo } from "./cursor.js";
import { button, byId, redraw } from "./dom.js";
import { clamped, handles, line, minus, STEPS, through } from "./guides.js";
import {
  abandon,
  announce,
  dragTo,
  edit,
  isIdle,
  project,
  revisionNow,
  settled,
} from "./project.js";
import { grid, pixelsBetween, within } from "./viewport.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Selection} Selection */

/**
 * @typedef {object} Floating
 * @property {object} origin the design from which it was taken
 * @property {Selection} taken as it was there
 * @property {Selection} latest as it is in `text`
 * @property {string} text
 * @property {string} tile
 * @property {number[]} box where it is wanted, which the text may not show yet
 * @property {boolean} isCopy
 */

/**
 * It is also the gesture that Undo takes back.
 * @typedef {object} Drag
 * @property {Point} start
 * @property {Point} end
 * @property {"unknown" | "span" | "shift"} kind
 * @property {number[]} box of the selection, when it began
 * @property {boolean[]} sides those of the box that follow the pointer
 * @property {boolean} isOver
 */

const PATH_STEP = 0.25; // cells, by which a path is snapped and nudged
const CLICK = 4; // pixels; a drag that is shorter is a click
const SMALL = 50; // pixels
const WHOLE = [true, true, true, true];

/** @type {Floating | null} */
let floating = null;
/** @type {Drag | null} */
let drag = null;

const isPath = () => Boolean(floating?.taken.items[0].parts.length);
const matrix = () => new DOMMatrix(floating?.taken.matrix);

/** @param {DOMMatrix} by @param {number[]} point @returns {Point} */
function transformed(by, [x, y]) {
  const moved = by.transformPoint({ x, y });
  return [moved.x, moved.y];
}

/** @param {Selection | null} selection */
function take(selection, isCopy = false) {
  const { text, tile } = project;
  const box = selection?.box ?? [];
  floating = selection && {
    origin: revisionNow(),
    taken: selection,
    latest: selection,
    text,
    tile,
    box,
    isCopy,
  };
}

/** Each corner and the middle of each side, with the sides that it moves. @param {number[]} box */
function gripsOf([left, top, right, bottom]) {
  const xs = [left, (left + right) / 2, right];
  const ys = [top, (top + bottom) / 2, bottom];
  const grips = [0, 1, 2, 3, 5, 6, 7, 8].map((place) => [place % 3, Math.floor(place / 3)]);
  return grips.map(([x, y]) => ({
    at: transformed(matrix(), [xs[x], ys[y]]),
    sides: [x === 0, y === 0, x === 2, y === 2],
  }));
}

/** Move some sides of a box by a step on the tile. Cells stay whole, and on the tile. @param {number[]} box @param {boolean[]} sides @param {Point} step */
function shifted(box, sides, step) {
  const back = matrix().inverse();
  const own = minus(transformed(back, step), transformed(back, [0, 0]));
  const unit = isPath() ? (byId("snap").checked ? PATH_STEP : 0.001) : 1;
  const by = own.map((length, axis) => {
    const [start, stop, size] = [box[axis], box[axis + 2], grid()[axis]];
    const slack = isPath() ? size : 0;
    const [movesStart, movesStop] = [sides[axis], sides[axis + 2]];
    const least = movesStart ? -start - slack : Math.min(0, start + unit - stop);
    const most = movesStop ? size - stop + slack : Math.max(0, stop - unit - start);
    return clamped(Math.round(length / unit) * unit, least, most);
  });
  return box.map((side, at) => (sides[at] ? side + by[at % 2] : side));
}

/** @param {number[]} box @param {object} gesture */
function place(box, gesture) {
  const moving = floating;
  if (!moving || String(box) === String(moving.box)) return;
  moving.box = box;
  const { origin, taken, isCopy } = moving;
  dragTo({ type: "Shift", selection: taken, to: box, is_copy: isCopy, origin }, gesture, (view) => {
    Object.assign(moving, { latest: view.selection ?? moving.latest, text: project.text });
  });
  announce();
}

async function copy() {
  await settled();
  if (!floating) return;
  take(floating.latest, true);
  const { box } = floating;
  const steps = /** @type {Point[]} */ ([
    [1, 1],
    [-1, -1],
  ]).map((step) => shifted(box, WHOLE, step));
  place(steps.find((each) => String(each) !== String(box)) ?? box, {});
}

async function remove() {
  await settled();
  if (!floating) return;
  const { origin, taken, isCopy, latest } = floating;
  floating = null;
  edit({
    type: "Shift",
    to: null,
    ...(isCopy ? { selection: latest } : { selection: taken, origin }),
  });
}

/** @param {Point} point @param {Point | null} end */
function select(point, end = null, then = () => {}) {
  floating = null;
  dragTo({ type: "Select", point, end }, {}, (view) => {
    take(view.selection);
    then();
  });
}

/** Act on as much of a drag as there has been. @param {Drag} own */
function carryOn(own) {
  const { start, end, kind, isOver } = own;
  const isClick = pixelsBetween(start, end) < CLICK;
  if (kind === "shift" && (!isClick || String(own.box) !== String(floating?.box))) {
    place(shifted(own.box, own.sides, minus(end, start)), own);
  }
  if (kind === "span" && isOver && !isClick) select(start, end);
  announce();
}

/** @param {Point} point */
function isInside(point) {
  const [left, top, right, bottom] = floating?.box ?? [];
  const [x, y] = transformed(matrix().inverse(), point);
  return left < x && x < right && top < y && y < bottom;
}

/** Inside a small selection, its handles would leave no place to take hold of it. @param {Point} point */
function gripAt(point) {
  const grips = gripsOf(floating?.box ?? []);
  const sides = [2, 5].map((corner) => pixelsBetween(grips[0].at, grips[corner].at));
  if (Math.min(...sides) < SMALL && isInside(point)) return undefined;
  return within(grips, point, ({ at }) => at);
}

/** @type {import("./types.js").Tool} */
export const mover = {
  hint: () =>
    floating
      ? "Drag it, or a handle to resize it. Arrows nudge, Ctrl-D copies, and Delete deletes."
      : "Click or drag a shape. For several cells, drag round them from bare ground, or with Shift.",
  hover: hideCursor,
  down(point, { shiftKey, altKey }) {
    const box = floating?.box ?? [];
    const grip = floating && gripAt(point);
    /** @type {Drag} */
    const own = {
      start: point,
      end: point,
      kind: "shift",
      box,
      sides: grip?.sides ?? WHOLE,
      isOver: false,
    };
    drag = own;
    if (shiftKey) {
      own.kind = "span";
      floating = null;
    } else if (floating && (grip || isInside(point))) {
      if (altKey) take(floating.latest, true);
    } else {
      own.kind = "unknown";
      select(point, null, () => {
        if (floating) floating.isCopy = altKey;
        Object.assign(own, { kind: floating ? "shift" : "span", box: floating?.box ?? [] });
        carryOn(own);
      });
    }
  },
  drag(point) {
    if (drag) carryOn(Object.assign(drag, { end: point }));
  },
  up(point) {
    if (drag) carryOn(Object.assign(drag, { end: point, isOver: true }));
  },
  cancel() {
    if (drag) abandon(Object.assign(drag, { end: drag.start, isOver: true }));
  },
  double() {
    if (isPath()) chooseTool("pen");
  },
  use() {
    select(centreOf(cursor.cell), cursor.anchor && centreOf(cursor.anchor));
    endSpan();
  },
  key({ key, shiftKey, ctrlKey, metaKey }) {
    if (!floating) return false;
    const hasControl = ctrlKey || metaKey;
    if (key in STEPS) {
      const length = isPath() ? PATH_STEP : 1;
      const sides = shiftKey ? [false, false, true, true] : WHOLE;
      place(shifted(floating.box, sides, [STEPS[key][0] * length, STEPS[key][1] * length]), {});
    } else if (key === "Delete" || key === "Backspace") remove();
    else if (hasControl && ["d", "v"].includes(key.toLowerCase())) copy();
    else if (key === "Escape") {
      floating = null;
      moveTo(cursor.cell);
      announce();
    } else return false;
    return true;
  },
  leave() {
    floating = null;
  },
  guides() {
    const isOutdated = floating?.text !== project.text || floating.tile !== project.tile;
    if (isOutdated && isIdle()) floating = null;
    const disabled = !floating;
    redraw("of-selection", [disabled, isPath()], () => [
      button("Copy", copy, { disabled }),
      button("Delete", remove, { disabled, ariaLabel: "Delete the selection" }),
      button("Edit its points", () => chooseTool("pen"), { disabled: !isPath() }),
    ]);
    if (drag?.kind === "span" && !drag.isOver) {
      const { start, end } = drag;
      return line(through([start, [end[0], start[1]], end, [start[0], end[1]]], true));
    }
    if (!floating) return [];
    const points = gripsOf(floating.box).map(({ at }) => at);
    return [
      ...line(
        through(
          [0, 2, 7, 5].map((corner) => points[corner]),
          true,
        ),
      ),
      ...handles(points),
    ];
  },
};
