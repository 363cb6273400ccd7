// The index's search and filters. They live in the address, so that Back and links restore them.
"use strict";

/** @param {string} selector */
const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} text @returns {string[]} */
function wordsOf(text) {
  const plain = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("gray", "grey");
  const words = plain.replace(/['’‘ʼ]s\b|['’‘ʼ]/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=..[^s])s$|(?<=ss|x|ch|sh)es$/, ""));
}

// Words that say nothing of which design is wanted, as wordsOf gives them.
const FILLER = new Set(
  wordsOf(`a an and the or with for in of on to my our some i want me show like floor flooring
    tile tiled tiling pattern patterned design colour color coloured colored style idea`),
);
const SHADES = new Map(
  Object.entries({ dark: "dark", deep: "dark", light: "light", pale: "light" }),
);
const FAMILIES = new Set(one("#filters").dataset.families?.split(" "));
const COLOUR_WORDS = new Set(one("#filters").dataset.colours?.split(" "));

/** What a search asks for. "Dark blue" asks for blue, and for a blue that is dark. @param {string} typed */
function termsOf(typed) {
  const words = wordsOf(typed).filter((word) => !FILLER.has(word));
  const terms = words.map((word, index) => {
    const shade = SHADES.get(word);
    const next = words[index + 1];
    return shade && FAMILIES.has(next) ? shade + next : word;
  });
  return [...new Set(terms)];
}

/** A word may be unfinished, but a colour is whole, and some scripts have no spaces. @param {string} word @param {string} term */
function matches(word, term) {
  if (COLOUR_WORDS.has(term)) return word === term;
  const hasNoSpaces = /[\u0e00-\u0eff\u1100-\u11ff\u3000-\u9fff]/.test(term);
  return hasNoSpaces ? word.includes(term) : word.startsWith(term);
}

/**
 * The cards that have every term, and those that come closest: with the most terms, the rarest first.
 * @template {{words: string[]}} Card @param {Card[]} cards @param {string[]} terms
 */
function search(cards, terms) {
  const scores = cards.map((card) => ({ card, terms: 0, rarity: 0 }));
  for (const term of terms) {
    const found = scores.filter(({ card }) => card.words.some((word) => matches(word, term)));
    for (const score of found) {
      score.terms += 1;
      score.rarity += 1 / found.length;
    }
  }
  const partial = scores.filter((score) => score.terms > 0 && score.terms < terms.length);
  const most = Math.max(...partial.map((score) => score.terms));
  const closest = partial.filter((score) => score.terms === most);
  closest.sort((first, second) => second.rarity - first.rarity);
  return {
    whole: scores.filter((score) => score.terms === terms.length).map((score) => score.card),
    close: closest.map((score) => score.card),
  };
}

/** @param {HTMLFormElement} form */
function filterCards(form) {
  const cards = [
    .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cards > li")),
  ].map((element) => ({
    element,
    words: wordsOf(`${element.dataset.words} ${element.dataset.colours}`),
    tag: /** @type {string[]} */ (JSON.parse(element.dataset.tags ?? "[]")),
    palette: [element.dataset.palette],
    colour: element.dataset.colours?.split(" ") ?? [],
  }));

  /** A list that already has these cards is left alone, so that it keeps the focus. @param {string} selector @param {typeof cards} wanted */
  function fill(selector, wanted) {
    const list = one(selector);
    const elements = wanted.map((card) => card.element);
    const isSame = elements.every((element, index) => list.children[index] === element);
    if (!isSame || list.children.length !== elements.length) list.replaceChildren(...elements);
  }

  function show() {
    const chosen = new URLSearchParams();
    for (const [name, value] of new FormData(form)) if (value) chosen.append(name, String(value));
    const filters = /** @type {const} */ (["tag", "palette", "colour"]);
    const allowed = cards.filter((card) =>
      filters.every((name) => chosen.getAll(name).every((value) => card[name].includes(value))),
    );
    const { whole, close } = search(allowed, termsOf(chosen.get("search") ?? ""));
    fill("#matches", whole);
    fill("#close ul", close);
    for (const card of cards) {
      const link = card.element.querySelector("a");
      if (link)
        link.hash = chosen.size ? String(new URLSearchParams({ from: String(chosen) })) : "";
    }
    const all = `${cards.length} design${cards.length === 1 ? "" : "s"}`;
    const count = whole.length === cards.length ? all : `${whole.length} of ${all}`;
    one("#count").textContent = close.length ? `${count}, and ${close.length} close` : count;
    one("#close").hidden = close.length === 0;
    one("#nothing").hidden = whole.length + close.length > 0;
    // The mark in a link from a design's page has done its work, and is not for sharing.
    const address = new URL(location.href);
    address.searchParams.delete("v");
    address.hash = String(chosen);
    history.replaceState(null, "", address);
  }

  function restore() {
    const saved = new URLSearchParams(location.hash.slice(1));
    for (const field of form.querySelectorAll("select")) {
      field.value = saved.get(field.name)?.toLowerCase() ?? "";
      if (field.selectedIndex < 0) field.value = "";
    }
    for (const field of form.querySelectorAll("input")) {
      if (field.type === "checkbox") field.checked = saved.getAll(field.name).includes(field.value);
      else field.value = saved.get(field.name) ?? "";
    }
    show();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", show);
  one("#clear").addEventListener("click", () => {
    form.reset();
    show();
    form.querySelector("input")?.focus();
  });
  addEventListener("hashchange", restore);
  restore();
}

filterCards(document.forms[0]);
