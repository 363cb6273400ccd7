// A room's walls, diagonals, cutouts and doors.

import { button, entry, make, textField } from "./dom.js";
import { fittings, refit, removal } from "./fitting.js";
import { edit, set } from "./project.js";
import { isImperial, lengthField } from "./units.js";
import { dropUnfinishedWalls, measuring, wallFields } from "./walls.js";

/** @type {Record<string, string>} */
const METRIC = {
  rectangle: "2.4m x 1.8m",
  hall: "4m x 1.1m",
  "L-shape": "right 2.7m, down 1.5m, left 1m, down 0.8m, left 1.7m",
  "U-shape": "right 3.4m, down 2.6m, left 1.1m, up 1m, left 1.2m, down 1m, left 1.1m",
  bay: "right 3m, down 2m, left 0.4m, down-left 50cm x 50cm, left 1.2m, up-left 50cm x 50cm, left 0.4m",
};
/** @type {Record<string, string>} */
const IMPERIAL = {
  rectangle: "8ft x 6ft",
  hall: "13ft x 4ft",
  "L-shape": "right 9ft, down 5ft, left 3ft, down 3ft, left 6ft",
  "U-shape": "right 11ft, down 9ft, left 4ft, up 3ft, left 3ft, down 3ft, left 4ft",
  bay: "right 10ft, down 7ft, left 1ft, down-left 2ft x 2ft, left 4ft, up-left 2ft x 2ft, left 1ft",
};
/** What each button adds, in metric and in imperial units. @type {Record<string, [string, object, object]>} */
const FITTINGS = {
  "Add bath": [
    "cutouts",
    { name: "bath", size: "170cm x 70cm", at: ["0", "0"], height: "55cm" },
    { name: "bath", size: "60in x 30in", at: ["0", "0"], height: "20in" },
  ],
  "Add cutout": [
    "cutouts",
    { name: "unit", size: "60cm x 40cm", at: ["0", "0"] },
    { name: "unit", size: "24in x 16in", at: ["0", "0"] },
  ],
  "Add pipe": [
    "cutouts",
    { name: "pipe", diameter: "110mm", at: ["90cm", "50cm"] },
    { name: "pipe", diameter: "4in", at: ["3ft", "20in"] },
  ],
  "Add door": [
    "doors",
    { wall: 2, at: "20cm", width: "76cm" },
    { wall: 2, at: "8in", width: "30in" },
  ],
};
const BETWEEN_LENGTHS = /, +|; *|(?<![0-9]),| *[x×] *|(?<=^0),/; // as in floor/rooms/fittings.py

export const presets = () => (isImperial() ? IMPERIAL : METRIC);

/** @param {string} label */
function adding(label) {
  const [key, metric, imperial] = FITTINGS[label];
  const change = () => [["floor", key, fittings(key).length], isImperial() ? imperial : metric];
  return button(label, () => edit(() => ({ type: "Set", changes: [change()] })));
}

/** @param {string} key @param {number} index */
function remove(key, index) {
  refit(() => (index in fittings(key) ? [removal(key, index, fittings(key).length)] : []));
}

/** A point's two lengths. It may be written as one string. @param {unknown} at */
function lengthsOf(at) {
  if (Array.isArray(at)) return at;
  const bare = String(at).replace(/^[[( ]+|[\]) ]+$/g, "");
  const [across, down = ""] = bare.split(BETWEEN_LENGTHS);
  return [across, down];
}

/** @param {number} index @param {number} axis @param {string} length */
function moveCutout(index, axis, length) {
  edit(() => {
    const at = lengthsOf(fittings("cutouts")[index]?.at).with(axis, length);
    return { type: "Set", changes: [[["floor", "cutouts", index, "at"], at]] };
  });
}

/** Makers of the fields of one entry in a list. @param {string} list @param {number} index @param {any} values */
function fieldsOf(list, index, values) {
  const change = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    set([["floor", list, index, key], value]);
  return {
    text: (/** @type {string} */ label, /** @type {string} */ key) =>
      textField(label, values[key], (typed) => change(key, typed)),
    length: (/** @type {string} */ label, /** @type {string} */ key) =>
      lengthField(label, values[key], (typed) => change(key, typed || null)),
    count: (/** @type {string} */ label, /** @type {string} */ key) =>
      textField(label, values[key], (typed) => change(key, Number(typed)), {
        type: "number",
        min: 1,
      }),
  };
}

/** @param {any} diagonal @param {number} index */
function diagonalRow(diagonal, index) {
  const { length, count } = fieldsOf("diagonals", index, diagonal);
  const fields = [
    count("From corner", "from"),
    count("To corner", "to"),
    length("Across", "length"),
  ];
  return entry(`diagonal ${index + 1}`, fields, () => remove("diagonals", index));
}

/** @param {any} cutout @param {number} index */
function cutoutRow(cutout, index) {
  const { text, length, count } = fieldsOf("cutouts", index, cutout);
  const place = cutout.wall
    ? [count("Against wall", "wall"), length("Along it", "at")]
    : ["From left", "From top"].map((label, axis) =>
        lengthField(label, lengthsOf(cutout.at)[axis], (typed) => moveCutout(index, axis, typed)),
      );
  const extent = cutout.diameter ? length("Diameter", "diameter") : length("Size", "size");
  const fields = [text("Name", "name"), extent, ...place, length("Height", "height")];
  return entry(`cutout ${index + 1}`, fields, () => remove("cutouts", index));
}

/** @param {any} door @param {number} index */
function doorRow(door, index) {
  const { length, count } = fieldsOf("doors", index, door);
  const fields = [
    count("Door in wall", "wall"),
    length("From its start", "at"),
    length("Door's width", "width"),
    length("Floor runs on", "depth"),
  ];
  return entry(`door ${index + 1}`, fields, () => remove("doors", index));
}

/** @param {string} room */
function choosePreset(room) {
  refit(() => {
    dropUnfinishedWalls();
    /** @type {import("./types.js").Change[]} */
    const changes = [[["floor", "room"], room]];
    if (fittings("diagonals").length) changes.push([["floor", "diagonals"], null]);
    return changes;
  });
}

/** @param {import("./types.js").View} view */
export function roomPanel(view) {
  const hasFittings = fittings("cutouts").length + fittings("doors").length > 0;
  const shapes = Object.entries(presets()).map(([name, room]) =>
    button(name, () => choosePreset(room)),
  );
  return [
    make("fieldset.row", {}, make("legend", {}, "Start from"), ...shapes),
    make("div.row", {}, ...Object.keys(FITTINGS).map(adding)),
    ...wallFields(view.wall_notes),
    ...fittings("diagonals").map(diagonalRow),
    ...(fittings("diagonals").length
      ? [make("p.quiet", {}, "Corner 1 is where wall 1 starts.")]
      : []),
    make("div.row", {}, ...measuring()),
    ...(hasFittings ? [make("h2", {}, "Cutouts and doors")] : []),
    ...fittings("cutouts").map(cutoutRow),
    ...fittings("doors").map(doorRow),
  ];
}
