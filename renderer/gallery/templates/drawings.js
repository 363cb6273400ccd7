// Showing and downloading Python's drawings, with other colours in place of their keys.
"use strict";

const FILL = /fill="(#[0-9a-f]{6})"/g;
const FADED = 0.8; // how far the other regions fade while one is lit

/** @param {string} colour as #rrggbb */
const levelsOf = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** @param {string} ink @param {string} beneath @param {number} share of the ink */
function mixed(ink, beneath, share) {
  const under = levelsOf(beneath);
  const levels = levelsOf(ink).map((level, at) => under[at] + (level - under[at]) * share);
  return `#${levels.map((level) => Math.round(level).toString(16).padStart(2, "0")).join("")}`;
}

/** Return each paint's colour, by its key. @param {number | null} lit the only region to show in full */
function paintsOf(lit = null) {
  const regions = DESIGN.regions.map((_, region) => colours.of(region));
  if (lit !== null) {
    const [red, green, blue] = levelsOf(regions[lit]);
    const veil = 0.3 * red + 0.6 * green + 0.1 * blue > 150 ? "#33312e" : "#f6f4ef";
    for (const [region, colour] of regions.entries()) {
      if (region !== lit) regions[region] = mixed(veil, colour, FADED);
    }
  }
  const paints = Object.entries(DESIGN.paints);
  return new Map(
    paints.map(([key, [ink, on, share]]) => [key, mixed(regions[ink], regions[on], share)]),
  );
}

/** @param {string} drawing @param {Map<string, string>} paints */
const painted = (drawing, paints) =>
  drawing.replace(FILL, (_, key) => `fill="${paints.get(key) ?? key}"`);

/** A canvas that has been given a blob's picture may not be read on a page from disk. @param {string} svg */
const addressOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {string} svg @param {number} width @param {number} height */
async function canvasOf(svg, width, height) {
  // Some browsers draw an SVG at its own size first, which is in millimetres of real floor.
  const size = `width="${width}" height="${height}" preserveAspectRatio="none"`;
  const image = new Image();
  image.src = addressOf(svg.replace(/width="[^"]*" height="[^"]*"/, size));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0);
  return canvas;
}

/** The pictures, and where each was in the design's own colours. @type {Map<HTMLImageElement, string>} */
const pictures = new Map(every("[data-picture]").map((image) => [image, image.src]));

/** @param {number | null} lit */
function showPictures(lit = null) {
  const paints = paintsOf(lit);
  for (const [image, own] of pictures) {
    const drawing = DESIGN.drawings[image.dataset.picture ?? ""];
    const address = colours.isOwn && lit === null ? own : addressOf(painted(drawing, paints));
    if (image.src !== address) image.src = address;
  }
  for (const [number, colour] of [...paints.values()].entries()) {
    document.body.style.setProperty(`--paint-${number}`, colour);
  }
}

/** Each picture in flat key colours, drawn when it is first pointed at. @type {Map<string, Promise<HTMLCanvasElement>>} */
const regionMaps = new Map();

/** Return the region that is under a pointer, if any. @param {HTMLImageElement} image @param {MouseEvent} event */
// biome-ignore lint/correctness/noUnusedVariables: the page's other scripts use it
async function regionAt(image, { clientX, clientY }) {
  const box = image.getBoundingClientRect();
  const name = image.dataset.picture ?? "";
  const entries = Object.entries(DESIGN.paints);
  const keys = new Map(entries.map(([key, [region]]) => [key, DESIGN.regions[region].key]));
  if (!regionMaps.has(name)) {
    const flat = painted(DESIGN.drawings[name], keys)
      .replaceAll(/ fill-opacity="[^"]*"/g, "")
      .replace("<svg ", '<svg shape-rendering="crispEdges" ');
    regionMaps.set(name, canvasOf(flat, Math.ceil(2 * box.width), Math.ceil(2 * box.height)));
  }
  const canvas = /** @type {HTMLCanvasElement} */ (await regionMaps.get(name));
  const x = ((clientX - box.left) / box.width) * canvas.width;
  const y = ((clientY - box.top) / box.height) * canvas.height;
  const pixel = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [];
  // Browsers that guard against fingerprinting move a level or two.
  const region = DESIGN.regions.findIndex(({ key }) =>
    levelsOf(key).every((level, at) => Math.abs(level - pixel[at]) < 3),
  );
  return DESIGN.regions[region]?.name && pixel[3] ? region : null;
}

function designFile() {
  const typed = new Map(DESIGN.pigments.map(([name, , inFile]) => [name, inFile]));
  const labels = colours.labels.map((label) => typed.get(label) ?? label);
  const byKey = new Map(DESIGN.regions.map(({ key }, region) => [key, labels[region]]));
  return DESIGN.file.replace(/"(#[0-9a-f]{6})"/g, (_, key) =>
    JSON.stringify(byKey.get(key) ?? key),
  );
}

/** @param {string} kind @returns {Promise<Blob | null>} */
async function fileOf(kind) {
  if (kind === "toml") return new Blob([designFile()], { type: "application/toml" });
  const svg = painted(DESIGN.drawings.whole ?? DESIGN.drawings.floor, paintsOf());
  if (kind === "svg") return new Blob([svg], { type: "image/svg+xml" });
  const canvas = await canvasOf(svg, ...DESIGN.pngSize);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function savedStem() {
  if (colours.isOwn) return DESIGN.stem;
  const way = colours.colourway.replace(/[^\p{L}\p{N}]+/gu, "-");
  return `${DESIGN.stem}-${colours.isColourway ? way : "custom"}`;
}

/** @param {string} kind */
async function saveFile(kind) {
  const name = `${savedStem()}.${kind}`;
  const blob = await fileOf(kind);
  if (!blob) return;
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name */
function forTheShell(name) {
  const safe = name.startsWith("-") ? `./${name}` : name;
  return /^[\p{L}\p{N}_./-]+$/u.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}

/** The files that Python made, which serve while the colours are the design's own. @type {Map<HTMLAnchorElement, string[]>} */
const ownFiles = new Map(
  every("a[data-download]").map((link) => [link, [link.href, link.lastElementChild.textContent]]),
);

function showDownloads() {
  for (const [link, [address, size]] of ownFiles) {
    const remark = DESIGN.isPartOnly ? "the part shown" : "";
    link.href = colours.isOwn ? address : "#";
    link.lastElementChild?.replaceChildren(colours.isOwn ? size : remark);
  }
  for (const note of every("[data-if-changed]")) note.hidden = colours.isOwn;
  const [design, pdf] = ["toml", "pdf"].map((kind) => forTheShell(`${savedStem()}.${kind}`));
  every("#pdf-command")[0].textContent = `bdpq print ${design} -o ${pdf}`;
}

for (const control of every("[data-download]")) {
  control.addEventListener("click", (/** @type {Event} */ event) => {
    if (colours.isOwn && ownFiles.has(control)) return;
    event.preventDefault();
    saveFile(control.dataset.download);
  });
}
document.addEventListener("recolour", () => showPictures());
document.addEventListener("recolour", showDownloads);
