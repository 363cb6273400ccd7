// Making a panel like a newly built one, in place, so that the focus, the caret and a press survive.

import { CONTROLS, isAhead } from "./controls.js";

const HANDLERS = ["onclick", "ondblclick", "oninput", "onchange", "onblur", "onkeydown"];

/** @param {Element} panel @param {(Node | string)[]} content */
export function patch(panel, content) {
  const controls = () => /** @type {HTMLElement[]} */ ([...panel.querySelectorAll(CONTROLS)]);
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const place = controls().indexOf(focused);
  const model = document.createDocumentFragment();
  model.append(...content);
  patchChildren(panel, model);
  if (place >= 0 && !focused.isConnected) {
    const nearest = controls()[place] ?? controls().at(-1);
    nearest?.focus({ preventScroll: true });
  }
}

/** A control is known by its name, and a group by its first control's. @param {Node} node */
function identityOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const control = node.matches(CONTROLS) ? node : node.querySelector(CONTROLS);
  return [node.nodeName, node.className, control?.ariaLabel ?? control?.textContent].join();
}

/** @param {Node} parent @param {Node} model */
function patchChildren(parent, model) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of parent.childNodes) {
    const identity = identityOf(child);
    spare.set(identity, [...(spare.get(identity) ?? []), child]);
  }
  const children = [...model.childNodes].map((wanted) => {
    const kept = spare.get(identityOf(wanted))?.shift();
    if (kept) patchNode(kept, wanted);
    return kept ?? wanted;
  });
  for (const unwanted of [...spare.values()].flat()) unwanted.remove();
  children.forEach((child, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== child) parent.insertBefore(child, present);
  });
}

/** @param {any} kept @param {any} model a node of the same kind */
function patchNode(kept, model) {
  if (kept instanceof Text) {
    if (kept.data !== model.data) kept.data = model.data;
    return;
  }
  const { value, checked } = model; // a select forgets its value when its options are taken
  patchAttributes(kept, model);
  patchChildren(kept, model);
  for (const name of HANDLERS) kept[name] = model[name] && forwarding(kept, model, name);
  if (!kept.matches("input, select") || isAhead(kept)) return;
  if (kept.value !== value) {
    kept.value = value;
    if (kept === document.activeElement) kept.select?.(); // the next key replaces it, as after Tab
  }
  if (checked !== undefined) kept.checked = checked;
}

/** @param {HTMLElement} kept @param {HTMLElement} model */
function patchAttributes(kept, model) {
  for (const name of kept.getAttributeNames()) {
    if (!model.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (kept.getAttribute(name) === value) continue;
    // The page's security policy forbids setting a style as an attribute.
    if (name === "style") kept.style.cssText = value;
    else kept.setAttribute(name, value);
  }
}

/**
 * A handler may read the input that it was built with, so that one is given the value first.
 * @param {any} kept @param {any} model @param {string} name
 */
function forwarding(kept, model, name) {
  return (/** @type {Event} */ event) => {
    if (kept instanceof HTMLInputElement) {
      Object.assign(model, { value: kept.value, checked: kept.checked });
    }
    return model[name](event);
  };
}
