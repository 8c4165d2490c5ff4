// The access token, which is kept for this tab only, and what it may do.
import { draft, saveDraft } from "./kept.js";

/** @typedef {"missing" | "wrong" | "read_only" | "unanswered"} Reason */
/** @typedef {"writes" | "reads"} Access */
/**
 * @typedef {object} TokenHolder
 * @property {(reason: Reason) => Promise<?string>} ask Gives null if the user declines.
 * @property {(access: Access) => void} show Told whenever the server has accepted a token.
 */

/** @type {TokenHolder} */
let holder = { ask: () => Promise.resolve(null), show() {} };
/** @type {?Promise<boolean>} */
let asking = null;

/** @returns {?string} */
export const currentToken = () => draft("token");

/** @param {string} candidate @returns {Promise<Access | "wrong" | "unanswered">} */
async function accessOf(candidate) {
  try {
    const answer = await fetch("v1/access", { headers: { Authorization: `Bearer ${candidate}` } });
    if (!answer.ok) return answer.status === 401 ? "wrong" : "unanswered";
    return (await answer.json()).writes ? "writes" : "reads";
  } catch {
    return "unanswered";
  }
}

/** @param {TokenHolder} user */
export async function useTokenHolder(user) {
  holder = user;
  const token = currentToken();
  const access = token === null ? null : await accessOf(token);
  if (access === "writes" || access === "reads") holder.show(access);
}

/** The token in use stays until the server has accepted another. @param {Reason} reason */
async function askUntilAccepted(reason) {
  const mustWrite = reason === "read_only";
  for (let entered; (entered = await holder.ask(reason)) !== null;) {
    const access = await accessOf(entered);
    if (access === "writes" || (access === "reads" && !mustWrite)) {
      saveDraft("token", entered);
      holder.show(access);
      return true;
    }
    reason = access === "reads" ? "read_only" : access;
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
