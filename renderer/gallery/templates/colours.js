// The visitor's colours. They live in the address, so that a link or a reload brings them back.
"use strict";

/** Tells of each change by a "recolour" event on the document. */
class Colours {
  #pigments = new Map(DESIGN.pigments.map(([name, colour]) => [name, colour]));
  #colourways = new Map(DESIGN.colorways);
  /** @type {{colourway: string, labels: Labels}[]} */
  #past = [];
  /** The one that the visitor started from. */
  colourway = DESIGN.colorways[0][0];
  labels = DESIGN.colorways[0][1];

  get isOwn() {
    return this.#isSame(DESIGN.colorways[0][1]);
  }

  get isColourway() {
    return this.#isSame(this.#colourways.get(this.colourway) ?? []);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** @param {Labels} labels */
  #isSame(labels) {
    return labels.every((label, region) => label === this.labels[region]);
  }

  /** @param {number} region */
  isPigment(region) {
    return this.#pigments.has(this.labels[region]);
  }

  /** @param {number} region @returns {string} as #rrggbb */
  of(region) {
    return this.#pigments.get(this.labels[region]) ?? this.labels[region];
  }

  /** Mark the point to which Undo goes back. */
  remember() {
    this.#past.push({ colourway: this.colourway, labels: this.labels });
  }

  /** @param {Labels} labels @param {string} colourway */
  show(labels, colourway = this.colourway) {
    Object.assign(this, { labels, colourway });
    document.dispatchEvent(new Event("recolour"));
  }

  /** @param {Labels} labels @param {string} colourway */
  change(labels, colourway = this.colourway) {
    if (this.#isSame(labels) && colourway === this.colourway) return;
    this.remember();
    this.show(labels, colourway);
    this.writeAddress();
  }

  /** @param {string} colourway */
  start(colourway) {
    this.change(this.#colourways.get(colourway) ?? this.labels, colourway);
  }

  undo() {
    const earlier = this.#past.pop();
    if (!earlier) return;
    this.show(earlier.labels, earlier.colourway);
    this.writeAddress();
  }

  /** A region goes by its own colour, so that a link outlives other changes to the design. @param {number} region */
  #keyOf(region) {
    return `c-${DESIGN.regions[region].id.replace("#", "")}`;
  }

  /** What is no longer a colourway, a region or a pigment is passed over. */
  readAddress() {
    const saved = new URLSearchParams(location.hash.slice(1));
    const named = DESIGN.colorways.find(([name]) => name === saved.get("colorway"));
    const [colourway, start] = named ?? DESIGN.colorways[0];
    const labels = start.map((label, region) => {
      const chosen = saved.get(this.#keyOf(region)) ?? "";
      if (this.#pigments.has(chosen)) return chosen;
      return /^#?[0-9a-f]{6}$/i.test(chosen) ? `#${chosen.slice(-6).toLowerCase()}` : label;
    });
    this.show(labels, colourway);
  }

  /** Every region is written once any is changed, since a colourway may be tuned later. */
  writeAddress() {
    const isOwnColourway = this.colourway === DESIGN.colorways[0][0];
    /** @type {Record<string, string | null>} */
    const values = { colorway: isOwnColourway ? null : this.colourway };
    for (const [region, label] of this.labels.entries()) {
      values[this.#keyOf(region)] = this.isColourway ? null : label;
    }
    keepInAddress(values);
    document.dispatchEvent(new Event("readdress"));
  }
}

/** @param {Record<string, string | null>} values of which null removes its key */
function keepInAddress(values) {
  const saved = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(values)) {
    if (value === null) saved.delete(key);
    else saved.set(key, value);
  }
  const hash = String(saved);
  history.replaceState(null, "", hash ? `#${hash}` : location.href.split("#")[0]);
}

// biome-ignore lint/correctness/noUnusedVariables: the page's other scripts use it
const colours = new Colours();
