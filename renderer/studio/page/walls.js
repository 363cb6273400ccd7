// A room's walls: a rectangle's width and depth, or a walk from corner to corner.

import { button, choiceField, entry, make } from "./dom.js";
import { edit, project } from "./project.js";
import { isImperial, lengthField } from "./units.js";

/** @typedef {string[]} Wall its direction and its length, as typed */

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
  /(right|down|left|up)(?:[-‐-—/ ]?(right|down|left|up))?[\s:=]*(.*?)(?:[\s,;.]|and|then)*(?=right|down|left|up|$)/gis;
const BY = /\s*(?:x|×|\*|by)\s*/i;
const FIRST_UNIT = /[a-z]+|['"′″’”]/i;

/**
 * A walk that has been refused. Moving a wall takes two changes, and the walls may not meet
 * between them, so the first is kept here, out of the design, until they do.
 * @type {{room: string, opened: number, walls: Wall[]} | null}
 */
let unfinished = null;

const roomNow = () => String(project.data.floor?.room ?? "");

export function unfinishedWalls() {
  if (unfinished?.room !== roomNow() || unfinished.opened !== project.opened) unfinished = null;
  return unfinished?.walls;
}

/** @param {string} room @returns {Wall[]} */
function wallsOf(room) {
  const walk = [...room.matchAll(WALL)].map(([, first, second, length]) => [
    (second ? `${first}-${second}` : first).toLowerCase(),
    length,
  ]);
  if (walk.length) return walk;
  const [first, depth = ""] = room.trim().split(BY);
  const width = FIRST_UNIT.test(first) ? first : first + (depth.match(FIRST_UNIT)?.[0] ?? "");
  return rectangle(width, depth).slice(0, 3);
}

/** @param {string} width @param {string} depth */
const rectangle = (width, depth) => [
  ["right", width],
  ["down", depth],
  ["left", width],
  ["up", depth],
];

/** The width and depth, if the room is typed as a size. @param {Wall[]} walls */
function sidesOf(walls) {
  return roomNow().match(WALL) ? null : [walls[0][1], walls[1][1]];
}

/** @param {string} room */
const settingRoom = (room) => ({ type: "Set", changes: [[["floor", "room"], room]] });

/** @param {number} axis @param {string} length */
function changeSide(axis, length) {
  edit(() => {
    const sides = sidesOf(wallsOf(roomNow()));
    return sides && settingRoom(sides.with(axis, length).join(" x "));
  });
}

/** @param {(walls: Wall[]) => Wall[]} change */
function changeWalk(change) {
  edit(() => {
    const room = roomNow();
    const walls = change(unfinishedWalls() ?? wallsOf(room));
    const isAsBefore = walls.join() === wallsOf(room).join();
    unfinished = isAsBefore ? null : { room, opened: project.opened, walls };
    return isAsBefore ? null : settingRoom(walls.map((wall) => wall.join(" ")).join(", "));
  });
}

export function dropUnfinishedWalls() {
  unfinished = null;
}

/** @param {Wall} wall @param {number} index */
function wallRow([direction, length], index) {
  const change = (/** @type {(wall: Wall) => Wall} */ changed) =>
    changeWalk((walls) => walls.map((wall, each) => (each === index ? changed(wall) : wall)));
  const turn = (/** @type {string} */ chosen) =>
    change((wall) => {
      const [first, second = first] = wall[1].split(BY);
      return [chosen, chosen.includes("-") ? `${first} x ${second}` : first];
    });
  const fields = [
    choiceField(`Wall ${index + 1}`, DIRECTIONS, direction, turn),
    lengthField(`Length of wall ${index + 1}`, length, (typed) =>
      change((wall) => [wall[0], typed]),
    ),
  ];
  return entry(`wall ${index + 1}`, fields, () => changeWalk((walls) => walls.toSpliced(index, 1)));
}

/** @param {string[]} notes what follows from the walls, such as a last one that slants */
export function wallFields(notes) {
  const walk = unfinishedWalls();
  const walls = walk ?? wallsOf(roomNow());
  const sides = walk ? null : sidesOf(walls);
  if (sides) {
    const fields = ["Width", "Depth"].map((label, axis) =>
      lengthField(label, sides[axis], (typed) => changeSide(axis, typed)),
    );
    return [make("div.entry", {}, ...fields)];
  }
  const remarks = walk ? ["These walls do not fit yet, so the floor is as it was."] : notes;
  return [
    make(
      "p.quiet",
      {},
      "Walk along the walls from the top left. The last wall closes the room by itself.",
    ),
    ...walls.map(wallRow),
    make(walk ? "p.remark" : "p.quiet", { role: "status" }, remarks.join(" ")),
  ];
}

/** Return the buttons that lead from a plain room to one as the tape has it. */
export function measuring() {
  const measure = (/** @type {boolean} */ diagonal) => () => edit({ type: "Measure", diagonal });
  const title = "For a crooked room: type each wall as you measured it";
  const added = ["up", isImperial() ? "2ft" : "50cm"];
  return [
    button("Measure every wall", measure(false), { title }),
    button("Add diagonal", measure(true), { title: "A length from corner to corner" }),
    button("Add wall", () => changeWalk((present) => [...present, added])),
  ];
}
