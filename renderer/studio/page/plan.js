// The floor as a plan, on which walls, doors and cutouts are dragged or typed over.

import { byId, make, redraw } from "./dom.js";
import { fittings } from "./fitting.js";
import { minus, overlay, path, plus, STEPS, through } from "./guides.js";
import { announce, dragTo, edit, onChange, project, revisionNow, set, settled } from "./project.js";
import { inUnits, isImperial, lengthField } from "./units.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Plan} Plan */

const MARGIN = 12; // pixels, besides any tags
const TAG_HEIGHT = 26;
const GAP = 7; // between a tag and what it is for
const NUDGE_MM = { metric: 10, imperial: 12.7 };
const CLICK = 4; // pixels; a drag that is shorter is a click

/** Pixels to a millimetre, and the pixel of the plan's top left. */
let placing = { scale: 1, corner: /** @type {Point} */ ([0, 0]) };
/**
 * It is also the gesture that Undo takes back. While a wall moves, the plan keeps its scale, and
 * another wall's start stays at its pixel.
 * @type {{what: object, start: Point, origin: Promise<object>, isClick: boolean, fixed: number, pixel: Point} | null}
 */
let drag = null;

function placeSheet() {
  const { view } = project;
  const { clientWidth, clientHeight } = byId("frame");
  if (!view || !clientWidth) return;
  const frame = [clientWidth, clientHeight];
  const beside = [...byId("plan").querySelectorAll(".upright:has(.number)")];
  const widest = Math.max(0, ...beside.map((element) => element.offsetWidth));
  const margins = [MARGIN + widest, MARGIN + (view.plan ? TAG_HEIGHT : 0)];
  const size = view.is_floor_partial ? frame : view.floor_size;
  if (drag && view.plan) {
    placing.corner = plus(drag.pixel, view.plan.walls[drag.fixed].ends[0], -placing.scale);
  } else {
    const scale = Math.min(...size.map((side, axis) => (frame[axis] - 2 * margins[axis]) / side));
    placing = { scale, corner: plus([0, 0], plus(frame, size, -scale), 0.5) };
  }
  const [left, top, width, height] = [...placing.corner, ...plus([0, 0], size, placing.scale)];
  const pixels = Object.entries({ left, top, width, height }).map(([key, at]) => [key, `${at}px`]);
  Object.assign(byId("sheet").style, Object.fromEntries(pixels));
  partTags();
}

/**
 * A handle to drag and a figure to type over, some pixels from a point.
 * @param {Plan} plan @param {Point} point @param {Point} offset @param {HTMLElement} handle @param {HTMLElement} field
 */
function tag({ size }, point, offset, handle, field) {
  const element = make("div.tag", {}, handle, field);
  const [left, top] = point.map(
    (at, axis) => `calc(${(100 * at) / size[axis]}% + ${offset[axis]}px)`,
  );
  Object.assign(element.style, { left, top });
  element.style.setProperty("--letters", field.querySelector("input")?.defaultValue.length);
  const away = offset.map((pixels) => `${(50 * pixels) / (Math.hypot(...offset) || 1) - 50}%`);
  element.style.translate = away.join(" ");
  element.classList.toggle("upright", Math.abs(offset[0]) > Math.abs(offset[1]));
  return element;
}

/** Move each wall's tag down until it is clear of the others, as it is not at an inside corner. */
function partTags() {
  /** @type {DOMRect[]} */
  const taken = [];
  for (const element of byId("plan").querySelectorAll(".tag:has(.number)")) {
    element.style.marginTop = "";
    const box = element.getBoundingClientRect();
    const { top } = box;
    for (const other of taken) {
      const isBeside = box.right <= other.left || box.left >= other.right;
      if (!isBeside && box.top < other.bottom && box.bottom > other.top) box.y = other.bottom + 2;
    }
    element.style.marginTop = `${box.top - top}px`;
    taken.push(box);
  }
}

/** @param {string} kind @param {string} words @param {string} name @param {string} what for data-drag */
function handle(kind, words, name, what) {
  const title = "Drag it, or use the arrow keys";
  const element = make(kind, { type: "button", ariaLabel: `Move ${name}`, title }, words);
  element.dataset.drag = what;
  return element;
}

/** Return the middle of a stretch of wall, and the way out of the room from there. @param {Plan} plan @param {Point[]} ends */
function middleOf(plan, [start, end]) {
  const [across, down] = minus(end, start);
  const area = plan.walls.reduce((sum, { ends: [a, b] }) => sum + a[0] * b[1] - a[1] * b[0], 0);
  const out = plus([0, 0], [down, -across], Math.sign(area) / Math.hypot(across, down));
  return { middle: plus(start, [across, down], 0.5), out };
}

/** @param {Plan} plan */
function tags(plan) {
  const walls = plan.walls.map(({ ends, length }, index) => {
    const { middle, out } = middleOf(plan, ends);
    const wall = index + 1;
    const retype = (/** @type {string} */ typed) => edit({ type: "SetWall", wall, length: typed });
    const field = lengthField(`Wall ${wall} on the plan`, length, retype);
    const number = handle("button.number", String(wall), `wall ${wall}`, `walls ${index}`);
    return tag(plan, middle, plus([0, 0], out, GAP), number, field);
  });
  const doors = plan.doors.map(({ ends, width }, index) => {
    const { middle, out } = middleOf(plan, ends);
    const name = `door ${index + 1}`;
    const field = lengthField(`Width of ${name}`, width, (typed) =>
      set([["floor", "doors", index, "width"], typed]),
    );
    return tag(
      plan,
      middle,
      plus([0, 0], out, -GAP),
      handle("button", "door", name, `doors ${index}`),
      field,
    );
  });
  const cutouts = plan.cutouts.map(({ name, centre }, index) => {
    const typed = fittings("cutouts")[index] ?? {};
    const key = typed.diameter ? "diameter" : "size";
    const retype = (/** @type {string} */ size) => set([["floor", "cutouts", index, key], size]);
    const field = lengthField(`Size of cutout ${index + 1}`, inUnits(typed[key]), retype);
    const grip = handle("button", name || "cutout", `cutout ${index + 1}`, `cutouts ${index}`);
    return tag(plan, centre, [0, typed.diameter ? GAP : 0], grip, field);
  });
  return [...cutouts, ...doors, ...walls];
}

/** @param {Plan} plan */
function lines({ size, walls, diagonals, doors, cutouts }) {
  /** @param {string} kind @param {string} d @param {number} index */
  const draggable = (kind, d, index) =>
    [kind, "grip"].map((each) => path(each, d, { "data-drag": `${kind}s ${index}` }));
  return overlay(
    size,
    ...["halo", "axis"].map((kind) => path(kind, diagonals.map((ends) => through(ends)).join(""))),
    ...cutouts.flatMap(({ outline }, index) => draggable("cutout", through(outline, true), index)),
    ...walls.flatMap(({ ends }, index) => draggable("wall", through(ends), index)),
    ...doors.flatMap(({ ends }, index) => draggable("door", through(ends), index)),
  );
}

/** Return the edit that moves what an event is on, but for how far. @param {Event} event */
function moveOf({ target }) {
  const [key, index] = /** @type {HTMLElement} */ (target).dataset.drag?.split(" ") ?? [];
  if (key === "walls") return { type: "MoveWall", wall: Number(index) + 1 };
  return key ? { type: "MoveFitting", key, index: Number(index) } : null;
}

/** @param {HTMLElement} element */
function followDrags(element) {
  element.onpointerdown = (event) => {
    const what = moveOf(event);
    const walls = project.view?.plan?.walls;
    if (!what || !walls || event.button) return;
    element.setPointerCapture(event.pointerId);
    const fixed = ((what.wall ?? 0) + 1) % walls.length;
    const pixel = plus(placing.corner, walls[fixed].ends[0], placing.scale);
    const origin = settled().then(revisionNow);
    drag = { what, start: [event.clientX, event.clientY], origin, isClick: true, fixed, pixel };
  };
  element.onpointermove = ({ clientX, clientY }) => {
    if (!drag) return;
    const pixels = minus([clientX, clientY], drag.start);
    drag.isClick &&= Math.hypot(...pixels) < CLICK;
    if (drag.isClick) return;
    const own = drag;
    const by = plus([0, 0], pixels, 1 / placing.scale);
    own.origin.then((origin) => dragTo({ type: "", ...own.what, by, origin }, own));
  };
  element.onpointerup = element.onpointercancel = () => {
    drag = null;
    announce();
  };
  element.addEventListener("keydown", (event) => {
    const what = moveOf(event);
    if (!what || !(event.key in STEPS)) return;
    event.preventDefault();
    const mm = NUDGE_MM[isImperial() ? "imperial" : "metric"] * (event.shiftKey ? 10 : 1);
    edit({ ...what, by: plus([0, 0], STEPS[event.key], mm) });
  });
}

export function startPlan() {
  followDrags(byId("plan"));
  new ResizeObserver(placeSheet).observe(byId("frame"));
  onChange(() => {
    const { view } = project;
    const plan = view?.plan;
    if (view && byId("floor").src !== view.floor_picture) byId("floor").src = view.floor_picture;
    redraw("plan", [plan, fittings("cutouts")], () => (plan ? [lines(plan), ...tags(plan)] : []));
    placeSheet();
  });
}
