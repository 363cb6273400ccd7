// How the page is arranged, and the terms of an order. They are no part of a design, and live in the address.

/** @type {Record<string, string>} */
const DEFAULTS = { panel: "room", show: "plan", turn: "0", larger: "" };

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onPrefChange = (listener) => listeners.push(listener);

/** @param {string} key */
export const pref = (key) =>
  new URLSearchParams(location.hash.slice(1)).get(key) ?? DEFAULTS[key] ?? "";

/** @param {Record<string, string>} values */
export function setPrefs(values) {
  const saved = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(values)) {
    if (value === (DEFAULTS[key] ?? "")) saved.delete(key);
    else saved.set(key, value);
  }
  history.replaceState(history.state, "", String(saved) ? `#${saved}` : location.pathname);
  for (const listener of listeners) listener();
}
