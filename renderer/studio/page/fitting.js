// Changes to the floor's shape. What still fits is kept, and what must go is named.

import { notify } from "./dom.js";
import { edit, mistakeAfter, project } from "./project.js";

/** @typedef {import("./types.js").Change} Change */

const FITTING = /^floor\.(cutouts|doors)\[(\d+)\]/;
/** @type {Record<string, string>} */
const SETTINGS = {
  "floor.start": "the start",
  "floor.bond": "the bond",
  "floor.offset": "the offset",
  "floor.angle": "the angle",
};

/** The source may hold anything here. @param {string} key @returns {any[]} */
export function fittings(key) {
  const entries = project.data.floor?.[key];
  return Array.isArray(entries) ? entries : [];
}

/** An emptied list goes too. @param {string} key @param {number} index @param {number} count @returns {Change} */
export const removal = (key, index, count) => [
  count > 1 ? ["floor", key, index] : ["floor", key],
  null,
];

/** The entries of a list as they will be after some changes. @param {string} key @param {Change[]} changes */
function entriesAfter(key, changes) {
  const given = changes.findLast(([path]) => path.join(".") === `floor.${key}`)?.[1];
  return [...(Array.isArray(given) ? given : fittings(key)).entries()];
}

/**
 * Make changes, and leave out each cutout, door, start or bond that they leave no place for.
 * @param {() => Change[]} plan is called when the edits before it have been made
 * @param {string} remark to be said if the changes can be made
 */
export function refit(plan, remark = "") {
  edit(async () => {
    const changes = plan();
    /** @type {Record<string, [number, any][]>} */
    const left = {
      cutouts: entriesAfter("cutouts", changes),
      doors: entriesAfter("doors", changes),
    };
    /** @type {string[]} */
    const lost = [];
    for (;;) {
      const mistake = await mistakeAfter(changes);
      const key = mistake?.key ?? "";
      const [, list, number] = key.match(FITTING) ?? [];
      const index = Number(number) - 1;
      if (left[list]?.[index]) {
        changes.push(removal(list, index, left[list].length));
        const [[place, { name }]] = left[list].splice(index, 1);
        lost.push(`${list === "doors" ? "door" : "cutout"} ${name ? `“${name}”` : place + 1}`);
      } else if (key in SETTINGS && !lost.includes(SETTINGS[key])) {
        changes.push([key.split("."), null]);
        lost.push(SETTINGS[key]);
      } else {
        if (!mistake) report(remark, lost);
        return { type: "Set", changes };
      }
    }
  });
}

/** @param {string} remark @param {string[]} lost */
function report(remark, lost) {
  const names = new Intl.ListFormat("en-GB").format(lost);
  const loss = names && `There is no longer a place for ${names}. Undo takes this back.`;
  if (remark || loss) notify(`${remark} ${loss}`.trim());
}
