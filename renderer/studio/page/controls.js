// What the user has begun in a control and the design does not hold yet, and why it was refused.

/** @typedef {HTMLInputElement} Control or a button, or a select */

export const CONTROLS = "button, input, select";

/** The control that was last pressed or changed. @type {Control | null} */
let inUse = null;
/** @type {{field: Control, commit: (typed: string) => unknown} | null} */
let halfTyped = null;
/** A control is here once for each of its edits that has no answer yet. @type {Control[]} */
const awaiting = [];
/** @type {Control | null} */
let refused = null;

// It floats over the page, so that nothing moves under a pointer when it comes or goes.
const reason = Object.assign(document.createElement("p"), { id: "reason", role: "alert" });
document.querySelector("main")?.append(reason);

for (const type of ["pointerdown", "keydown", "click", "change"]) {
  addEventListener(type, noteUse, { capture: true });
}
addEventListener("resize", placeReason);
addEventListener("scroll", placeReason, { capture: true });

/** @param {Event} event */
function noteUse(event) {
  inUse = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
  if (isEscape || event.type === "pointerdown") clearReason();
}

/** @param {Control} field @param {(typed: string) => unknown} commit */
export function noteTyping(field, commit) {
  halfTyped = { field, commit };
  if (field === refused) clearReason();
}

/** Make what is in a half-typed field count, as if Enter had been pressed in it. */
export function commitTyping() {
  if (!halfTyped) return;
  const { field, commit } = halfTyped;
  halfTyped = null;
  if (field.validity.badInput) return refuse(field, "that is not a number");
  const interrupted = inUse;
  inUse = field;
  commit(field.value.trim());
  inUse = interrupted;
}

/** Another design is being opened, which this one's typing must not reach. */
export function forgetControls() {
  halfTyped = null;
  awaiting.length = 0;
  clearReason();
}

/** Return the control that an edit comes from. It keeps its value until `release`. */
export function hold() {
  if (inUse === refused) clearReason();
  if (inUse) awaiting.push(inUse);
  return inUse;
}

/** @param {Control | null} control */
export function release(control) {
  if (control && awaiting.includes(control)) awaiting.splice(awaiting.indexOf(control), 1);
}

/** Whether it shows something newer than the design does. @param {Control} control */
export const isAhead = (control) => control === halfTyped?.field || awaiting.includes(control);

/** @param {Control} control @param {string} cause */
export function refuse(control, cause) {
  clearReason();
  refused = control;
  reason.textContent = `${control.ariaLabel ?? control.textContent}: ${cause}`;
  placeReason();
}

export function clearReason() {
  refused?.removeAttribute("aria-describedby");
  refused = null;
  reason.textContent = "";
}

/** Keep the reason by its control, and within the window. */
export function placeReason() {
  if (!refused?.checkVisibility()) return clearReason();
  refused.setAttribute("aria-describedby", reason.id);
  const { left, top, bottom } = refused.getBoundingClientRect();
  const furthest = document.body.clientWidth - reason.offsetWidth;
  reason.style.left = `${Math.min(left, furthest)}px`;
  const height = reason.offsetHeight + 10;
  reason.style.top = `${bottom + height > innerHeight ? top - height : bottom}px`;
}
