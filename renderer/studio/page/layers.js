// The panels for tiles, layers and colours.

import { brush, onBrushChange } from "./brush.js";
import { button, choiceField, make, notify, redraw, textField, tick } from "./dom.js";
import { edit, look, onChange, project, set, settled } from "./project.js";

/** @typedef {import("./types.js").View} View */

const INKS = ["solid", "letter", "line", "accent", "ground"];

/** The design before the colourways that are being tried. @type {{palette: string, text: string, isPattern: boolean} | null} */
let origin = null;

/** Each is made from the origin, so that coming back restores its colours. @param {string} palette */
async function tryColourway(palette) {
  await settled();
  const { text, isPattern, past, view } = project;
  if (!view || view.palette === palette) return;
  const isInHistory = past.some((revision) => revision.text === origin?.text);
  if (!isInHistory || view.palette === origin?.palette) {
    origin = { palette: view.palette, text, isPattern };
  }
  edit({ type: "Colorway", palette, origin });
}

/** @param {string} palette */
function changePalette(palette) {
  origin = null;
  set([["palette"], palette]);
}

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

/** @param {string} tag @param {string} color @param {Record<string, unknown>} properties */
function coloured(tag, color, properties = {}) {
  const element = make(tag, properties);
  element.style.background = color;
  return element;
}

/** The palette's roles, and any other colour. @param {string} label @param {View} view @param {string} color @param {(color: string) => void} choose */
function colourRow(label, view, color, choose, roles = INKS) {
  if (view.pigments.length) {
    const chips = view.pigments.map(([name, own]) =>
      coloured("button.colour", own, {
        ariaLabel: `${label}: ${name}`,
        title: name,
        ariaPressed: String(own === color),
        onclick: () => choose(name),
      }),
    );
    return make("fieldset.row", {}, make("legend", {}, label), ...chips);
  }
  const chips = roles.map((role) =>
    coloured("button.colour", view.roles[role], {
      ariaLabel: `${label}: ${role}`,
      title: role,
      ariaPressed: String(view.roles[role] === color),
      onclick: () => choose(role),
    }),
  );
  const own = make("input", {
    type: "color",
    value: color,
    ariaLabel: `${label}: your own`,
    title: "Your own colour",
  });
  own.onchange = () => choose(own.value);
  return make("fieldset.row", {}, make("legend", {}, label), ...chips, own);
}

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
  radio.onchange = () => look({ layer: index });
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
      name,
      make("code", {}, layer.pattern),
    ),
    shown,
  );
}

/** @param {View} view @param {string[]} symmetries */
function layerPanel(view, symmetries) {
  const [layer, last] = [view.layers[view.layer], view.layers.length - 1];
  const act = (/** @type {string} */ action) => () => {
    project.hidden = [];
    edit({ type: "Layers", action });
  };
  const setter = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    edit({ type: "SetLayer", key, value });
  const number = (/** @type {string} */ key) => (/** @type {string} */ typed) =>
    setter(key)(typed ? Number(typed) : null);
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
    colourRow("Ink", view, inkOf(layer), setter("ink")),
    make(
      "div.fields",
      {},
      choiceField("Symmetry", symmetries, layer.symmetry, setter("symmetry")),
      textField("Spin", layer.spin, number("spin"), { type: "number", min: 1, max: 72 }),
      textField("Line weight", layer.weight, number("weight"), {
        type: "number",
        min: 0.025,
        max: 4,
        step: 0.025,
      }),
      make(
        "div",
        {},
        tick("Outline", layer.outline, setter("outline")),
        tick("Stretched", layer.stretch, setter("stretch")),
      ),
    ),
  ];
}

/** @param {View} view */
function colourPanel(view, keepsOwn = { checked: false }) {
  const ways = view.palettes.map(([palette, roles]) => {
    const onclick = () => (keepsOwn.checked ? changePalette(palette) : tryColourway(palette));
    const swatches = make(
      "span",
      {},
      ...["ground", ...INKS.slice(0, 4)].map((role) => coloured("i", roles[role])),
    );
    return make(
      "button.palette",
      { onclick, ariaPressed: String(palette === view.palette) },
      swatches,
      palette,
    );
  });
  const setGround = (/** @type {string} */ color) =>
    set([["tiles", view.tile, "colors", "ground"], color === "ground" ? null : color]);
  const setGrout = (/** @type {string} */ color) =>
    set([["colors", "grout"], color === "grout" ? null : color]);
  return [
    make(
      "div.row",
      {},
      colourRow("Ground", view, view.ground, setGround),
      colourRow("Grout", view, view.roles.grout, setGrout, ["grout"]),
    ),
    make("h2", {}, "Colourway"),
    make("div.palettes", {}, ...ways),
    tick("Keep my own colours as they are", keepsOwn.checked, (checked) =>
      Object.assign(keepsOwn, { checked }),
    ),
  ];
}

/** @param {import("./types.js").Setup} setup */
export function startLayers({ choices }) {
  const keepsOwn = { checked: false };
  const show = () => {
    const { view, hidden } = project;
    if (!view) return;
    redraw("tiles", [view.tiles, view.tile, view.grid], () => tileBar(view));
    redraw(
      "layers",
      [view.layers, view.layer, view.roles, view.pigments, hidden, project.mistake, brush.role],
      () => layerPanel(view, choices.symmetry),
    );
    redraw(
      "colours",
      [view.palette, view.palettes, view.pigments, view.roles, view.ground, view.tile],
      () => colourPanel(view, keepsOwn),
    );
  };
  onChange(show);
  onBrushChange(show);
}
