// A design's page: the text over its picture, and copying.
"use strict";

/** @param {string} selector @param {ParentNode} within @returns {any[]} */
const every = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @param {HTMLElement} element @param {string} property */
const numberOf = (element, property) => Number(element.style.getPropertyValue(property));

/**
 * Tell whether a point, in shares of a tile's size, is within the outline to which it is clipped.
 * @param {HTMLElement} tile @param {number} across @param {number} down
 */
function isKept(tile, across, down) {
  if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return false;
  const percents = tile.style.clipPath.match(/-?[\d.]+/g);
  if (!percents) return true;
  const outline = new Path2D(`M${percents.join(" ")}Z`);
  const canvas = document.createElement("canvas").getContext("2d");
  return Boolean(canvas?.isPointInPath(outline, 100 * across, 100 * down, "evenodd"));
}

/** Light a cell and its mirror images, in the text and in the picture alike. @param {HTMLElement} stage */
function lightCells(stage) {
  const [lights, caption] = every("#lights, #pointed");
  const hint = caption.textContent;
  let [x, y] = [0, 0];

  /** The cell of a tile that is at x and y, if any. The tile may lie aslant. @param {HTMLElement} tile */
  function cellOf(tile) {
    const box = tile.getBoundingClientRect();
    const whole = stage.getBoundingClientRect();
    const fromCentre = new DOMPoint(
      whole.left + x - (box.left + box.right) / 2,
      whole.top + y - (box.top + box.bottom) / 2,
    );
    const upright = new DOMMatrix().rotate(-numberOf(tile, "--angle")).transformPoint(fromCentre);
    const unit = stage.clientWidth / numberOf(stage, "--across");
    const across = upright.x / unit / numberOf(tile, "--width") + 0.5;
    const down = upright.y / unit / numberOf(tile, "--height") + 0.5;
    if (!isKept(tile, across, down)) return undefined;
    const columns = numberOf(tile, "--columns");
    const row = Math.floor(down * numberOf(tile, "--rows"));
    const cell = tile.children[row * columns + Math.floor(across * columns)];
    // A cell that is mostly off a hexagon has no text.
    return cell.hasAttribute("data-group") ? cell : undefined;
  }

  /** Ring these cells of a tile, over the text and the picture. @param {HTMLElement} tile @param {Element[]} cells */
  function ring(tile, cells) {
    const columns = numberOf(tile, "--columns");
    const frame = lights.appendChild(document.createElement("div"));
    frame.style.cssText = tile.style.cssText;
    for (const cell of cells) {
      const index = [...tile.children].indexOf(cell);
      const mark = frame.appendChild(document.createElement("i"));
      mark.style.gridArea = `${Math.floor(index / columns) + 1} / ${(index % columns) + 1}`;
      cell.classList.add("lit");
    }
  }

  function light() {
    const tile = every(".tile", stage).find(cellOf);
    const cell = tile && cellOf(tile);
    const images = cell ? every(`[data-group="${cell.dataset.group}"]`, tile) : [];
    for (const lit of every(".lit", stage)) lit.classList.remove("lit");
    lights.replaceChildren();
    if (tile) ring(tile, images);
    const chars = images.map((image) => image.textContent.trim() || "blank").join("  ");
    caption.textContent = images.length > 1 ? `One typed cell: ${chars}` : chars || hint;
    return cell;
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
    const cell = stage.clientWidth / numberOf(stage, "--across");
    x = Math.min(Math.max(x + step[0] * cell, cell / 2), stage.clientWidth - cell / 2);
    y = Math.min(Math.max(y + step[1] * cell, cell / 2), stage.clientHeight - cell / 2);
    light()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  const [slider] = every("#reveal");
  const reveal = () => stage.style.setProperty("--picture", `${slider.value}%`);
  slider.addEventListener("input", reveal);
  reveal();
}

/** @param {HTMLElement} button */
async function copy(button) {
  const [source] = every(`#${button.dataset.copies}`);
  button.dataset.label ??= button.textContent ?? "";
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Plain http has no clipboard interface.
    getSelection()?.selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 2000);
}

/** Say so below a panel while it is wider than the page. Phones show no scroll bar. @param {HTMLElement} panel */
function hintAtScrolling(panel) {
  const hint = document.createElement("p");
  hint.className = "quiet hint";
  hint.textContent = "← Scroll sideways for more →";
  panel.after(hint);
  const update = () => {
    hint.hidden = panel.scrollWidth <= panel.clientWidth;
    if (!hint.hidden) panel.tabIndex = 0;
  };
  update();
  new ResizeObserver(update).observe(panel);
  document.fonts.ready.then(update);
  new MutationObserver(update).observe(panel, { childList: true, subtree: true });
}

for (const panel of every(".window, .table, pre:not(.unseen)")) hintAtScrolling(panel);
for (const button of every("[data-copies]")) button.addEventListener("click", () => copy(button));
lightCells(every(".stage")[0]);
