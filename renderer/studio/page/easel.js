// The tile: its picture, the tool in hand, and the keys that work on it.

import { brush, fillsCells, takeUp, tool } from "./brush.js";
import { centreOf, cursor, endSpan, hideCursor, moveTo, spanned } from "./cursor.js";
import { byId } from "./dom.js";
import { Eraser } from "./eraser.js";
import { plus, STEPS } from "./guides.js";
import { mover } from "./mover.js";
import { pen } from "./pen.js";
import { announce, onChange, project } from "./project.js";
import { CELL_TOOLS, paint } from "./strokes.js";
import { reveal, startViewport } from "./viewport.js";

/** @type {Record<string, import("./types.js").Tool>} */
const TOOLS = { ...CELL_TOOLS, move: mover, pen };

const inHand = () => TOOLS[tool()];

/** @param {KeyboardEvent} event */
function moveCursor({ key, shiftKey }) {
  cursor.anchor = shiftKey ? (cursor.anchor ?? cursor.cell) : null;
  moveTo(plus(cursor.cell, STEPS[key]));
  reveal(centreOf(cursor.cell));
  const [x, y] = cursor.cell;
  const shown = project.view?.rows[y][x].trim() || "blank";
  byId("spoken").textContent = `Column ${x + 1}, row ${y + 1}: ${shown}`;
}

/** Tell whether a key does anything. @param {KeyboardEvent} event */
function useKey(event) {
  const { key } = event;
  if (inHand().key?.(event)) return true;
  if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) return false;
  const isOfCells = tool() in CELL_TOOLS;
  if (key in STEPS) moveCursor(event);
  else if (key === "Enter" || key === " ") {
    inHand().use?.();
    endSpan();
  } else if (isOfCells && (key === "Delete" || key === "Backspace")) {
    new Eraser().rub(spanned());
    endSpan();
  } else if (key === "Escape" && cursor.anchor) {
    inHand().cancel?.();
    endSpan();
  } else if (isOfCells && [...key].length === 1) {
    paint([cursor.cell], key);
    cursor.anchor = null;
    moveTo(plus(cursor.cell, STEPS.ArrowRight));
  } else return false;
  return true;
}

/** @param {import("./types.js").View} view */
function shapeCanvas({ grid, typed, shape, proportions, layers, layer }) {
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
  canvas.classList.toggle("is-path", layers[layer].path);
  byId("guides").setAttribute("viewBox", `0 0 ${grid.join(" ")}`);
}

function showTool() {
  for (const other of Object.values(TOOLS)) {
    if (other !== inHand()) other.leave?.();
  }
  byId("viewport").dataset.tool = tool();
  const uses = [tool(), tool() === "fill" && fillsCells() ? "cells" : ""];
  for (const part of byId("brushes").querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for
      .split(" ")
      .some((/** @type {string} */ use) => uses.includes(use));
  }
  announce();
}

export function startEasel() {
  /** @type {HTMLElement} */
  const canvas = byId("canvas");
  startViewport(inHand);
  byId("viewport").onpointerleave = canvas.onblur = hideCursor;
  canvas.onfocus = () => canvas.matches(":focus-visible") && moveTo(cursor.cell);
  canvas.onkeydown = (event) => {
    if (useKey(event)) event.preventDefault();
  };
  byId("tools").onchange = byId("fills").onchange = showTool;
  onChange(() => {
    const { view } = project;
    byId("guides").replaceChildren(...((view && inHand().guides?.()) ?? []));
    byId("hint").textContent = inHand().hint();
    if (!view) return;
    if (view.picked) {
      brush.ink = null; // so that it is the layer's
      takeUp(view.picked);
    }
    view.picked = "";
    if (byId("tile").src !== view.tile_picture) byId("tile").src = view.tile_picture;
    shapeCanvas(view);
  });
  showTool();
}
