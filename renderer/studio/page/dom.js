// Building the page. Users' text only ever becomes text nodes and property values.

import { commitTyping, noteTyping, placeReason } from "./controls.js";
import { patch } from "./patch.js";

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/**
 * @param {string} tag with its class after a dot
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {any}
 */
export function make(tag, properties = {}, ...children) {
  const [name, className] = tag.split(".");
  const element = document.createElement(name);
  element.append(...children);
  return Object.assign(element, className ? { className } : {}, properties);
}

/**
 * One that is `disabled` is only marked so, since a truly disabled button drops the focus.
 * @param {string} text @param {() => unknown} onclick @param {Record<string, unknown>} properties
 */
export function button(text, onclick, { disabled, ...properties } = {}) {
  const action = disabled ? { ariaDisabled: "true" } : { onclick };
  return make("button", { type: "button", ...action, ...properties }, text);
}

/** @param {string} label @param {unknown} value @param {(typed: string) => unknown} onChange */
export function textField(label, value, onChange, properties = {}) {
  const input = make("input", {
    ariaLabel: label,
    ...properties,
    defaultValue: String(value ?? ""),
  });
  input.oninput = (/** @type {any} */ event) => noteTyping(event.target, onChange);
  input.onchange = commitTyping;
  // A browser reports no change if the field is typed back to what it held on getting the focus.
  input.onblur = () => document.hasFocus() && commitTyping();
  input.onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Enter") commitTyping();
  };
  return make("label.field", {}, label, input);
}

/** @param {string} label @param {string[]} choices @param {unknown} value @param {(choice: string) => unknown} onChange */
export function choiceField(label, choices, value, onChange) {
  const all = [...new Set([...choices, String(value ?? "")])];
  const select = make(
    "select",
    { ariaLabel: label },
    ...all.map((each) => make("option", { value: each }, each || "none")),
  );
  select.value = String(value ?? "");
  select.onchange = (/** @type {any} */ event) => onChange(event.target.value);
  return make("label.field", {}, label, select);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function tick(label, checked, onChange) {
  const input = make("input", { type: "checkbox", ariaLabel: label, checked });
  input.onchange = () => onChange(input.checked);
  return make("label.tick", {}, input, label);
}

/**
 * A row of choices, of which one is taken. Each is words, or words and a picture.
 * @param {string} label @param {Record<string, string | (Node | string)[]>} choices
 * @param {string} value @param {(choice: string) => unknown} onChange
 */
export function segments(label, choices, value, onChange, kind = "segments") {
  const labels = Object.entries(choices).map(([key, content]) => {
    const parts = [content].flat();
    const words = parts.filter((part) => typeof part === "string").join(" ");
    const input = make("input", {
      type: "radio",
      name: label,
      ariaLabel: words,
      checked: key === value,
    });
    input.onchange = () => onChange(key);
    return make("label", {}, input, ...parts);
  });
  const legend = make(kind === "segments" ? "legend.unseen" : "legend", {}, label);
  return make(`fieldset.${kind}`, {}, legend, ...labels);
}

/** One row of a list. @param {string} name @param {Node[]} fields @param {() => unknown} remove */
export const entry = (name, fields, remove) =>
  make("div.entry", {}, ...fields, button("×", remove, { ariaLabel: `Remove ${name}` }));

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Bring a panel up to date, in place, if what it shows has changed.
 * @param {string} id @param {unknown} shown @param {() => (Node | string)[]} build
 */
export function redraw(id, shown, build) {
  const key = JSON.stringify([shown]);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  patch(byId(id), build());
  placeReason();
}

/** Have a control's panel drawn next time, as it may show what the design does not. @param {Element} control */
export function outdate(control) {
  for (const id of drawn.keys()) {
    if (byId(id).contains(control)) drawn.delete(id);
  }
}

/** Words that hold a file's name may begin with it, and it must keep its case. @param {string} text */
const asSentence = (text) =>
  /\.[a-z]{2}/i.test(text) ? text : text.replace(/^./, (first) => first.toUpperCase());

let lingering = 0;

/** Say something, until it is answered or some seconds have passed. @param {string} text @param {Node[]} answers */
export function notify(text, ...answers) {
  clearTimeout(lingering);
  byId("notice").replaceChildren(...(text ? [asSentence(text)] : []), ...answers);
  if (text && !answers.length) lingering = setTimeout(() => notify(""), 6000);
}

/**
 * @template T
 * @param {string} question
 * @param {(answer: (value: T) => void) => Node[]} build
 * @returns {Promise<T | null>} null if it is cancelled
 */
export function inquire(question, build) {
  const dialog = byId("dialog");
  return new Promise((resolve) => {
    const answer = (/** @type {T | null} */ value) => {
      resolve(value);
      dialog.close();
    };
    const cancel = make(
      "div.row",
      {},
      button("Cancel", () => answer(null)),
    );
    dialog.replaceChildren(make("h2", { id: "question" }, question), ...build(answer), cancel);
    dialog.onclose = () => {
      if (dialog.open) return; // with the next question already
      dialog.replaceChildren();
      resolve(null);
    };
    dialog.showModal();
  });
}
