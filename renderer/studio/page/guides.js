// Handles and guides, as SVG. The page draws nothing else.

/** @typedef {import("./types.js").Point} Point */

/** @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
export function vector(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** An SVG that lies over a picture, in the picture's own units. @param {number[]} size @param {Node[]} children */
export const overlay = (size, ...children) =>
  vector(
    "svg",
    { viewBox: `0 0 ${size.join(" ")}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    ...children,
  );

/** @param {string} kind its class @param {string} d @param {Record<string, string>} more */
export const path = (kind, d, more = {}) => vector("path", { class: kind, d, ...more });

/** @param {number[][]} points */
export const through = (points, isClosed = false) =>
  points.length ? `M${points.join("L")}${isClosed ? "Z" : ""}` : "";

/** @param {number[][]} points */
export const dotsAt = (points) => points.map((point) => `M${point}h0`).join("");

/** @param {string} d */
export const line = (d) => [path("halo", d), path("line", d)];

/** @param {number[][]} points */
export const handles = (points) => [
  path("dots", dotsAt(points)),
  path("dot-cores", dotsAt(points)),
];

/** The step that each arrow key takes. @type {Record<string, Point>} */
export const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {number[]} point @param {number[]} step @returns {Point} */
export const plus = (point, step, times = 1) => [
  point[0] + times * step[0],
  point[1] + times * step[1],
];

/** @param {number[]} point @param {number[]} other */
export const minus = (point, other) => plus(point, other, -1);

/** @param {number} value @param {number} least @param {number} most */
export const clamped = (value, least, most) => Math.max(least, Math.min(value, most));
