// A room's walls, cutouts and doors.

import { button, choiceField, make, textField } from "./dom.js";
import { set } from "./project.js";

/** @type {Record<string, string>} */
export const PRESETS = {
  rectangle: "2.4m x 1.8m",
  hall: "4m x 1.1m",
  "L-shape": "right 2.7m, down 1.5m, left 1m, down 0.8m, left 1.7m",
  "U-shape": "right 3.4m, down 2.6m, left 1.1m, up 1m, left 1.2m, down 1m, left 1.1m",
  bay: "right 3m, down 2m, left 0.4m, down-left 50cm x 50cm, left 1.2m, up-left 50cm x 50cm, left 0.4m",
};
const DIRECTIONS = [
  "right",
  "down",
  "left",
  "up",
  "down-right",
  "down-left",
  "up-left",
  "up-right",
];
const WALL =
  /((?:right|down|left|up)(?:-(?:right|down|left|up))?)[\s:]*(.*?)[\s,;]*(?=right|down|left|up|$)/gis;

/** Each wall's direction and length, as typed. @param {string} room */
function wallsOf(room) {
  const walk = [...room.matchAll(WALL)].map(([, direction, length]) => [
    direction.toLowerCase(),
    length,
  ]);
  if (walk.length) return walk;
  const [first, height = ""] = room.split(/x|×|\*|by/i).map((side) => side.trim());
  const width = /\d$/.test(first) ? first + height.replace(/^[\d\s.,/]+/, "") : first;
  return [
    ["right", width],
    ["down", height],
    ["left", width],
  ];
}

/**
 * Rows that can be changed, removed and added to.
 * @template T
 * @param {string} name @param {T[]} entries @param {(entries: T[]) => void} store
 * @param {(entry: T, change: (entry: T) => void, number: number) => Node[]} fields
 * @param {Record<string, T>} additions
 */
function list(name, entries, store, fields, additions) {
  const rows = entries.map((entry, index) =>
    make(
      "div.entry",
      {},
      ...fields(entry, (changed) => store(entries.with(index, changed)), index + 1),
      button("×", () => store(entries.toSpliced(index, 1)), {
        ariaLabel: `Remove ${name} ${index + 1}`,
      }),
    ),
  );
  const buttons = Object.entries(additions).map(([label, entry]) =>
    button(label, () => store([...entries, entry])),
  );
  return [...rows, make("div.row", {}, ...buttons)];
}

/** @param {string} room */
function walls(room) {
  const store = (/** @type {string[][]} */ entries) =>
    set([["floor", "room"], entries.map((wall) => wall.join(" ")).join(", ")]);
  return list(
    "wall",
    wallsOf(room),
    store,
    ([direction, length], change, number) => [
      choiceField(`Wall ${number}`, DIRECTIONS, direction, (chosen) => {
        const isSlanted = chosen.includes("-");
        const [first, second = first] = length.split(/\s*[x×]\s*/);
        change([chosen, isSlanted ? `${first} x ${second}` : first]);
      }),
      textField(`Length of wall ${number}`, length, (typed) => change([direction, typed])),
    ],
    { "Add wall": ["up", "50cm"] },
  );
}

/** @param {"cutouts" | "doors"} key @returns {(entries: any[]) => void} */
const storing = (key) => (entries) => {
  /** @type {import("./types.js").Change[]} */
  const alsoStart = key === "doors" && !entries.length ? [[["floor", "start"], null]] : [];
  set([["floor", key], entries.length ? entries : null], ...alsoStart);
};

/** @param {any[]} entries */
function cutouts(entries) {
  return list(
    "cutout",
    entries,
    storing("cutouts"),
    (cutout, change) => {
      const at = Array.isArray(cutout.at) ? cutout.at : String(cutout.at).split(/,\s+/);
      const key = "diameter" in cutout ? "diameter" : "size";
      return [
        textField("Name", cutout.name, (name) => change({ ...cutout, name })),
        textField(key === "size" ? "Size" : "Diameter", cutout[key], (typed) =>
          change({ ...cutout, [key]: typed }),
        ),
        textField("From left", at[0], (typed) => change({ ...cutout, at: [typed, at[1]] })),
        textField("From top", at[1], (typed) => change({ ...cutout, at: [at[0], typed] })),
      ];
    },
    {
      "Add cutout": { name: "unit", size: "60cm x 40cm", at: ["0", "0"] },
      "Add pipe": { name: "pipe", diameter: "110mm", at: ["90cm", "50cm"] },
    },
  );
}

/** @param {any[]} entries */
function doors(entries) {
  return list(
    "door",
    entries,
    storing("doors"),
    (door, change) => [
      textField("Door in wall", door.wall, (typed) => change({ ...door, wall: Number(typed) }), {
        type: "number",
        min: 1,
      }),
      textField("From its start", door.at, (at) => change({ ...door, at })),
      textField("Door's width", door.width, (width) => change({ ...door, width })),
    ],
    { "Add door": { wall: 1, at: "20cm", width: "76cm" } },
  );
}

/** The source may hold anything under these keys. @param {unknown} value */
const tables = (value) =>
  Array.isArray(value) ? value.filter((each) => typeof each === "object") : [];

/** @param {Record<string, unknown>} floor */
export function roomPanel(floor) {
  const presets = Object.entries(PRESETS).map(([name, room]) =>
    button(name, () =>
      set(
        [["floor", "room"], room],
        [["floor", "cutouts"], null],
        [["floor", "doors"], null],
        [["floor", "start"], null],
      ),
    ),
  );
  return [
    make("fieldset.row", {}, make("legend", {}, "Room"), ...presets),
    make(
      "p.quiet",
      {},
      "Walk along the walls from the top left. The last wall closes the room by itself.",
    ),
    ...walls(String(floor.room)),
    make("h2", {}, "Cutouts and doors"),
    ...cutouts(tables(floor.cutouts)),
    ...doors(tables(floor.doors)),
  ];
}
