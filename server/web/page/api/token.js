// The access token, which is kept for this tab only, and what it may do.
import { draft, saveDraft } from "./kept.js";

/** @import { Visitor } from "./types.js" */
/** @typedef {"missing" | "wrong" | "too_weak" | "unanswered"} Reason */
/**
 * @typedef {object} TokenHolder
 * @property {(reason: Reason) => Promise<?string>} ask Gives null if the user declines.
 * @property {(visitor: Visitor) => unknown} show Told whenever the server has accepted a token.
 */

/** Each may do all that those before it may. */
const ROLES = ["submitter", "reader", "editor", "admin"];

/** @type {TokenHolder} */
let holder = { ask: () => Promise.resolve(null), show() {} };
/** Null until a token is accepted. @type {?Visitor} */
export let visitor = null;
/** @type {?Promise<boolean>} */
let asking = null;

/** @returns {?string} */
export const currentToken = () => draft("token");

/** @param {string} candidate @returns {Promise<Visitor | "wrong" | "unanswered">} */
async function ownerOf(candidate) {
  try {
    const answer = await fetch("v1/me", { headers: { Authorization: `Bearer ${candidate}` } });
    if (!answer.ok) return answer.status === 401 ? "wrong" : "unanswered";
    return await answer.json();
  } catch {
    return "unanswered";
  }
}

/** @param {string} token @param {Visitor} owner */
export async function adoptToken(token, owner) {
  saveDraft("token", token);
  await holder.show((visitor = owner));
}

/** @param {TokenHolder} user */
export async function useTokenHolder(user) {
  holder = user;
  const token = currentToken();
  if (token === null) return;
  const owner = await ownerOf(token);
  if (typeof owner !== "string") await adoptToken(token, owner);
}

/** The token in use stays until the server has accepted another. @param {Reason} reason */
async function askUntilAccepted(reason) {
  const toBeat = reason === "too_weak" ? ROLES.indexOf(visitor?.role ?? "") : -1;
  for (let entered; (entered = await holder.ask(reason)) !== null;) {
    const owner = await ownerOf(entered);
    if (typeof owner !== "string" && ROLES.indexOf(owner.role) > toBeat) {
      await adoptToken(entered, owner);
      return true;
    }
    reason = typeof owner === "string" ? owner : "too_weak";
  }
  return false;
}

/**
 * Gets another token in place of `refused`. Requests that are refused together share one prompt.
 * @param {?string} refused
 * @param {Reason} reason
 * @returns {Promise<boolean>} Whether there is one to try.
 */
export async function replaceToken(refused, reason) {
  if (currentToken() !== refused) return true;
  asking ??= askUntilAccepted(reason).finally(() => (asking = null));
  return asking;
}
