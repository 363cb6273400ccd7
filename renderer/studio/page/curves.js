// Where the handles of a path's part are. Nothing here knows of the design.

import { minus, plus } from "./guides.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").PathNode} PathNode */
/** @typedef {import("./types.js").Part} Part */

const SAMPLES = 60; // along a side, at which it may be divided

/** @param {Point} at @returns {PathNode} */
export const cornerAt = (at) => ({ at, before: at, after: at });

/** @param {Point} one @param {Point} other */
export const isSame = (one, other) => Math.hypot(...minus(one, other)) < 1e-4;

/** Each node with the next. @param {Part} part */
export function sidesOf({ nodes, is_closed }) {
  const ends = is_closed ? [...nodes.slice(1), nodes[0]] : nodes.slice(1);
  return ends.map((end, index) => [nodes[index], end]);
}

/** Return SVG path data. @param {Part} part */
export function dataOf(part) {
  const sides = sidesOf(part).map(([start, end]) => `C${start.after} ${end.before} ${end.at}`);
  return `M${part.nodes[0].at}${sides.join("")}`;
}

/** Divide a side by de Casteljau's steps, which leave its shape as it is. @param {PathNode[]} side @param {number} share */
export function divided([start, end], share) {
  const along = (/** @type {Point} */ from, /** @type {Point} */ to) =>
    plus(from, minus(to, from), share);
  const after = along(start.at, start.after);
  const middle = along(start.after, end.before);
  const before = along(end.before, end.at);
  const node = { before: along(after, middle), after: along(middle, before), at: middle };
  node.at = along(node.before, node.after);
  const isStraight = isSame(start.at, start.after) && isSame(end.at, end.before);
  if (isStraight) return { after: start.at, node: cornerAt(node.at), before: end.at };
  return { after, node, before };
}

/** Return points all along a part, each with its side and its share of that. @param {Part} part */
export function pointsAlong(part) {
  const shares = Array.from({ length: SAMPLES - 1 }, (_, step) => (step + 1) / SAMPLES);
  return sidesOf(part).flatMap((side, index) =>
    shares.map((share) => ({ index, share, at: divided(side, share).node.at })),
  );
}

/** Tell whether a node's handles are in one line. @param {PathNode} node */
export function isSmooth({ at, before, after }) {
  const [back, on] = [minus(before, at), minus(after, at)];
  const lengths = Math.hypot(...back) * Math.hypot(...on);
  return lengths > 1e-8 && (back[0] * on[0] + back[1] * on[1]) / lengths < -0.999;
}

/** Make a corner smooth, along the line between its neighbours, or a curve a corner. @param {Part} part @param {number} index */
export function toggled({ nodes, is_closed }, index) {
  const { at, before, after } = nodes[index];
  if (!isSame(at, before) || !isSame(at, after)) return cornerAt(at);
  const neighbour = (/** @type {number} */ step) =>
    (is_closed ? nodes.at((index + step) % nodes.length) : nodes[index + step])?.at ?? at;
  const heading = minus(neighbour(1), neighbour(-1));
  return { at, before: plus(at, heading, -0.25), after: plus(at, heading, 0.25) };
}
