// A design's page: its colourways, the text over its picture, and copying.
"use strict";

/**
 * @typedef {{address: string, name: string, remark: string}} Download
 * @typedef {{pictures: Record<string, string>, downloads: Record<string, Download>, command: string}} Colourway
 */

/** @param {string} selector @param {ParentNode} within @returns {any[]} */
const every = (selector, within = document) => [...within.querySelectorAll(selector)];

function followTheAddress() {
  const saved = new URLSearchParams(location.hash.slice(1));
  /** @type {HTMLInputElement[]} */
  const choices = every("#colourways input");
  const chosen = choices.find((choice) => choice.value === saved.get("colorway")) ?? choices[0];
  /** @type {Colourway} */
  const { pictures, downloads, command } = JSON.parse(chosen.dataset.files ?? "");
  chosen.checked = true;
  for (const image of every("[data-picture]")) image.src = pictures[image.dataset.picture];
  for (const link of every("[data-download]")) {
    const { address, name, remark } = downloads[link.dataset.download];
    Object.assign(link, { href: address, download: name });
    link.lastElementChild.textContent = remark;
  }
  every("#command")[0].textContent = command;
  every("#picked")[0].textContent = chosen.value;
  every("#back")[0].hash = saved.get("from") ?? "";
}

/** @param {Event} event */
function pickColourway(event) {
  const saved = new URLSearchParams(location.hash.slice(1));
  saved.set("colorway", /** @type {HTMLInputElement} */ (event.target).value);
  history.replaceState(null, "", `#${saved}`);
  followTheAddress();
}

/** Light a cell and its mirror images, in the text and in the picture alike. @param {HTMLElement} stage */
function lightCells(stage) {
  const [lights, caption] = every("#lights, #pointed");
  const hint = caption.textContent;
  let [x, y] = [0, 0];

  /** @param {Element} element */
  function isUnder(element) {
    const [box, whole] = [element.getBoundingClientRect(), stage.getBoundingClientRect()];
    const [across, down] = [whole.left + x, whole.top + y];
    return box.left <= across && across < box.right && box.top <= down && down < box.bottom;
  }

  function light() {
    const tile = every(".tile", stage).find(isUnder);
    const cell = tile && every("[data-group]", tile).find(isUnder);
    const images = cell ? every(`[data-group="${cell.dataset.group}"]`, tile) : [];
    const whole = stage.getBoundingClientRect();
    for (const lit of every(".lit", stage)) lit.classList.remove("lit");
    lights.replaceChildren();
    for (const image of images) {
      const { left, top, width, height } = image.getBoundingClientRect();
      image.classList.add("lit");
      lights.appendChild(document.createElement("i")).style.cssText =
        `left: ${left - whole.left}px; top: ${top - whole.top}px; width: ${width}px; height: ${height}px`;
    }
    const chars = images.map((image) => image.textContent.trim() || "blank").join("  ");
    caption.textContent = images.length > 1 ? `One typed cell: ${chars}` : chars || hint;
  }

  for (const kind of /** @type {const} */ (["pointermove", "pointerdown"])) {
    stage.addEventListener(kind, (event) => {
      const whole = stage.getBoundingClientRect();
      [x, y] = [event.clientX - whole.left, event.clientY - whole.top];
      light();
    });
  }
  stage.parentElement?.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    const cell = stage.clientWidth / Number(stage.dataset.columns);
    x = Math.min(Math.max(x + step[0] * cell, cell / 2), stage.clientWidth - cell / 2);
    y = Math.min(Math.max(y + step[1] * cell, cell / 2), stage.clientHeight - cell / 2);
    light();
    every(".lit", stage).find(isUnder)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  const [slider] = every("#reveal");
  const reveal = () => stage.style.setProperty("--text", `${slider.value}%`);
  slider.addEventListener("input", reveal);
  reveal();
}

/** @param {HTMLElement} button */
async function copy(button) {
  const [source] = every(`#${button.dataset.copies}`);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Plain http has no clipboard interface.
    getSelection()?.selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

every("#colourways")[0].addEventListener("change", pickColourway);
for (const button of every("[data-copies]")) button.addEventListener("click", () => copy(button));
addEventListener("hashchange", followTheAddress);
followTheAddress();
lightCells(every(".stage")[0]);
