// Sends one request. It uses XMLHttpRequest, since fetch cannot report an upload's progress.
import { currentToken, replaceToken } from "./token.js";

/**
 * @typedef {{phase: "sending" | "waiting" | "receiving", bytes: number, total: number}} Progress
 */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */
/** @typedef {{query?: Query, body?: Blob | FormData, watch?: Watch}} Options */
/** @typedef {Partial<import("./types.js").Place> & {detail: string, column?: number, field?: string}} Problem */
/** @typedef {{status: number, body: Blob}} Answer */

export const NO_ANSWER = 0;

export class ApiError extends Error {
  /** @param {number} status @param {Problem} problem */
  constructor(status, problem) {
    super(problem.detail);
    this.status = status;
    this.problem = problem;
  }
}

/** Leaves out what is empty or false. @param {Query} query */
export function queryString(query) {
  const pairs = Object.entries(query)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

/** @param {XMLHttpRequest} xhr @param {(progress: Progress) => void} report */
function followProgress(xhr, report) {
  xhr.upload.onprogress = ({ loaded, total }) =>
    report({ phase: loaded < total ? "sending" : "waiting", bytes: loaded, total });
  xhr.onprogress = ({ loaded, total }) => report({ phase: "receiving", bytes: loaded, total });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @param {?string} token
 * @returns {Promise<Answer>}
 */
function exchange(method, path, { query = {}, body, watch = {} }, token) {
  return new Promise((resolve, reject) => {
    watch.signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open(method, path + queryString(query));
    xhr.responseType = "blob";
    if (token !== null) xhr.setRequestHeader("Authorization", `Bearer ${token}`);
    if (watch.onProgress) followProgress(xhr, watch.onProgress);
    watch.signal?.addEventListener("abort", () => xhr.abort());
    xhr.onload = () => resolve({ status: xhr.status, body: xhr.response ?? new Blob() });
    xhr.onerror = () => resolve({ status: NO_ANSWER, body: new Blob() });
    xhr.onabort = () => reject(watch.signal?.reason ?? new DOMException("", "AbortError"));
    xhr.send(body);
  });
}

/** @param {Answer} answer @param {boolean} upload @returns {Promise<Problem>} */
async function problemOf({ status, body }, upload) {
  if (status === NO_ANSWER) {
    const causes = upload
      ? "It may have stopped, or the file may be over its size limit or have changed on disk."
      : "Check that it is still running.";
    return { detail: `The server gave no complete answer. ${causes}` };
  }
  // A proxy in between may answer with a page of its own.
  if (body.type.includes("problem+json")) return JSON.parse(await body.text());
  return { detail: `The server answered with status ${status}.` };
}

/** @param {number} status @param {?string} token @returns {?import("./token.js").Reason} */
function tokenFault(status, token) {
  if (status === 401) return token === null ? "missing" : "wrong";
  return status === 403 && token !== null ? "read_only" : null;
}

/**
 * Asks for a token when the server wants one, and throws ApiError for any other refusal. `path` is
 * relative, so that the page works below a proxy's path.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<Answer>}
 */
export async function send(method, path, options = {}) {
  const upload = options.body instanceof File || options.body instanceof FormData;
  for (;;) {
    const token = currentToken();
    let answer = await exchange(method, path, options, token);
    if (answer.status >= 200 && answer.status < 300) return answer;
    if (answer.status === NO_ANSWER && upload) {
      // A refusal in mid-upload reaches the browser as a broken connection. Without the file, which
      // can store nothing, the same request shows whether the token was the cause.
      const probe = await exchange(method, path, { ...options, body: undefined }, token);
      if (tokenFault(probe.status, token) || probe.status === 503) answer = probe;
    }
    const fault = tokenFault(answer.status, token);
    if (!fault || !(await replaceToken(token, fault))) {
      throw new ApiError(answer.status, await problemOf(answer, upload));
    }
  }
}
