// Building the page. Users' text only ever becomes text nodes and property values.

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

/** @param {string} text @param {() => unknown} onclick @param {Record<string, unknown>} properties */
export const button = (text, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, text);

/** @param {string} label @param {unknown} value @param {(typed: string) => unknown} onChange */
export function textField(label, value, onChange, properties = {}) {
  const input = make("input", {
    ariaLabel: label,
    ...properties,
    defaultValue: String(value ?? ""),
  });
  input.onchange = () => onChange(input.value.trim());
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
  select.onchange = () => onChange(select.value);
  return make("label.field", {}, label, select);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function tick(label, checked, onChange) {
  const input = make("input", { type: "checkbox", ariaLabel: label, checked });
  input.onchange = () => onChange(input.checked);
  return make("label.tick", {}, input, label);
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Build a panel again if what it shows has changed, keeping the focus and any half-typed value.
 * @param {string} id @param {unknown} shown @param {() => (Node | string)[]} build
 */
export function redraw(id, shown, build) {
  const [panel, key] = [byId(id), JSON.stringify(shown)];
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  /** @returns {HTMLInputElement[]} */
  const controls = () => [...panel.querySelectorAll("button, input, select")];
  const nameOf = (/** @type {HTMLElement} */ each) => each.ariaLabel ?? each.textContent;
  const focused = controls().find((each) => each === document.activeElement);
  const alike = () => controls().filter((each) => focused && nameOf(each) === nameOf(focused));
  const place = focused ? alike().indexOf(focused) : -1;
  if (focused) focused.onchange = null; // taking it away must not commit it
  panel.replaceChildren(...build());
  const successor = alike()[place];
  successor?.focus({ preventScroll: true });
  if (successor && focused?.type === "text" && focused.value !== focused.defaultValue) {
    successor.value = focused.value;
    successor.onblur = () =>
      successor.value !== successor.defaultValue && successor.dispatchEvent(new Event("change"));
  }
}

let lingering = 0;

/** Say something, until it is answered or some seconds have passed. @param {string} text @param {Node[]} answers */
export function notify(text, ...answers) {
  clearTimeout(lingering);
  byId("notice").replaceChildren(
    ...(text ? [text.replace(/^./, (first) => first.toUpperCase())] : []),
    ...answers,
  );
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
      dialog.close();
      resolve(value);
    };
    const cancel = make(
      "div.row",
      {},
      button("Cancel", () => answer(null)),
    );
    dialog.replaceChildren(make("h2", { id: "question" }, question), ...build(answer), cancel);
    dialog.oncancel = () => resolve(null);
    dialog.showModal();
  });
}
