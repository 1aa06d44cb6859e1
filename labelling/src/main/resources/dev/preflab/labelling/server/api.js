// Calls to the server. The token is the last folder of the page's own address.

import { remembered } from "./dom.js";

const TOKEN = location.pathname.split("/").at(-2);
/** An old question's pictures may have to be drawn first. */
const TIMEOUT_MS = 30_000;

/** Tells two people of one name apart. */
export const BROWSER = remembered.get("browser") ?? Math.random().toString(36).slice(2, 10);
remembered.set("browser", BROWSER);

/** @type {string | null} */
let firstInstance = null;

/** The server replied, and refused. Any other error means that it could not be reached. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} name
 * @param {string} rater
 * @param {object} [body] Makes the call a POST.
 * @returns {Promise<any>} The reply's JSON, or null if it has none.
 */
export async function call(name, rater, body) {
  const response = await fetch(`api/${name}?${new URLSearchParams({ rater, browser: BROWSER })}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${TOKEN}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!body && response.ok) await reloadIfRestarted(response);
  const reply = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Refusal(response.status, reply.error);
  return reply;
}

/**
 * A server that was started again may have other columns, so the page starts again with it.
 *
 * @param {Response} response
 */
async function reloadIfRestarted(response) {
  const instance = response.headers.get("Preflab-Instance");
  firstInstance ??= instance;
  if (instance !== firstInstance) await new Promise(() => location.reload());
}

/** @param {string} name */
export function mediaUrl(name) {
  return `media/${encodeURIComponent(name)}`;
}
