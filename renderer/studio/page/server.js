// Talking to the server. Every address is relative, so each carries the token.

export class Refusal extends Error {
  /** @param {number} status 0 if the server is gone @param {import("./types.js").Mistake} mistake */
  constructor(status, mistake) {
    super(mistake.cause);
    this.status = status;
    this.mistake = mistake;
  }
}

const GONE = "The studio has stopped. Your work is kept in this browser: run bdpq studio again.";

/** @param {string} address @param {unknown} [body] */
export async function send(address, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(address, body === undefined ? {} : post).catch(() => null);
  if (!response || response.status === 403) throw new Refusal(0, { cause: GONE });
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
