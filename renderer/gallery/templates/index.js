// The index's search and filters. They live in the address, so that Back and links restore them.
"use strict";

/** @param {string} text @returns {string[]} */
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.replace(/['’‘ʼ]s\b|['’‘ʼ]/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=..[^s])s$|(?<=ss|x|ch|sh)es$/, ""));
}

/** @param {HTMLFormElement} form */
function filterCards(form) {
  const colourWords = new Set(form.dataset.colours?.split(" "));
  const cards = [
    .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cards > li")),
  ].map((element) => ({
    element,
    words: wordsOf(`${element.dataset.words} ${element.dataset.colours}`),
    tag: /** @type {string[]} */ (JSON.parse(element.dataset.tags ?? "[]")),
    palette: [element.dataset.palette],
    colour: element.dataset.colours?.split(" ") ?? [],
  }));

  /** A word may be unfinished, but a colour is whole, and some scripts have no spaces. */
  function matches(/** @type {string} */ word, /** @type {string} */ typed) {
    if (colourWords.has(typed)) return word === typed;
    return /[\u0e00-\u0eff\u1100-\u11ff\u3000-\u9fff]/.test(typed)
      ? word.includes(typed)
      : word.startsWith(typed);
  }

  function show() {
    const chosen = new URLSearchParams();
    for (const [name, value] of new FormData(form)) if (value) chosen.append(name, String(value));
    const typed = wordsOf(chosen.get("search") ?? "");
    for (const card of cards) {
      const filters = /** @type {const} */ (["tag", "palette", "colour"]);
      card.element.hidden = !(
        typed.every((each) => card.words.some((word) => matches(word, each))) &&
        filters.every((name) => chosen.getAll(name).every((value) => card[name].includes(value)))
      );
      const link = card.element.querySelector("a");
      if (link)
        link.hash = chosen.size ? String(new URLSearchParams({ from: String(chosen) })) : "";
    }
    const shown = cards.filter((card) => !card.element.hidden).length;
    const all = `${cards.length} design${cards.length === 1 ? "" : "s"}`;
    const [count, nothing] = ["count", "nothing"].map((id) => document.getElementById(id));
    if (count) count.textContent = shown === cards.length ? all : `${shown} of ${all}`;
    if (nothing) nothing.hidden = shown > 0;
    history.replaceState(
      null,
      "",
      chosen.size ? `#${chosen}` : location.pathname + location.search,
    );
  }

  function restore() {
    const saved = new URLSearchParams(location.hash.slice(1));
    for (const field of form.querySelectorAll("select")) {
      field.value = saved.get(field.name) ?? "";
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
  document.getElementById("clear")?.addEventListener("click", () => {
    form.reset();
    show();
    form.querySelector("input")?.focus();
  });
  addEventListener("hashchange", restore);
  restore();
}

filterCards(document.forms[0]);
