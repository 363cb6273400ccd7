// The tool and the shape in hand.

import { byId, make, notify } from "./dom.js";
import { ask } from "./server.js";

/** With no ink of its own, it paints in that of the chosen layer. */
export const brush = { char: "█", role: "solid", ink: /** @type {string | null} */ (null) };

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onBrushChange = (listener) => listeners.push(listener);

/** @returns {string} */
export const tool = () => byId("tools").querySelector(":checked").value;

export const fillsCells = () => byId("fills").querySelector(":checked").value === "cells";

/** @param {string | null} ink */
export function chooseInk(ink) {
  brush.ink = ink;
  for (const listener of listeners) listener();
}

/** @param {string} name */
export function chooseTool(name) {
  byId("tools").querySelector(`[value="${name}"]`).click();
}

/** @param {import("./types.js").Brush} shape */
function hold({ char, role, picture }) {
  Object.assign(brush, { char, role });
  Object.assign(byId("brush"), { src: picture, alt: `In hand: ${char}` });
  for (const input of byId("shapes").elements) input.checked = input.value === char;
  if (tool() === "pick") chooseTool("paint");
  for (const listener of listeners) listener();
}

/** @param {string} char @param {string} move */
export function takeUp(char, move = "") {
  return ask("brush", { char, move }).then(hold, (error) => notify(error.message));
}

/** @param {import("./types.js").Brush[]} shapes */
export function startBrush(shapes) {
  for (const shape of shapes) {
    const input = make("input", {
      type: "radio",
      name: "shape",
      value: shape.char,
      ariaLabel: shape.char,
    });
    input.onclick = () => hold(shape);
    byId("shapes").append(
      make("label", { title: shape.char }, input, make("img", { src: shape.picture, alt: "" })),
    );
  }
  for (const each of byId("brushes").querySelectorAll("[data-move]")) {
    each.onclick = () => takeUp(brush.char, each.dataset.move);
  }
  byId("typed").oninput = (/** @type {InputEvent} */ event) => {
    if (event.isComposing || !byId("typed").value.trim()) return;
    takeUp(byId("typed").value.trim());
    byId("typed").value = "";
  };
  hold(shapes[1]);
}
