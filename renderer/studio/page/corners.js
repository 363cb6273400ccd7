// Four corners to drag over a photograph. Each is in shares of its width and height.

import { make } from "./dom.js";
import { clamped, line, overlay, plus, STEPS, through } from "./guides.js";

/** @typedef {import("./types.js").Point} Point */

const NAMES = ["top left", "top right", "bottom right", "bottom left"];
const NUDGE = 0.002;

/** @param {HTMLElement} picture @param {MouseEvent} event @returns {Point} */
export function spotOn(picture, { clientX, clientY }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

/**
 * Return an element to lay over the picture, and a way to show other corners on it.
 * @param {(corners: Point[], gesture: object, isOver: boolean) => void} onMove
 * @param {number} overhang how far off the picture a corner may go
 */
export function cornerHandles(onMove, overhang) {
  /** @type {Point[]} */
  let corners = [];
  const outline = overlay([1, 1]);
  const buttons = NAMES.map((name, index) =>
    make(
      "button",
      { type: "button", ariaLabel: `The ${name} corner`, title: name },
      String(index + 1),
    ),
  );
  const element = make("div.corners", {}, outline, ...buttons);

  /** @param {Point[]} points */
  function show(points) {
    corners = points;
    outline.replaceChildren(...line(through(points, true)));
    // A corner that is off the picture keeps its handle at the edge, where it can be taken again.
    for (const [index, point] of points.entries()) {
      const [left, top] = point.map((share) => `${100 * clamped(share, 0, 1)}%`);
      Object.assign(buttons[index].style, { left, top });
    }
  }

  /** @param {number} index @param {Point} spot @param {object} gesture @param {boolean} isOver */
  function move(index, spot, gesture, isOver) {
    const [x, y] = spot.map((share) => clamped(share, -overhang, 1 + overhang));
    show(corners.with(index, [x, y]));
    onMove(corners, gesture, isOver);
  }

  for (const [index, button] of buttons.entries()) {
    /** From the pointer to the corner. @type {Point | null} */
    let grip = null;
    button.onpointerdown = (/** @type {PointerEvent} */ event) => {
      button.setPointerCapture(event.pointerId);
      grip = plus(corners[index], spotOn(element, event), -1);
    };
    button.onpointermove = button.onpointerup = (/** @type {PointerEvent} */ event) => {
      const isOver = event.type === "pointerup";
      if (grip) move(index, plus(spotOn(element, event), grip), grip, isOver);
      if (isOver) grip = null;
    };
    button.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      move(
        index,
        plus(corners[index], STEPS[event.key], event.shiftKey ? 10 * NUDGE : NUDGE),
        {},
        true,
      );
    };
  }
  return { element, show };
}
