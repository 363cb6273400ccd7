// The tabs, and the menu of downloads with its terms.

import { byId, choiceField, make, redraw, textField } from "./dom.js";
import { onPrefChange, pref, setPrefs } from "./prefs.js";
import { edit, onChange, project } from "./project.js";
import { unitsField } from "./units.js";

const PAPERS = ["A4", "A3", "letter", "legal", "tabloid"];

/** @type {HTMLElement[]} */
const tabs = [...byId("tabs").children];
const nameOf = (/** @type {HTMLElement} */ tab) =>
  (tab.getAttribute("aria-controls") ?? "").replace("-panel", "");

/** Some are filled only while they are open. @param {string} panel */
export function openPanel(panel) {
  if (panel === pref("panel")) return;
  setPrefs({ panel });
  if (["estimate", "text"].includes(panel)) edit(null);
}

function showTabs() {
  const open = tabs.find((tab) => nameOf(tab) === pref("panel")) ?? tabs[0];
  for (const tab of tabs) {
    Object.assign(tab, { ariaSelected: String(tab === open), tabIndex: tab === open ? 0 : -1 });
    byId(`${nameOf(tab)}-panel`).hidden = tab !== open;
  }
}

/** @param {boolean} isImperial */
function orderFields(isImperial) {
  const setter = (/** @type {string} */ key) => (/** @type {string} */ typed) => {
    setPrefs({ [key]: typed });
    edit(null);
  };
  const mat = { placeholder: isImperial ? "12in x 12in" : "30cm x 30cm" };
  const count = { type: "number", min: 1, step: 1 };
  return make(
    "div.fields",
    {},
    unitsField("Units"),
    choiceField("Paper", PAPERS, pref("paper") || (isImperial ? "letter" : "A4"), setter("paper")),
    textField("Waste", pref("waste"), setter("waste"), { placeholder: "10%" }),
    textField("Tiles in a box", pref("per_box"), setter("per_box"), count),
    textField("Stencil cutter's mat", pref("mat"), setter("mat"), mat),
  );
}

export function startPanels() {
  for (const [index, tab] of tabs.entries()) {
    tab.onclick = () => openPanel(nameOf(tab));
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (!next) return;
      next.focus();
      next.click();
    };
  }
  onPrefChange(showTabs);
  showTabs();

  const menu = byId("menu");
  addEventListener("pointerdown", ({ target }) => {
    menu.open &&= menu.contains(target);
  });
  menu.onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  };
  onChange(() => {
    const isImperial = project.view?.is_imperial ?? false;
    redraw("order", [isImperial, location.hash], () => [orderFields(isImperial)]);
  });
}
