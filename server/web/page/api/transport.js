// Sends one request. It uses XMLHttpRequest, since fetch cannot report an upload's progress.
import { currentToken, replaceToken } from "./token.js";

/** @import { Problem, Step } from "./types.js" */
/**
 * @typedef {{phase: "sending" | "waiting" | "receiving", bytes: number, total: number} |
 *   {phase: "working", step: Step}} Progress
 */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */
/** @typedef {Record<string, string | string[] | number | boolean | null | undefined>} Query */
/** @typedef {{query?: Query, body?: Blob | FormData, watch?: Watch, version?: string}} Options */
/** @typedef {{status: number, body: Blob, version?: string}} Answer */

export const NO_ANSWER = 0;
export const FILE_CHANGED = -1;
export const STALE = 412;

const POLL_INTERVAL_MS = 700;

export class ApiError extends Error {
  /** @param {number} status @param {Problem} problem */
  constructor(status, problem) {
    super(problem.message);
    this.status = status;
    this.problem = problem;
  }
}

/** Leaves out what is empty or false, and repeats the name for a list. @param {Query} query */
export function queryString(query) {
  const pairs = Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

/**
 * Reports the transfer, and in between what the server says of its work.
 * @param {XMLHttpRequest} xhr
 * @param {?string} token
 * @param {(progress: Progress) => void} report
 */
async function followProgress(xhr, token, report) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const running = () => xhr.readyState !== xhr.DONE && xhr.readyState !== xhr.UNSENT;
  let working = false;
  xhr.setRequestHeader("X-Progress-Id", id);
  xhr.upload.onprogress = ({ loaded, total }) =>
    report({ phase: loaded < total ? "sending" : "waiting", bytes: loaded, total });
  xhr.onprogress = ({ loaded, total }) => {
    if (!working) report({ phase: "receiving", bytes: loaded, total });
  };
  for (;;) {
    await new Promise((resume) => setTimeout(resume, POLL_INTERVAL_MS));
    if (!running()) return;
    const { status, body } = await exchange("GET", `v1/progress/${id}`, {}, token);
    const step = status === 200 && body.type.includes("json") && JSON.parse(await body.text());
    working = Boolean(step?.phase);
    if (working && running()) report({ phase: "working", step });
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @param {?string} token
 * @returns {Promise<Answer>}
 */
function exchange(method, path, { query = {}, body, watch = {}, version }, token) {
  return new Promise((resolve, reject) => {
    watch.signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open(method, path + queryString(query));
    xhr.responseType = "blob";
    if (token !== null) xhr.setRequestHeader("Authorization", `Bearer ${token}`);
    if (version) xhr.setRequestHeader("If-Match", version);
    if (watch.onProgress) followProgress(xhr, token, watch.onProgress);
    watch.signal?.addEventListener("abort", () => xhr.abort());
    xhr.onload = () =>
      resolve({
        status: xhr.status,
        body: xhr.response ?? new Blob(),
        // A proxy that compresses marks the version as weak.
        version: xhr.getResponseHeader("ETag")?.replace(/^W\//, ""),
      });
    xhr.onerror = () => resolve({ status: NO_ANSWER, body: new Blob() });
    xhr.onabort = () => reject(watch.signal?.reason ?? new DOMException("", "AbortError"));
    xhr.send(body);
  });
}

/** @param {Answer} answer @param {boolean} upload @returns {Promise<Problem>} */
async function problemOf({ status, body }, upload) {
  if (status === NO_ANSWER) {
    const causes = upload
      ? "It may have stopped, or the file may be over its size limit."
      : "Check that it is still running.";
    return { message: `The server gave no complete answer. ${causes}` };
  }
  // A proxy in between may answer with a page of its own.
  if (body.type.includes("problem+json")) return JSON.parse(await body.text());
  return { message: `The server answered with status ${status}.` };
}

/**
 * Chromium refuses to read a file that has changed since it was chosen. Firefox would send it cut to
 * its old size, and only reading it all shows that.
 * @param {File} file
 */
async function isUnchanged(file) {
  let bytes = 0;
  try {
    const reader = file.stream().getReader();
    for (let piece; (piece = (await reader.read()).value);) bytes += piece.length;
  } catch {
    return false;
  }
  return bytes === file.size;
}

/** @param {Options["body"]} body */
async function requireUnchanged(body) {
  for (const file of body instanceof FormData ? body.values() : [body]) {
    if (!(file instanceof File) || (await isUnchanged(file))) continue;
    const message = `“${file.name}” has changed or moved since it was chosen. Choose it again.`;
    throw new ApiError(FILE_CHANGED, { message });
  }
}

/** @param {number} status @param {?string} token @returns {?import("./token.js").Reason} */
function tokenFault(status, token) {
  if (status === 401) return token === null ? "missing" : "wrong";
  return status === 403 && token !== null ? "too_weak" : null;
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
    await requireUnchanged(options.body);
    const token = currentToken();
    let answer = await exchange(method, path, options, token);
    if (answer.status >= 200 && answer.status < 300) return answer;
    if (answer.status === NO_ANSWER && upload) {
      await requireUnchanged(options.body);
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
