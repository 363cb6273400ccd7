// The panels for tiles and layers.

import { brush, chooseInk, onBrushChange } from "./brush.js";
import { coloured, colourPanel, colourRow } from "./colours.js";
import { button, byId, choiceField, make, notify, redraw, textField, tick } from "./dom.js";
import { edit, look, onChange, project, settled } from "./project.js";

/** @typedef {import("./types.js").View} View */

async function shrink() {
  await settled();
  const before = project.view;
  edit({ type: "Resize", by: -1 });
  await settled();
  if (before?.is_rim_used && String(project.view?.grid) !== String(before.grid)) {
    notify("Shapes at the rim were cut off. Undo brings them back.");
  }
}

/** On a blank layer, the one that the brush will paint. @param {import("./types.js").Layer} layer */
const inkOf = (layer) => (layer.pattern ? layer.color : layer.role_colors[brush.role]);

/** @param {View} view */
function tileBar(view) {
  const select = choiceField("Tile", view.tiles, view.tile, (tile) =>
    look({ tile, layer: 1024, hidden: [] }),
  ).lastChild;
  const change = (/** @type {string} */ action) => () => {
    project.hidden = [];
    edit({ type: "Tiles", action });
  };
  return [
    select,
    button("Add tile", change("add")),
    button("Delete tile", change("delete"), { disabled: view.tiles.length < 2 }),
    button("−", shrink, { ariaLabel: "Fewer cells" }),
    view.grid.join(" × "),
    button("+", () => edit({ type: "Resize", by: 1 }), { ariaLabel: "More cells" }),
  ];
}

/** @param {View} view @param {number} index */
function layerRow(view, index) {
  const layer = view.layers[index];
  const [name, isShown] = [`Layer ${index + 1}`, !project.hidden.includes(index)];
  const radio = make("input", {
    type: "radio",
    name: "layer",
    ariaLabel: name,
    checked: index === view.layer,
  });
  radio.onchange = () => {
    chooseInk(null);
    look({ layer: index });
  };
  radio.ondblclick = () => byId("layers").querySelector('[aria-label="Layer name"]').select();
  const shown = make("input", {
    type: "checkbox",
    checked: isShown,
    ariaLabel: `Show layer ${index + 1}`,
    title: "Show",
  });
  shown.onchange = () =>
    look({
      hidden: isShown
        ? [...project.hidden, index]
        : project.hidden.filter((each) => each !== index),
    });
  return make(
    "div.layer",
    {},
    make(
      "label",
      {},
      radio,
      coloured("i.chip", inkOf(layer)),
      make("span", {}, layer.name || name),
      make("code", {}, layer.pattern),
    ),
    shown,
  );
}

/** @param {View} view */
function layerPanel(view) {
  const [layer, last] = [view.layers[view.layer], view.layers.length - 1];
  const act = (/** @type {string} */ action) => () => {
    project.hidden = [];
    chooseInk(null);
    edit({ type: "Layers", action });
  };
  const setter = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    edit({ type: "SetLayer", key, value });
  const number = (/** @type {string} */ key) => (/** @type {string} */ typed) =>
    setter(key)(typed ? Number(typed) : null);
  const ofPaths = [
    tick("Weave", layer.weave, setter("weave")),
    tick("Casing", Boolean(layer.casing), (isCased) =>
      setter("casing")(isCased && (layer.color === view.roles.line ? "solid" : "line")),
    ),
  ];
  return [
    make(
      "fieldset",
      {},
      make("legend", {}, "Layers"),
      ...view.layers.map((_, index) => layerRow(view, last - index)),
    ),
    make(
      "div.row",
      {},
      button("Add layer", act("add")),
      button("↑", act("up"), { ariaLabel: "Move the layer up", disabled: view.layer === last }),
      button("↓", act("down"), { ariaLabel: "Move the layer down", disabled: view.layer === 0 }),
      button("Delete", act("delete"), { ariaLabel: "Delete the layer", disabled: last === 0 }),
    ),
    make(
      "div.fields",
      {},
      textField("Layer name", layer.name, (name) => edit({ type: "Rename", name }), {
        placeholder: `Layer ${view.layer + 1}`,
        maxLength: 200,
      }),
      choiceField("Symmetry", view.symmetries, layer.symmetry, setter("symmetry")),
      textField("Spin", layer.spin, number("spin"), { type: "number", min: 1, max: 72 }),
      textField("Line weight", layer.weight, number("weight"), {
        type: "number",
        min: 0,
        max: 4,
        step: "any",
      }),
      ...(layer.spin > 1
        ? [choiceField("Spin about", ["centre", "corner"], layer.about, setter("about"))]
        : []),
    ),
    make(
      "div.row",
      {},
      tick("Outline", layer.outline, setter("outline")),
      ...(layer.path ? ofPaths : [tick("Stretched", layer.stretch, setter("stretch"))]),
    ),
    colourRow("Layer's ink", view, inkOf(layer), (ink) => {
      chooseInk(null);
      setter("ink")(ink);
    }),
    ...(layer.casing ? [colourRow("Casing's ink", view, layer.casing, setter("casing"))] : []),
  ];
}

/** The ink in hand is shown as chosen. @param {View} view */
function inkRow(view) {
  const pigment = view.pigments.find(([name]) => name === brush.ink)?.[1];
  const own = brush.ink && (view.roles[brush.ink] ?? pigment ?? brush.ink);
  return colourRow("Ink", view, own ?? inkOf(view.layers[view.layer]), chooseInk);
}

export function startLayers() {
  let opened = 0;
  const show = () => {
    const { view, hidden, data, mistake } = project;
    if (!view) return;
    // Another design may not have that pigment.
    if (opened !== project.opened) brush.ink = null;
    opened = project.opened;
    const colours = [view.roles, view.pigments, view.own_colors];
    redraw("tiles", [view.tiles, view.tile, view.grid], () => tileBar(view));
    redraw("inks", [colours, view.layers[view.layer], brush], () => [inkRow(view)]);
    redraw("layers", [colours, view.layers, view.layer, hidden, mistake, brush.role], () =>
      layerPanel(view),
    );
    redraw(
      "colours",
      [colours, view.palette, view.palettes, view.ground, view.tile, data.pigments],
      () => colourPanel(view),
    );
  };
  onChange(show);
  onBrushChange(show);
}
