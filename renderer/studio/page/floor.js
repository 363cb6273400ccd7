// How the floor is laid, and what it takes.

import { byId, choiceField, make, notify, redraw, segments, textField, tick } from "./dom.js";
import { refit } from "./fitting.js";
import { pref } from "./prefs.js";
import { edit, onChange, project, set } from "./project.js";
import { presets, roomPanel } from "./room.js";
import { sceneCaption } from "./scene.js";
import { bondChoice, bondFields, ownSizeField, shapeChoice, sizeFields } from "./shapes.js";
import { lengthField, unitsField } from "./units.js";
import { unfinishedWalls } from "./walls.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Change} Change */

const EXTENTS = { grid: "Rows of tiles", ring: "A ring", room: "A room" };
const OF_ROOMS = [
  "floor.diagonals",
  "floor.cutouts",
  "floor.doors",
  "floor.start",
  "size.wall_gap",
];
const OF_BONDS = ["floor.bond", "floor.offset", "floor.angle"];
const ROOM_SET_ASIDE =
  "The room is set aside, with its doors and cutouts. Until you close or reload this design, choosing a room brings it back.";
const STOCK_LEFT_OUT = "Only a matched lay counts stock, so it is left out. Undo takes this back.";
const BORDER = { corner: "Corner", inner_corner: "Inner corner", fill: "Fill to the walls" };

/** @param {string[]} path @returns {(value: unknown) => void} */
const setter =
  (...path) =>
  (value) =>
    set([path, value || null]);
/** @param {string[]} keys @returns {Change[]} */
const dropped = (...keys) => keys.map((key) => [key.split("."), null]);

/** What each kind of floor held when it was left. @type {Map<string, Change[]>} */
const setAside = new Map();

/** @param {any} floor */
const extentOf = (floor = {}) =>
  Object.keys(EXTENTS).find((each) => each in floor) ?? (floor.map ? "map" : "grid");

/** Return the changes that take the present kind of floor out, and keep it for its return. */
function leaveExtent() {
  const { data, opened } = project;
  const extent = extentOf(data.floor);
  const keys = [`floor.${extent}`, ...(extent === "room" ? OF_ROOMS : [])];
  /** @type {Change[]} */
  const held = [...keys, ...OF_BONDS]
    .map((key) => key.split("."))
    .map(([table, key]) => [[table, key], data[table]?.[key] ?? null]);
  setAside.set(
    `${opened} ${extent}`,
    held.filter(([, value]) => value !== null),
  );
  return extent === "map" ? [] : dropped(...keys);
}

/** @param {string} extent */
function chooseExtent(extent) {
  const remark = extentOf(project.data.floor) === "room" ? ROOM_SET_ASIDE : "";
  refit(() => {
    const keepsBond = extentOf(project.data.floor) !== "ring"; // a ring has none to hand on
    const first = { grid: "4x3", ring: "6x4" }[extent] ?? presets().rectangle;
    const earlier = setAside.get(`${project.opened} ${extent}`) ?? [];
    const restored = earlier.filter(([path]) => !(keepsBond && OF_BONDS.includes(path.join("."))));
    return [[["floor", extent], first], ...leaveExtent(), ...restored];
  }, remark);
}

/** @param {string} lay @param {View} view */
function chooseLay(lay, view) {
  const isStocked = (/** @type {string} */ tile) => project.data.tiles?.[tile]?.stock !== undefined;
  const stocked = lay === "match" ? [] : view.tiles.filter(isStocked);
  /** @type {Change[]} */
  const stocks = stocked.map((tile) => [["tiles", tile, "stock"], null]);
  const seed = ["random", "match"].includes(lay) ? [] : dropped("floor.seed");
  /** @type {Change[]} */
  const changes = [[["floor", "lay"], lay], ...stocks, ...seed];
  if (stocks.length) refit(() => changes, STOCK_LEFT_OUT);
  else set(...changes);
}

/** @param {View} view @param {any} floor */
function borderFields(view, floor) {
  const tiles = ["", ...view.tiles];
  /** A tile that joins the border leaves the field, unless it is the last. @param {string} key */
  const choose = (key) => (/** @type {string} */ tile) => {
    const field = view.field.filter((each) => each !== tile);
    /** @type {Change[]} */
    const leaves = floor.field && field.length ? [[["floor", "field"], field]] : [];
    set(
      [key === "edge" && !tile ? ["floor", "border"] : ["floor", "border", key], tile || null],
      ...leaves,
    );
  };
  const others = Object.entries(floor.border ? BORDER : {});
  return [
    choiceField("Border", tiles, floor.border?.edge, choose("edge")),
    ...others.map(([key, label]) => choiceField(label, tiles, floor.border[key], choose(key))),
  ];
}

/** @param {View} view */
function fieldTicks(view) {
  /** @param {string} tile @param {boolean} isLaid */
  const lay = (tile, isLaid) =>
    edit(() => {
      const others = (project.view ?? view).field.filter((each) => each !== tile);
      const field = view.tiles.filter((each) => (each === tile ? isLaid : others.includes(each)));
      return { type: "Set", changes: [[["floor", "field"], field.length ? field : null]] };
    });
  const ticks = view.tiles.map((tile) =>
    tick(tile, view.field.includes(tile), (isLaid) => lay(tile, isLaid)),
  );
  return make("fieldset.row", {}, make("legend", {}, "Tiles in the field"), ...ticks);
}

/** @param {View} view @param {any} data @param {Record<string, string[]>} choices */
function extentPanel(view, { floor = {}, size = {} }, choices) {
  const extent = extentOf(floor);
  const kinds = extent === "map" ? { map: "Its map", ...EXTENTS } : EXTENTS;
  const kind = segments("Floor", kinds, extent, chooseExtent);
  if (extent === "map") return [kind];
  if (extent !== "room") {
    const count = textField("Columns x rows", floor[extent] ?? "2x2", setter("floor", extent));
    return [kind, make("div.fields", {}, count)];
  }
  const fields = [
    unitsField("Show lengths in"),
    choiceField("Start", choices.start, floor.start ?? "auto", setter("floor", "start")),
    lengthField("Gap at the walls", size.wall_gap ?? "6mm", setter("size", "wall_gap")),
  ];
  return [kind, ...roomPanel(view), make("div.fields", {}, ...fields)];
}

/** @param {View} view @param {any} data @param {import("./types.js").Setup} setup */
function settings(view, { floor = {}, size = {}, tiles = {} }, { choices, samples }) {
  const hasBond = extentOf(floor) !== "ring";
  const number =
    (/** @type {string[]} */ ...path) =>
    (/** @type {string} */ typed) =>
      set([path, typed ? Number(typed) : null]);
  const fields = [
    ...sizeFields(size),
    lengthField("Joint", size.grout ?? "3mm", setter("size", "grout")),
    !floor.map &&
      choiceField("Lay", choices.lay, floor.lay ?? "straight", (lay) => chooseLay(lay, view)),
    ["random", "match"].includes(floor.lay) &&
      textField("Seed", floor.seed ?? 0, number("floor", "seed"), { type: "number" }),
    ...(hasBond ? bondFields(floor) : []),
    ...borderFields(view, floor),
    ownSizeField(view.tile, tiles[view.tile]?.size),
    textField("Price of this tile", tiles[view.tile]?.price, number("tiles", view.tile, "price"), {
      type: "number",
      min: 0,
      step: 0.01,
    }),
  ];
  return [
    shapeChoice(size, samples.shapes),
    ...(hasBond ? [bondChoice(floor, samples.bonds)] : []),
    make("div.fields", {}, ...fields.filter(Boolean)),
    ...(view.tiles.length > 1 && !floor.map ? [fieldTicks(view)] : []),
  ];
}

/** @param {import("./types.js").Estimate} estimate */
function estimate({ facts, tables, notes }) {
  const row = (/** @type {string[]} */ cells, /** @type {number} */ index) =>
    make("tr", {}, ...cells.map((cell) => make(index ? "td" : "th", {}, cell)));
  return [
    make(
      "dl",
      {},
      ...facts.map(([label, value]) =>
        make("div", {}, make("dt", {}, label), make("dd", {}, value)),
      ),
    ),
    ...tables.map((rows) => make("div.wide", { tabIndex: 0 }, make("table", {}, ...rows.map(row)))),
    make("p.quiet", {}, notes.join(" ")),
  ];
}

function caption() {
  const { view, mistake } = project;
  if (!view) return mistake ? "There is no picture until the source's mistake is mended." : "";
  if (mistake) return "This is the last picture from before the source's mistake.";
  if (pref("show") !== "plan") return sceneCaption();
  return view.is_floor_partial ? "Only a part is shown. The estimate is for the whole floor." : "";
}

/** Nothing of the last design may be taken for this one's. */
function showNothing() {
  for (const id of ["tile", "floor"]) byId(id).removeAttribute("src");
  for (const id of ["tiles", "inks", "layers", "colours", "room", "settings", "estimate"]) {
    redraw(id, null, () => []);
  }
}

/** @param {import("./types.js").Setup} setup */
export function startFloor(setup) {
  onChange(() => {
    const { view, data } = project;
    redraw("caption", caption(), () => (caption() ? [caption()] : []));
    if (!view) return showNothing();
    if (view.remark) notify(view.remark);
    view.remark = "";
    const shown = [
      data.floor,
      data.size,
      data.tiles?.[view.tile]?.price,
      data.tiles?.[view.tile]?.size,
      view.tiles,
      view.tile,
      view.field,
      view.wall_notes,
      view.is_imperial,
      unfinishedWalls(),
    ];
    redraw("room", shown, () => extentPanel(view, data, setup.choices));
    redraw("settings", shown, () => settings(view, data, setup));
    redraw("estimate", view.estimate, () => (view.estimate ? estimate(view.estimate) : []));
  });
}
