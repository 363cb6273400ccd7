// How the floor is laid, and what it takes.

import { choiceField, make, redraw, textField, tick } from "./dom.js";
import { onChange, project, set } from "./project.js";
import { PRESETS, roomPanel } from "./room.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Change} Change */

/** @type {Record<string, string>} */
const EXTENTS = { grid: "4x3", ring: "6x4", room: PRESETS.rectangle };
const BORDER = { corner: "Corner", inner_corner: "Inner corner", fill: "Fill to the walls" };

/** @param {string[]} path @returns {(value: unknown) => void} */
const setter =
  (...path) =>
  (value) =>
    set([path, value || null]);
/** @param {string[]} keys @returns {Change[]} */
const dropped = (...keys) => keys.map((key) => [key.split("."), null]);

/** @param {string} extent */
function chooseExtent(extent) {
  const others = Object.keys(EXTENTS)
    .filter((each) => each !== extent)
    .map((each) => `floor.${each}`);
  const ofRooms =
    extent === "room" ? [] : ["floor.cutouts", "floor.doors", "floor.start", "size.wall_gap"];
  set(...dropped(...others, ...ofRooms, ...(extent === "ring" ? ["floor.bond"] : [])), [
    ["floor", extent],
    EXTENTS[extent],
  ]);
}

/** @param {string} lay @param {View} view */
function chooseLay(lay, view) {
  /** @type {Change[]} */
  const stocks = lay === "match" ? [] : view.tiles.map((tile) => [["tiles", tile, "stock"], null]);
  set(
    [["floor", "lay"], lay],
    ...stocks,
    ...(["random", "match"].includes(lay) ? [] : dropped("floor.seed")),
  );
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
  const ticks = view.tiles.map((tile) =>
    tick(tile, view.field.includes(tile), (isLaid) => {
      const field = view.tiles.filter((each) =>
        each === tile ? isLaid : view.field.includes(each),
      );
      set([["floor", "field"], field.length ? field : null]);
    }),
  );
  return make("fieldset.row", {}, make("legend", {}, "Tiles in the field"), ...ticks);
}

/** @param {View} view @param {any} data @param {Record<string, string[]>} choices */
function settings(view, { floor = {}, size = {}, tiles = {} }, choices) {
  const extent = Object.keys(EXTENTS).find((each) => each in floor) ?? (floor.map ? "map" : "grid");
  const number =
    (/** @type {string[]} */ ...path) =>
    (/** @type {string} */ typed) =>
      set([path, typed ? Number(typed) : null]);
  const fields = [
    choiceField("Floor", Object.keys(EXTENTS), extent, chooseExtent),
    ["grid", "ring"].includes(extent) &&
      textField("Columns x rows", floor[extent] ?? "2x2", setter("floor", extent)),
    !floor.map &&
      choiceField("Lay", choices.lay, floor.lay ?? "straight", (lay) => chooseLay(lay, view)),
    ["random", "match"].includes(floor.lay) &&
      textField("Seed", floor.seed ?? 0, number("floor", "seed"), { type: "number" }),
    extent !== "ring" &&
      choiceField("Bond", choices.bond, floor.bond ?? "straight", setter("floor", "bond")),
    extent === "room" &&
      choiceField("Start", choices.start, floor.start ?? "auto", setter("floor", "start")),
    ...borderFields(view, floor),
    textField("Tile size", size.tile ?? "200mm", setter("size", "tile")),
    textField("Joint", size.grout ?? "3mm", setter("size", "grout")),
    textField("Price of this tile", tiles[view.tile]?.price, number("tiles", view.tile, "price"), {
      type: "number",
      min: 0,
      step: 0.01,
    }),
  ];
  return [
    make("div.fields", {}, ...fields.filter(Boolean)),
    ...(view.tiles.length > 1 && !floor.map ? [fieldTicks(view)] : []),
    ...(extent === "room" ? roomPanel(floor) : []),
  ];
}

/** @param {View} view */
function estimate({ facts, tables, notes }) {
  const row = (/** @type {string[]} */ cells, /** @type {number} */ index) =>
    make("tr", {}, ...cells.map((cell) => make(index ? "td" : "th", {}, cell)));
  return [
    make("h2", {}, "Estimate"),
    make(
      "dl",
      {},
      ...facts.map(([label, value]) =>
        make("div", {}, make("dt", {}, label), make("dd", {}, value)),
      ),
    ),
    ...tables.map((rows) => make("table", {}, ...rows.map(row))),
    make("p.quiet", {}, notes.join(" ")),
  ];
}

/** @param {import("./types.js").Setup} setup */
export function startFloor({ choices }) {
  onChange(() => {
    const { view, data } = project;
    if (!view) return;
    const shown = [
      data.floor,
      data.size,
      data.tiles?.[view.tile]?.price,
      view.tiles,
      view.tile,
      view.field,
    ];
    redraw("settings", shown, () => settings(view, data, choices));
    redraw("estimate", [view.facts, view.tables, view.notes], () => estimate(view));
  });
}
