// Showing what was typed in millimetres to someone who has chosen feet and inches.

import { choiceField, textField } from "./dom.js";
import { setPrefs } from "./prefs.js";
import { project, set } from "./project.js";

/** @type {Record<string, number>} */
const MILLIMETRES = { mm: 1, cm: 10, m: 1000 };
const METRIC = /^\s*(\d+(?:[.,]\d+)?)\s*(mm|cm|m)?\s*$/i;
const BY = /\s*(?:x|×|\*|by)\s*/i;

export const isImperial = () => project.view?.is_imperial ?? false;

/** As show_length spells it in Python. @param {number} mm */
function inFeetAndInches(mm) {
  let parts = Math.round((mm / 25.4) * 32);
  const feet = parts >= 36 * 32 ? Math.floor(parts / (12 * 32)) : 0;
  parts -= feet * 12 * 32;
  const common = Math.min(parts & -parts, 32);
  const fraction = parts % 32 ? `${(parts % 32) / common}/${32 / common}` : "";
  const inches = [Math.floor(parts / 32), fraction].filter(Boolean).join(" ");
  if (!feet) return `${inches || 0} in`;
  return inches ? `${feet} ft ${inches} in` : `${feet} ft`;
}

/** Return a length or a size in the design's units. The design keeps it as it was typed. @param {unknown} typed */
export function inUnits(typed) {
  const text = String(typed ?? "");
  const lengths = text.split(BY).map((length) => length.match(METRIC));
  const shared = lengths.at(-1)?.[2];
  if (!isImperial() || !shared || lengths.includes(null)) return text;
  const converted = lengths.map((found) => {
    const [, digits, unit = shared] = found ?? [];
    return inFeetAndInches(Number(digits?.replace(",", ".")) * MILLIMETRES[unit.toLowerCase()]);
  });
  return converted.join(" x ");
}

/** @param {string} label @param {unknown} value @param {(typed: string) => unknown} onChange */
export const lengthField = (label, value, onChange, properties = {}) =>
  textField(label, inUnits(value), onChange, properties);

/** The choice is the design's, and the next new design takes it too. @param {string} label */
export const unitsField = (label) =>
  choiceField(label, ["metric", "imperial"], isImperial() ? "imperial" : "metric", (units) => {
    setPrefs({ units });
    set([["size", "units"], units]);
  });
