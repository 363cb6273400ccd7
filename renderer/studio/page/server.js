// Talking to the server. Every address is relative, so each carries the token.

export class Refusal extends Error {
  /** @param {number} status 0 if the server is gone @param {import("./types.js").Mistake} mistake */
  constructor(status, mistake) {
    super(mistake.cause);
    this.status = status;
    this.mistake = mistake;
  }
}

const STOPPED =
  "The studio has stopped. Run bdpq studio again, and open the address that it prints.";
const MOVED = "The studio has been started again. Open the new address that it printed.";

/** A page of a newer studio on this port gives older tabs its token. @param {string} folder */
export function followRestarts(folder) {
  const channel = new BroadcastChannel(`bdpq:${folder}`);
  channel.onmessage = ({ data }) => history.replaceState(history.state, "", data + location.hash);
  channel.postMessage(location.pathname);
}

/** @param {string} address @param {unknown} [body] */
export async function send(address, body) {
  const isFile = body instanceof Blob;
  const post = {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  const response = await fetch(address, body === undefined ? {} : post).catch(() => null);
  if (!response) throw new Refusal(0, { cause: STOPPED });
  if (response.status === 403) throw new Refusal(0, { cause: MOVED });
  if (response.ok) return response;
  const mistake = await response
    .json()
    .catch(() => ({ cause: "That is too large for the studio." }));
  throw new Refusal(response.status, mistake);
}

/** @param {string} address @param {unknown} [body] @returns {Promise<any>} */
export async function ask(address, body) {
  return (await send(address, body)).json();
}
