// The order sheet: the visitor's pigments, and the tiles for the floor or for an area.
"use strict";

/** Square metres in each unit of the area. @type {Record<string, number>} */
const AREA_UNITS = { "m²": 1, "sq ft": 0.09290304 };
const LARGEST_AREA = 100_000;

/** Return the typed area: null if there is none, and NaN if it is no area. */
function typedArea() {
  const typed = every("#area")[0].value.trim();
  if (!typed) return null;
  // 1,200 could be either, so only one or two figures after a comma are a fraction.
  const isPlain = /^(\d+(,\d\d?)?|\d*\.\d*)$/.test(typed);
  const area = isPlain ? Number(typed.replace(",", ".")) : Number.NaN;
  return area > 0 && area <= LARGEST_AREA ? area : Number.NaN;
}

/** @param {(typeof DESIGN.tiles)[number]} tile @param {number} squareMetres */
function tilesToBuy(tile, squareMetres) {
  const used = Math.ceil(tile.perSquareMetre * squareMetres - 1e-6);
  return Math.ceil((used * (100 + DESIGN.waste)) / 100);
}

/** @param {number} region */
function pigmentOf(region) {
  const label = colours.labels[region];
  if (colours.isPigment(region) || !DESIGN.pigments.length) return label;
  return `${label} (not a listed pigment)`;
}

/** Regions that have been given one pigment are one. @param {[number, number][]} shares */
function madeOf(shares) {
  /** @type {Map<string, {share: number, colour: string}>} */
  const pigments = new Map();
  for (const [region, share] of shares) {
    const earlier = pigments.get(pigmentOf(region))?.share ?? 0;
    pigments.set(pigmentOf(region), { share: earlier + share, colour: colours.of(region) });
  }
  return [...pigments].map(([name, { share, colour }]) => {
    const percent = share < 0.0095 ? "under 1" : Math.round(100 * share);
    return { words: `${name}, ${percent}%`, colour };
  });
}

function currentOrder() {
  const area = typedArea();
  const unit = every("#unit")[0].value;
  const rows = DESIGN.tiles
    .map((tile) => {
      const buy = area ? tilesToBuy(tile, area * AREA_UNITS[unit]) : tile.buy;
      const cost = tile.price === null ? null : tile.price * buy;
      return { name: `${tile.name}, ${tile.size}`, pigments: madeOf(tile.shares), buy, cost };
    })
    .filter(({ buy }) => buy > 0);
  const isPriced = rows.every(({ cost }) => cost !== null);
  const border = rows.length < DESIGN.tiles.length ? " of the field, without its border" : "";
  const floor = area ? `${area} ${unit}${border}` : every("#order")[0].dataset.floor;
  const grout = DESIGN.regions.findIndex(({ id }) => id === "grout");
  const link = new URL(location.href);
  const kept = [...new URLSearchParams(link.hash.slice(1))].filter(([key]) => key !== "from");
  Object.assign(link, { search: "", hash: String(new URLSearchParams(kept)) });
  return {
    floor: `For ${floor}, with ${DESIGN.waste}% to spare.`,
    rows,
    tiles: rows.reduce((sum, { buy }) => sum + buy, 0),
    cost: isPriced ? rows.reduce((sum, { cost }) => sum + (cost ?? 0), 0) : null,
    grout: grout < 0 ? "" : `Grout: ${colours.labels[grout]}`,
    link: link.href,
  };
}

/** @param {ReturnType<typeof currentOrder>} order */
function orderText({ floor, rows, tiles, cost, grout, link }) {
  const amount = (/** @type {number} */ count, /** @type {number | null} */ price) =>
    `${count} ${count === 1 ? "tile" : "tiles"}${price === null ? "" : `, costing ${price.toFixed(2)}`}`;
  const lines = rows.flatMap((row) => [
    `${row.name}: ${amount(row.buy, row.cost)}`,
    ...row.pigments.map(({ words }) => `  ${words}`),
  ]);
  const total = `Total: ${amount(tiles, cost)}`;
  return [DESIGN.title, floor, "", ...lines, total, ...(grout ? [grout] : []), "", link].join("\n");
}

/** Names only ever become text nodes. @param {string} tag @param {(Node | string)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {{words: string, colour: string}} pigment */
function pigmentLine({ words, colour }) {
  const line = element("li", words);
  line.style.setProperty("--colour", colour);
  return line;
}

function showOrder() {
  const order = currentOrder();
  const hasPrices = order.rows.some(({ cost }) => cost !== null);
  /** @param {Node[]} words @param {number} count @param {number | null} cost */
  const row = (words, count, cost) =>
    element(
      "tr",
      element("td", ...words),
      element("td", String(count)),
      ...(hasPrices ? [element("td", cost?.toFixed(2) ?? "")] : []),
    );
  const rows = order.rows.map(({ name, pigments, buy, cost }) =>
    row([element("b", name), element("ul", ...pigments.map(pigmentLine))], buy, cost),
  );
  every("#order tbody")[0].replaceChildren(
    ...rows,
    row([element("b", "Total")], order.tiles, order.cost),
  );
  every("#order-cost")[0].hidden = !hasPrices;
  every("#order-floor")[0].textContent = order.floor;
  every("#order-grout")[0].textContent = order.grout;
  Object.assign(every("#order-link")[0], { href: order.link, textContent: order.link });

  const text = orderText(order);
  every("#order-text")[0].textContent = text;
  for (const link of every('#send[href^="mailto:"]')) {
    const [subject, body] = [`Order: ${DESIGN.title}`, text.replaceAll("\n", "\r\n")];
    link.search = `subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body)}`;
  }
  const isWrong = Number.isNaN(typedArea());
  every("#area")[0].ariaInvalid = String(isWrong);
  every("#area-mistake")[0].textContent = isWrong ? "Type the area as a number, such as 12.5." : "";
}

function readArea() {
  const saved = new URLSearchParams(location.hash.slice(1));
  const unit = saved.get("unit") ?? "";
  every("#area")[0].value = saved.get("area") ?? "";
  if (Object.hasOwn(AREA_UNITS, unit)) every("#unit")[0].value = unit;
  showOrder();
}

for (const field of every("#area, #unit")) {
  field.addEventListener("input", () => {
    const area = typedArea();
    keepInAddress({
      area: area ? String(area) : null,
      unit: area ? every("#unit")[0].value : null,
    });
    showOrder();
  });
}
for (const button of every("#to-order")) {
  button.addEventListener("click", () => {
    every("#order")[0].scrollIntoView();
    every("#order")[0].focus();
  });
}
every("#print")[0].addEventListener("click", () => {
  document.body.classList.add("only-order");
  print();
});
addEventListener("afterprint", () => document.body.classList.remove("only-order"));
document.addEventListener("recolour", showOrder);
document.addEventListener("readdress", showOrder);
addEventListener("hashchange", readArea);
readArea();
