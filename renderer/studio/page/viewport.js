// Zooming and panning the tile, and telling a tool's pointer from those that do so.

import { tool } from "./brush.js";
import { byId } from "./dom.js";
import { clamped, minus, plus } from "./guides.js";
import { project } from "./project.js";

/** @typedef {import("./types.js").Point} Point */

const MOST_ZOOM = 24;
const BUTTON_ZOOM = 1.5;
const REACH = 9; // pixels, within which a handle is taken; twice that for a finger

let zoom = 1;
/** Of the tile's centre from the viewport's, in pixels. @type {Point} */
let pan = [0, 0];
/** Where each pointer that is down was last. @type {Map<number, Point>} */
const pointers = new Map();
let isPanning = false;
let isByFinger = false;

export const grid = () => project.view?.grid ?? [1, 1];

/** Return the pixels across a cell, and down it. */
export function cellSize() {
  const { width, height } = byId("canvas").getBoundingClientRect();
  return [width / grid()[0], height / grid()[1]];
}

/** Return how far apart two points of the tile are on the screen. @param {number[]} one @param {number[]} other */
export function pixelsBetween(one, other) {
  const [across, down] = cellSize();
  return Math.hypot((one[0] - other[0]) * across, (one[1] - other[1]) * down);
}

/** Return the nearest that is within reach of a point. @template T @param {T[]} things @param {Point} point @param {(thing: T) => number[]} placeOf */
export function within(things, point, placeOf) {
  const distance = (/** @type {T} */ thing) => pixelsBetween(placeOf(thing), point);
  const near = things.filter((thing) => distance(thing) <= (isByFinger ? 2 * REACH : REACH));
  return near.sort((one, other) => distance(one) - distance(other)).at(0);
}

/** @param {MouseEvent} event @returns {Point} in cells, which may be off the tile */
function pointOf({ clientX, clientY }) {
  const { left, top } = byId("canvas").getBoundingClientRect();
  const [across, down] = cellSize();
  return [(clientX - left) / across, (clientY - top) / down];
}

/** @param {MouseEvent} event @returns {Point} from the viewport's centre */
function pixelOf({ clientX, clientY }) {
  const { left, top, width, height } = byId("viewport").getBoundingClientRect();
  return [clientX - left - width / 2, clientY - top - height / 2];
}

/** Zoom, so that what was at one pixel comes to another. @param {number} factor @param {Point} from @param {Point} to */
function change(factor, from = [0, 0], to = from) {
  const canvas = byId("canvas");
  const before = zoom;
  zoom = clamped(zoom * factor, 1, MOST_ZOOM);
  canvas.style.setProperty("--zoom", zoom);
  // Some of the tile always stays in view, and all of it at the least zoom.
  const reach = [canvas.offsetWidth, canvas.offsetHeight].map(
    (side) => (side / 2) * Math.min(1, zoom - 1),
  );
  const [x, y] = plus(to, minus(pan, from), zoom / before);
  pan = [clamped(x, -reach[0], reach[0]), clamped(y, -reach[1], reach[1])];
  canvas.style.setProperty("--pan-x", `${pan[0]}px`);
  canvas.style.setProperty("--pan-y", `${pan[1]}px`);
}

/** Pan as little as brings a point of the tile into view. @param {Point} point */
export function reveal(point) {
  const { clientWidth, clientHeight } = byId("viewport");
  const fromCentre = minus(
    point,
    grid().map((cells) => cells / 2),
  );
  const [x, y] = fromCentre.map((cells, axis) => cells * cellSize()[axis] + pan[axis]);
  const inView = [clientWidth, clientHeight].map((side) => side / 2 - 2 * REACH);
  change(1, [x, y], [clamped(x, -inView[0], inView[0]), clamped(y, -inView[1], inView[1])]);
}

/** @param {PointerEvent} event */
function follow(event) {
  const pinch = () => {
    const [first, second = first] = pointers.values();
    const span = minus(second, first);
    return { middle: plus(first, span, 0.5), length: Math.hypot(...span) || 1 };
  };
  const before = pinch();
  pointers.set(event.pointerId, pixelOf(event));
  const after = pinch();
  change(after.length / before.length, before.middle, after.middle);
}

/** @param {() => import("./types.js").Tool} inHand */
export function startViewport(inHand) {
  /** @type {HTMLElement} */
  const viewport = byId("viewport");
  /** The one that the pointer went down with. @type {import("./types.js").Tool | null} */
  let working = null;
  viewport.onpointerdown = (event) => {
    if (!project.view) return;
    viewport.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    isByFinger = event.pointerType === "touch";
    isPanning = pointers.size > 1 || event.button > 0 || tool() === "pan";
    // The first finger of a pinch has left a mark.
    working?.cancel?.();
    working = isPanning ? null : inHand();
    working?.down?.(pointOf(event), event);
  };
  viewport.onmousedown = (event) => {
    event.preventDefault();
    byId("canvas").focus({ preventScroll: true });
  };
  viewport.onpointermove = (event) => {
    if (isPanning && pointers.has(event.pointerId)) follow(event);
    else if (working) working.drag?.(pointOf(event), event);
    else if (project.view) inHand().hover?.(pointOf(event));
    if (pointers.has(event.pointerId)) pointers.set(event.pointerId, pixelOf(event));
  };
  viewport.onpointerup = viewport.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") working?.up?.(pointOf(event));
    else working?.cancel?.();
    working = null;
  };
  viewport.ondblclick = (event) => inHand().double?.(pointOf(event));
  viewport.oncontextmenu = (event) => event.preventDefault();
  viewport.onwheel = (event) => {
    const doesPageScroll = document.documentElement.scrollHeight > innerHeight;
    if (doesPageScroll && !event.ctrlKey) return;
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    change(Math.exp(-clamped(pixels, -150, 150) / 500), pixelOf(event));
  };
  byId("zoom-in").onclick = () => change(BUTTON_ZOOM);
  byId("zoom-out").onclick = () => change(1 / BUTTON_ZOOM);
  byId("zoom-fit").onclick = () => change(0);
}
