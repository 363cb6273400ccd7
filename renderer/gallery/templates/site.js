"use strict";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// The filters live in the address's fragment, so that Back and links from a page restore them.
function filterCards(form) {
  const cards = [...document.querySelectorAll(".cards > li")];
  const { search, tag, palette } = form.elements;

  function show() {
    const words = plain(search.value).split(/\s+/);
    for (const card of cards) {
      const text = plain(card.dataset.words);
      card.hidden = !(
        words.every((word) => text.includes(word)) &&
        (!tag.value || JSON.parse(card.dataset.tags).includes(tag.value)) &&
        (!palette.value || card.dataset.palette === palette.value)
      );
    }
    const shown = cards.filter((card) => !card.hidden).length;
    const all = `${cards.length} design${cards.length === 1 ? "" : "s"}`;
    document.getElementById("count").textContent =
      shown === cards.length ? all : `${shown} of ${all}`;
  }

  function restore() {
    const saved = new URLSearchParams(location.hash.slice(1));
    for (const field of [search, tag, palette]) field.value = saved.get(field.name) ?? "";
    show();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    const chosen = [...new FormData(form)].filter(([, value]) => value);
    history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
    show();
  });
  addEventListener("hashchange", restore);
  restore();
}

function switchColourway(event) {
  for (const image of document.querySelectorAll("[data-colourway]")) image.src = event.target.value;
}

async function copySource({ target: button }) {
  const source = document.getElementById("source");
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Plain http has no clipboard interface.
    getSelection().selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

const filters = document.getElementById("filters");
if (filters) filterCards(filters);
document.getElementById("colourways")?.addEventListener("change", switchColourway);
document.getElementById("copy")?.addEventListener("click", copySource);
