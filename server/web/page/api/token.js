// The access token, which is kept for this tab only.

/** @typedef {"missing" | "wrong" | "read_only"} Reason */

const KEY = "kopi.token";

/** Browsers that are set to keep no site data throw here. The token then lasts until a reload. */
function storage() {
  try {
    return window.sessionStorage;
  } catch {
    return null;
  }
}

let token = storage()?.getItem(KEY) ?? null;
/** @type {(reason: Reason) => Promise<?string>} */
let prompt = () => Promise.resolve(null);
/** @type {?Promise<boolean>} */
let asking = null;

export const currentToken = () => token;
export const hasToken = () => token !== null;

export function forgetToken() {
  token = null;
  storage()?.removeItem(KEY);
}

/** @param {typeof prompt} ask Gives null if the user declines. */
export function useTokenPrompt(ask) {
  prompt = ask;
}

/**
 * Gets another token in place of `refused`. Requests that are refused together share one prompt.
 * @param {?string} refused
 * @param {Reason} reason
 * @returns {Promise<boolean>} Whether there is one to try.
 */
export async function replaceToken(refused, reason) {
  if (token !== refused) return true;
  asking ??= prompt(reason).then((entered) => {
    asking = null;
    if (entered === null) return false;
    token = entered;
    storage()?.setItem(KEY, entered);
    return true;
  });
  return asking;
}
