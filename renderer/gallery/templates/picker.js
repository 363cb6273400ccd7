// Choosing a region and its colour, by pointer, touch or keyboard.
"use strict";

const FLASH_MS = 700; // for which a region is lit, when no pointer rests on it

/** @type {number | null} */
let litRegion = null;
let flashing = 0;

const chosenRegion = () => Number(every("#regions :checked")[0]?.value ?? 0);

/** @param {number | null} region */
function lightRegion(region) {
  clearTimeout(flashing);
  if (region === litRegion) return;
  litRegion = region;
  showPictures(region);
}

/** @param {number} region */
function chooseRegion(region) {
  every(`#regions [value="${region}"]`)[0].checked = true;
  showChoice();
  lightRegion(region);
  flashing = setTimeout(() => lightRegion(null), FLASH_MS);
}

function showChoice() {
  for (const input of every("#regions input")) {
    const region = Number(input.value);
    input.parentElement.style.setProperty("--colour", colours.of(region));
    input.parentElement.querySelector("small").textContent = colours.labels[region];
  }
  const region = chosenRegion();
  for (const name of every("[data-region-name]")) name.textContent = DESIGN.regions[region].name;
  for (const input of every("#pigments input"))
    input.checked = input.value === colours.labels[region];
  for (const input of every("#any-colour")) input.value = colours.of(region);
  for (const input of every("#colourways input")) {
    input.checked = colours.isColourway && input.value === colours.colourway;
  }
  const isUnlisted = DESIGN.regions.some(
    ({ id, name }, each) => name && id !== "grout" && !colours.isPigment(each),
  );
  for (const offer of every("#nearest")) offer.hidden = !(isUnlisted && colours.isOwn);
  // A button that is truly disabled would drop the focus.
  every("#undo")[0].ariaDisabled = String(!colours.canUndo);
  every("#reset")[0].ariaDisabled = String(colours.isOwn);
}

/** @param {HTMLImageElement} image */
function pointAt(image) {
  image.addEventListener("click", async (event) => {
    const region = await regionAt(image, event);
    if (region !== null) chooseRegion(region);
  });
  // The floor is there to be looked at, so a pointer that rests on it lights nothing.
  if (image.dataset.picture === "floor") return;
  image.addEventListener("pointermove", async (event) => {
    if (event.pointerType === "touch") return;
    const region = await regionAt(image, event);
    if (image.matches(":hover")) lightRegion(region);
  });
  image.addEventListener("pointerleave", () => lightRegion(null));
}

/** A drag through the colour picker is one step to undo. @param {HTMLInputElement} input */
function followPicker(input) {
  let isDragging = false;
  input.addEventListener("input", () => {
    if (!isDragging) colours.remember();
    isDragging = true;
    colours.show(colours.labels.with(chosenRegion(), input.value));
  });
  input.addEventListener("change", () => {
    isDragging = false;
    colours.writeAddress();
  });
}

function followTheAddress() {
  colours.readAddress();
  every("#back")[0].hash = new URLSearchParams(location.hash.slice(1)).get("from") ?? "";
}

/** @param {string} selector @param {string} type @param {(control: any, event: any) => unknown} act */
function on(selector, type, act) {
  for (const control of every(selector)) {
    control.addEventListener(type, (/** @type {Event} */ event) => act(control, event));
  }
}

every(".hero [data-picture]").forEach(pointAt);
every("#any-colour").forEach(followPicker);
on("#regions input", "click", (input) => chooseRegion(Number(input.value)));
on("#regions input", "pointerenter", (input, { pointerType }) => {
  if (pointerType !== "touch") lightRegion(Number(input.value));
});
on("#regions input", "pointerleave", () => lightRegion(null));
on("#pigments input", "change", (input) => {
  colours.change(colours.labels.with(chosenRegion(), input.value));
});
on("#colourways input", "change", (input) => colours.start(input.value));
on("#nearest", "click", () => {
  colours.change(DESIGN.inPigments);
  every("#regions :checked")[0].focus(); // as the button has gone
});
on("#undo", "click", () => colours.undo());
on("#reset", "click", () => colours.start(DESIGN.colorways[0][0]));
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (isUndo && !isTyping) colours.undo();
});
document.addEventListener("recolour", () => {
  litRegion = null;
  if (every("#regions input").length) showChoice();
});
addEventListener("hashchange", followTheAddress);
followTheAddress();
