// The Pen. It sends one part of a path at a time, and the server draws that and its mirror images.

import { brush } from "./brush.js";
import { cursor, hideCursor } from "./cursor.js";
import {
  cornerAt,
  dataOf,
  divided,
  isSame,
  isSmooth,
  pointsAlong,
  sidesOf,
  toggled,
} from "./curves.js";
import { button, byId, redraw } from "./dom.js";
import { dotsAt, handles, line, minus, path, plus, STEPS, through } from "./guides.js";
import { abandon, announce, dragTo, isIdle, project } from "./project.js";
import { cellSize, grid, pixelsBetween, within } from "./viewport.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Part} Part */

/**
 * The part that is being worked on. It may be ahead of the design.
 * @typedef {object} Work
 * @property {Part} part
 * @property {number | null} number in its layer, once it is there
 * @property {number} node the chosen one
 * @property {boolean} isDrawing
 * @property {string} shownIn the text, tile and layer that last had it
 */

const GRID_PULL = 6; // pixels, from which a point snaps to half cells
const AXIS_PULL = 11;
const CLICK = 4; // pixels; a drag that is shorter is a click
const NUDGE = 0.25; // cells

/** @type {Work | null} */
let work = null;
/** It is also the gesture that Undo takes back. @type {{what: "at" | "before" | "after" | "both", start: Point, isClick: boolean} | null} */
let drag = null;
/** Where the next point would go. @type {Point | null} */
let next = null;

const here = () => JSON.stringify([project.text, project.tile, project.layer]);
const hasDiagonals = () => project.view?.layers[project.view.layer].symmetry === "kaleidoscope";

/** The chosen layer's parts by their numbers, with the one in hand as it is now. */
function everyPart() {
  const parts = new Map(
    /** @type {[number | null, Part][]} */ ([...(project.view?.parts ?? []).entries()]),
  );
  return [...(work ? parts.set(work.number, work.part) : parts)];
}

/** @param {Point} point @returns {Point} */
function snapped(point) {
  if (!byId("snap").checked) return point;
  const [x, y] = point.map((at, axis) => {
    const pixels = cellSize()[axis];
    const axes = [0, grid()[axis] / 2, grid()[axis]];
    const nearAxis = axes.find((each) => Math.abs(each - at) * pixels < AXIS_PULL);
    const half = Math.round(2 * at) / 2;
    return nearAxis ?? (Math.abs(half - at) * pixels < GRID_PULL ? half : at);
  });
  const across = [y, grid()[0] - y].find((each) => Math.abs(each - x) * cellSize()[0] < AXIS_PULL);
  return [hasDiagonals() ? (across ?? x) : x, y];
}

/** @param {object} gesture */
function send(gesture = {}) {
  const own = work;
  if (!own) return;
  const part = structuredClone(own.part);
  const plan = () => ({ type: "Pen", part, number: own.number, ink: brush.ink });
  dragTo(plan, gesture, (view) => Object.assign(own, { number: view.part, shownIn: here() }));
  announce();
}

/** @param {number | null} number @param {Part} part @param {number} node */
function takeUp(number, part, node) {
  if (work?.part === part) work.node = node;
  else work = { part: structuredClone(part), number, node, isDrawing: false, shownIn: here() };
  return work;
}

/** @param {Point} point */
function addPoint(point) {
  const own = work?.isDrawing ? work : takeUp(null, { nodes: [], is_closed: false }, 0);
  own.isDrawing = true;
  own.node = own.part.nodes.push(cornerAt(point)) - 1;
}

function finish() {
  if (work && work.part.nodes.length < 2) work = null;
  if (work) work.isDrawing = false;
  announce();
}

function toggleClosed(gesture = {}) {
  if (!work || work.part.nodes.length < 2) return;
  work.part.is_closed = !work.part.is_closed;
  work.isDrawing = false;
  send(gesture);
}

function removePoint() {
  if (!work) return;
  work.part.nodes.splice(work.node, 1);
  work.node = Math.max(0, work.node - 1);
  send();
  if (work.part.nodes.length < 2) work = null;
}

function toggleCurve() {
  work?.part.nodes.splice(work.node, 1, toggled(work.part, work.node));
  send();
}

/** @param {Point} point */
function nodeAt(point) {
  const nodes = everyPart().flatMap(([number, part]) =>
    part.nodes.map(({ at }, index) => ({ number, part, index, at })),
  );
  return within(nodes, point, ({ at }) => at);
}

/** The handles that show: those of the chosen node, and the nearer one of each neighbour. */
function knobs() {
  if (!work) return [];
  const { node, part } = work;
  const count = part.nodes.length;
  /** @type {[number, "before" | "after"][]} */
  const shown = [
    [node, "before"],
    [node, "after"],
    [(node + count - 1) % count, "after"],
    [(node + 1) % count, "before"],
  ];
  return shown
    .map(([index, side]) => ({
      index,
      side,
      from: part.nodes[index].at,
      at: part.nodes[index][side],
    }))
    .filter(({ from, at }) => !isSame(from, at));
}

/** Add a node where a part is pressed, and tell whether one is. @param {Point} point */
function divideAt(point) {
  const places = everyPart().flatMap(([number, part]) =>
    pointsAlong(part).map((place) => ({ ...place, number, part })),
  );
  const place = within(places, point, ({ at }) => at);
  if (!place) return false;
  const { part } = takeUp(place.number, place.part, place.index + 1);
  const side = sidesOf(part)[place.index];
  const { after, node, before } = divided(side, place.share);
  side[0].after = after;
  side[1].before = before;
  part.nodes.splice(place.index + 1, 0, node);
  return true;
}

/** @param {Point} point @param {boolean} isAlone whether a handle leaves its fellow where it is */
function pull(point, isAlone) {
  if (!work || !drag) return;
  const node = work.part.nodes[work.node];
  const { what } = drag;
  if (what === "at") return moveNode(minus(point, node.at));
  const arm = minus(point, node.at);
  if (what === "both") {
    Object.assign(node, { after: point, before: isAlone ? node.before : minus(node.at, arm) });
    return;
  }
  const other = what === "before" ? "after" : "before";
  if (isSmooth(node) && !isAlone && !isSame(point, node.at)) {
    const length = Math.hypot(...minus(node[other], node.at));
    node[other] = plus(node.at, arm, -length / Math.hypot(...arm));
  }
  node[what] = point;
}

/** @param {Point} step */
function moveNode(step) {
  const node = work?.part.nodes[work.node];
  for (const key of /** @type {const} */ (["at", "before", "after"])) {
    if (node) node[key] = plus(node[key], step);
  }
}

/** After an undo, or a change in the source, carry on with what the design now has. */
function catchUp() {
  if (!work || work.shownIn === here() || !isIdle()) return;
  const [, tile, layer] = JSON.parse(work.shownIn);
  const isSameLayer = tile === project.tile && layer === project.layer;
  const part = isSameLayer && project.view?.parts[work.number ?? -1];
  const last = part ? part.nodes.length - 1 : 0;
  const node = work.isDrawing ? last : Math.min(work.node, last);
  // The handle that leaves the end of a line is in no text yet.
  const leaving = work.isDrawing && work.part.nodes[node];
  const caught = part && structuredClone(part);
  if (caught && leaving && isSame(leaving.at, caught.nodes[node].at)) {
    caught.nodes[node].after = leaving.after;
  }
  work = caught ? { ...work, part: caught, node, shownIn: here() } : null;
}

function axes() {
  const [columns, rows] = grid();
  const diagonals = `M0 0L${columns} ${rows}M${columns} 0L0 ${rows}`;
  const d = `M${columns / 2} 0V${rows}M0 ${rows / 2}H${columns}`;
  return path("axis", hasDiagonals() ? d + diagonals : d);
}

/** @type {import("./types.js").Tool} */
export const pen = {
  hint() {
    if (work?.isDrawing)
      return "Click for a corner, or drag for a curve. Click the first point to close the shape, or press Enter to leave a line.";
    if (everyPart().length)
      return "Drag a point or a handle. Click a side for one more point, or anywhere else for a new shape.";
    return "Click for a corner, or drag for a curve. Mirror images follow the layer's symmetry.";
  },
  hover(point) {
    hideCursor();
    next = snapped(point);
    byId("guides").replaceChildren(...(pen.guides?.() ?? []));
  },
  down(point) {
    drag = { what: "at", start: point, isClick: true };
    const knob = within(knobs(), point, ({ at }) => at);
    const node = nodeAt(point);
    const isOwn = node && node.part === work?.part;
    if (work?.isDrawing && isOwn && node.index === 0 && work.part.nodes.length > 1) {
      work.node = 0;
      drag.what = "both";
      toggleClosed(drag);
    } else if (work?.isDrawing && isOwn && node.index === work.node) {
      // A click on the last point drops its handle, so that the next side leaves it sharply.
      work.part.nodes[work.node].after = node.at;
      drag.what = "after";
    } else if (!work?.isDrawing && work && knob) {
      work.node = knob.index;
      drag.what = knob.side;
    } else if (!work?.isDrawing && node) {
      takeUp(node.number, node.part, node.index);
    } else if (!work?.isDrawing && divideAt(point)) {
      send(drag);
    } else {
      addPoint(snapped(point));
      drag.what = "both";
      send(drag);
    }
    announce();
  },
  drag(point, { altKey }) {
    if (!drag) return;
    drag.isClick &&= pixelsBetween(point, drag.start) < CLICK;
    if (drag.isClick) return;
    pull(snapped(point), altKey);
    send(drag);
  },
  up() {
    drag = null;
  },
  cancel() {
    if (drag) abandon(drag);
    if (work?.number === null) work = null;
    drag = null;
  },
  double(point) {
    if (work?.isDrawing) finish();
    else if (nodeAt(point)) toggleCurve();
  },
  use() {
    addPoint(cursor.cell);
    send();
  },
  key({ key }) {
    const step = { "[": -1, "]": 1 }[key];
    const [first] = everyPart();
    if (step && !work && first) takeUp(...first, 0);
    else if (!work) return false;
    else if (step) work.node = (work.node + step + work.part.nodes.length) % work.part.nodes.length;
    else if (key === "Delete" || key === "Backspace") removePoint();
    else if (work.isDrawing && (key === "Enter" || key === "Escape")) finish();
    else if (key === "Escape") work = null;
    else if (key in STEPS && !work.isDrawing) {
      moveNode(plus([0, 0], STEPS[key], NUDGE));
      send();
    } else return false;
    announce();
    return true;
  },
  leave() {
    work = null;
  },
  guides() {
    catchUp();
    const { isDrawing = false, part } = work ?? {};
    const disabled = !part || part.nodes.length < 2;
    redraw("of-pen", [disabled, part?.is_closed, isDrawing], () => [
      button(part?.is_closed ? "Open it" : "Close it", () => toggleClosed(), { disabled }),
      isDrawing
        ? button("Finish the line", finish, { disabled })
        : button("Curve or corner", toggleCurve, { disabled }),
      button("Delete point", removePoint, { disabled: !part }),
    ]);
    const parts = everyPart().map(([, each]) => each);
    const chosen = work ? [work.part.nodes[work.node]] : [];
    const isAiming = isDrawing && next && !drag;
    const aim =
      isAiming && next ? dataOf({ nodes: [...chosen, cornerAt(next)], is_closed: false }) : "";
    return [
      axes(),
      ...line(parts.map(dataOf).join("") + aim),
      ...line(
        knobs()
          .map(({ from, at }) => through([from, at]))
          .join(""),
      ),
      path("knobs", dotsAt(knobs().map(({ at }) => at))),
      ...handles(parts.flatMap(({ nodes }) => nodes.map(({ at }) => at))),
      path("chosen-dot", dotsAt(chosen.map(({ at }) => at))),
    ];
  },
};
