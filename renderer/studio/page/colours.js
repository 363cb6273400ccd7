// Choosing colours: an ink, the ground and the grout, and colourways.

import { make, textField, tick } from "./dom.js";
import { edit, project, set, settled } from "./project.js";

/** @typedef {import("./types.js").View} View */

const INKS = ["solid", "letter", "line", "accent", "ground"];

const keepsOwn = { checked: false };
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

/** @param {string} tag @param {string} color @param {Record<string, unknown>} properties */
export function coloured(tag, color, properties = {}) {
  const element = make(tag, properties);
  element.style.background = color;
  return element;
}

/** The maker's pigments, or else the palette's roles and any other colour. @param {string} label @param {View} view @param {string} color @param {(color: string) => void} choose */
export function colourRow(label, view, color, choose, roles = INKS) {
  const listed = view.pigments.length > 0;
  const ofRoles = roles.map((role) => [role, view.roles[role]]);
  const used = roles === INKS ? view.own_colors.map((own) => [own, own]) : [];
  const chips = (listed ? view.pigments : [...ofRoles, ...used]).map(([name, own]) =>
    coloured("button.colour", own, {
      ariaLabel: `${label}: ${name}`,
      title: name,
      ariaPressed: String(own === color),
      onclick: () => choose(name),
    }),
  );
  const own = make("input", {
    type: "color",
    value: color,
    ariaLabel: `${label}: your own`,
    title: "Your own colour",
  });
  own.onchange = () => choose(own.value);
  return make("fieldset.row", {}, make("legend", {}, label), ...chips, ...(listed ? [] : [own]));
}

/** @param {View} view */
export function colourPanel(view) {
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
  const { pigments } = project.data;
  const listName = typeof pigments === "string" ? pigments : "";
  const setList = (/** @type {string} */ name) =>
    (name || listName) && set([["pigments"], name || null]);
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
    make(
      "div.fields",
      {},
      textField("Pigments file", listName, setList, { placeholder: "ours.csv" }),
    ),
  ];
}
