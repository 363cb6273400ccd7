// The controls for the tiles' shape and size, and for their bond.

import { choiceField, textField } from "./dom.js";
import { refit } from "./fitting.js";
import { edit, project, set } from "./project.js";

const DEFAULT_SIZE = "200mm";

/** A size's width and height as typed. A square has no height. @param {unknown} size */
function lengthsOf(size) {
  const [width, height = ""] = String(size ?? DEFAULT_SIZE).split(/\s*(?:[x×*]|by)\s*/i);
  const [unit] = height.match(/[^\d\s]*$/) ?? [];
  const sharesUnit = /\d$/.test(width); // as in 60x30cm
  return { width: sharesUnit ? width + unit : width, height };
}

/** Change one of the two lengths, once earlier edits are made. @param {"width" | "height"} way */
const lengthSetter = (way) => (/** @type {string} */ typed) =>
  edit(() => {
    const lengths = lengthsOf(project.data.size?.tile);
    lengths[way] = typed;
    const { width, height } = lengths;
    const size = height ? `${width || DEFAULT_SIZE} x ${height}` : width;
    return { type: "Set", changes: [[["size", "tile"], size || null]] };
  });

/** @param {string} shape */
function chooseShape(shape) {
  refit(() => {
    if (shape !== "hexagon") return [[["size", "shape"], null]];
    const size = project.data.size?.tile;
    return [
      [["size", "shape"], shape],
      [["size", "tile"], size ? lengthsOf(size).width : null],
    ];
  });
}

/** @param {any} size the design's table @param {string[]} shapes */
export function sizeFields(size, shapes) {
  const { width, height } = lengthsOf(size.tile);
  const shape = choiceField("Tile shape", shapes, size.shape ?? "rectangle", chooseShape);
  if (size.shape === "hexagon") {
    return [shape, textField("Across the flats", width, lengthSetter("width"))];
  }
  return [
    shape,
    textField("Tile width", width, lengthSetter("width")),
    textField("Tile height", height, lengthSetter("height"), { placeholder: "as the width" }),
  ];
}

/** @param {string} tile @param {unknown} size */
export function ownSizeField(tile, size) {
  const choose = (/** @type {string} */ typed) => set([["tiles", tile, "size"], typed || null]);
  return textField("Size of this tile", size, choose, { placeholder: "as the others" });
}

/** @param {any} floor the design's table @param {string[]} bonds */
export function bondFields(floor, bonds) {
  const chooseBond = (/** @type {string} */ bond) => edit({ type: "Bond", bond });
  const setOffset = (/** @type {string} */ typed) => set([["floor", "offset"], typed || null]);
  const setAngle = (/** @type {string} */ typed) =>
    set([["floor", "angle"], typed ? Number(typed) : null]);
  const usualAngle = floor.bond === "diagonal" ? "45" : "0";
  return [
    choiceField("Bond", bonds, floor.bond ?? "straight", chooseBond),
    floor.bond === "brick" && textField("Offset", floor.offset, setOffset, { placeholder: "1/2" }),
    textField("Angle", floor.angle, setAngle, {
      type: "number",
      step: "any",
      placeholder: usualAngle,
    }),
  ];
}
