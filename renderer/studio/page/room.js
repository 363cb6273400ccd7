// A room's walls, diagonals, cutouts and doors.

import { button, entry, make, textField } from "./dom.js";
import { fittings, refit, removal } from "./fitting.js";
import { edit, set } from "./project.js";
import { dropUnfinishedWalls, wallFields } from "./walls.js";

/** @type {Record<string, string>} */
export const PRESETS = {
  rectangle: "2.4m x 1.8m",
  hall: "4m x 1.1m",
  "L-shape": "right 2.7m, down 1.5m, left 1m, down 0.8m, left 1.7m",
  "U-shape": "right 3.4m, down 2.6m, left 1.1m, up 1m, left 1.2m, down 1m, left 1.1m",
  bay: "right 3m, down 2m, left 0.4m, down-left 50cm x 50cm, left 1.2m, up-left 50cm x 50cm, left 0.4m",
};
const CUTOUT = { name: "unit", size: "60cm x 40cm", at: ["0", "0"] };
const PIPE = { name: "pipe", diameter: "110mm", at: ["90cm", "50cm"] };
const DOOR = { wall: 1, at: "20cm", width: "76cm" };
const BETWEEN_LENGTHS = /, +|; *|(?<![0-9]),| *[x×] *|(?<=^0),/; // as in floor/rooms/fittings.py

/** @param {string} label @param {string} key @param {object} fitting */
function adding(label, key, fitting) {
  const plan = () => ({ type: "Set", changes: [[["floor", key, fittings(key).length], fitting]] });
  return button(label, () => edit(plan));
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
    count: (/** @type {string} */ label, /** @type {string} */ key) =>
      textField(label, values[key], (typed) => change(key, Number(typed)), {
        type: "number",
        min: 1,
      }),
  };
}

/** @param {any} diagonal @param {number} index */
function diagonalRow(diagonal, index) {
  const { text, count } = fieldsOf("diagonals", index, diagonal);
  const fields = [count("From corner", "from"), count("To corner", "to"), text("Across", "length")];
  return entry(`diagonal ${index + 1}`, fields, () => remove("diagonals", index));
}

/** @param {any} cutout @param {number} index */
function cutoutRow(cutout, index) {
  const { text, count } = fieldsOf("cutouts", index, cutout);
  const place = cutout.wall
    ? [count("Against wall", "wall"), text("Along it", "at")]
    : ["From left", "From top"].map((label, axis) =>
        textField(label, lengthsOf(cutout.at)[axis], (typed) => moveCutout(index, axis, typed)),
      );
  const extent = cutout.diameter ? text("Diameter", "diameter") : text("Size", "size");
  const fields = [text("Name", "name"), extent, ...place];
  return entry(`cutout ${index + 1}`, fields, () => remove("cutouts", index));
}

/** @param {any} door @param {number} index */
function doorRow(door, index) {
  const { text, count } = fieldsOf("doors", index, door);
  const fields = [
    count("Door in wall", "wall"),
    text("From its start", "at"),
    text("Door's width", "width"),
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
  const presets = Object.entries(PRESETS).map(([name, room]) =>
    button(name, () => choosePreset(room)),
  );
  return [
    make("fieldset.row", {}, make("legend", {}, "Room"), ...presets),
    ...wallFields(view.wall_notes),
    ...fittings("diagonals").map(diagonalRow),
    make("h2", {}, "Cutouts and doors"),
    ...fittings("cutouts").map(cutoutRow),
    make(
      "div.row",
      {},
      adding("Add cutout", "cutouts", CUTOUT),
      adding("Add pipe", "cutouts", PIPE),
    ),
    ...fittings("doors").map(doorRow),
    make("div.row", {}, adding("Add door", "doors", DOOR)),
  ];
}
