// The controls for the tiles' shape and size, and for their bond.

import { make, segments, textField } from "./dom.js";
import { refit } from "./fitting.js";
import { edit, project, set } from "./project.js";
import { isImperial, lengthField } from "./units.js";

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

/** An oblong starts half as high as it is wide. @param {string} shape */
function chooseShape(shape) {
  refit(() => {
    const { width } = lengthsOf(project.data.size?.tile);
    const half = width.replace(/^[\d.]+(?=\s*[a-z"]+$)/i, (digits) => String(Number(digits) / 2));
    const height = half === width ? (isImperial() ? "4in" : "100mm") : half;
    const square = project.data.size?.tile ? width : null;
    return [
      [["size", "shape"], shape === "hexagon" ? shape : null],
      [["size", "tile"], shape === "oblong" ? `${width} x ${height}` : square],
    ];
  });
}

/** @param {string} label @param {Record<string, string>} pictures @param {string} value @param {(choice: string) => unknown} onChange */
function pictureChoice(label, pictures, value, onChange) {
  const choices = Object.entries(pictures).map(([name, src]) => [
    name,
    [make("img", { src, alt: "" }), name],
  ]);
  return segments(label, Object.fromEntries(choices), value, onChange, "samples");
}

/** @param {any} size the design's table @param {Record<string, string>} pictures */
export function shapeChoice(size, pictures) {
  const { width, height } = lengthsOf(size.tile);
  const rectangle = height && height !== width ? "oblong" : "square";
  return pictureChoice(
    "Tile shape",
    pictures,
    size.shape === "hexagon" ? size.shape : rectangle,
    chooseShape,
  );
}

/** @param {any} floor the design's table @param {Record<string, string>} pictures */
export const bondChoice = (floor, pictures) =>
  pictureChoice("Bond", pictures, floor.bond ?? "straight", (bond) => edit({ type: "Bond", bond }));

/** @param {any} size the design's table */
export function sizeFields(size) {
  const { width, height } = lengthsOf(size.tile);
  if (size.shape === "hexagon")
    return [lengthField("Across the flats", width, lengthSetter("width"))];
  return [
    lengthField("Tile width", width, lengthSetter("width")),
    lengthField("Tile height", height, lengthSetter("height"), { placeholder: "as the width" }),
  ];
}

/** @param {string} tile @param {unknown} size */
export function ownSizeField(tile, size) {
  const choose = (/** @type {string} */ typed) => set([["tiles", tile, "size"], typed || null]);
  return lengthField("Size of this tile", size, choose, { placeholder: "as the others" });
}

/** @param {any} floor the design's table */
export function bondFields(floor) {
  const setOffset = (/** @type {string} */ typed) => set([["floor", "offset"], typed || null]);
  const setAngle = (/** @type {string} */ typed) =>
    set([["floor", "angle"], typed ? Number(typed) : null]);
  const usualAngle = floor.bond === "diagonal" ? "45" : "0";
  return [
    floor.bond === "brick" && textField("Offset", floor.offset, setOffset, { placeholder: "1/2" }),
    textField("Angle", floor.angle, setAngle, {
      type: "number",
      step: "any",
      placeholder: usualAngle,
    }),
  ];
}
