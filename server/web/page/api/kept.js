// What this tab keeps across a reload: the token, what was typed, and the last report. Browsers
// that keep no site data, or are full, refuse. Only convenience is then lost, so no failure is reported.

const DRAFT = "kopi.draft.";
const STORE = "reports";
/** A tab cannot clear up as it closes, so a later one does. */
const LONGEST_KEPT_MS = 24 * 60 * 60 * 1000;

/** @type {Map<string, unknown>} */
const drafts = new Map();

/** @param {string} name @returns {any} What saveDraft() was given, or null. */
export function draft(name) {
  try {
    return drafts.get(name) ?? JSON.parse(sessionStorage.getItem(DRAFT + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value Whatever JSON can hold. */
export function saveDraft(name, value) {
  drafts.set(name, value);
  try {
    sessionStorage.setItem(DRAFT + name, JSON.stringify(value));
  } catch {
    // It lasts until a reload.
  }
}

/** @param {(store: IDBObjectStore) => IDBRequest} work @returns {Promise<any>} Null on failure. */
function transact(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("kopi");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  })
    .then((/** @type {IDBDatabase} */ database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(STORE, "readwrite");
        const store = transaction.objectStore(STORE);
        store.delete(IDBKeyRange.upperBound(Date.now() - LONGEST_KEPT_MS));
        const request = work(store);
        transaction.oncomplete = () => resolve(request.result ?? null);
        transaction.onabort = reject;
      }).finally(() => database.close()),
    )
    .catch(() => null);
}

/** A report's key is its time, which only this tab knows. */
const reportKey = () => draft("report") ?? 0;

/**
 * Puts copies in place of all files in it. In Firefox, those that come from the database can no
 * longer be read once their record is gone.
 * @param {Record<string, any>} holder
 */
async function copyFiles(holder) {
  for (const [key, value] of Object.entries(holder)) {
    if (value instanceof File)
      holder[key] = new File([await new Response(value.stream()).blob()], value.name);
    else if (value instanceof Object) await copyFiles(value);
  }
  return holder;
}

/** @returns {Promise<any>} What keepReport() was given, or null. */
export async function keptReport() {
  const report = await transact((store) => store.get(reportKey()));
  return report && copyFiles(report).catch(() => null);
}

/** @param {?object} report It may hold files. Null forgets the last one. */
export function keepReport(report) {
  const [old, key] = [reportKey(), Date.now() + Math.random()];
  saveDraft("report", key);
  const forgotten = transact((store) => store.delete(old));
  return report ? transact((store) => store.put(report, key)) : forgotten;
}

export async function forgetKept() {
  await keepReport(null);
  try {
    for (const key of Object.keys(sessionStorage)) {
      if (key.startsWith(DRAFT)) sessionStorage.removeItem(key);
    }
  } catch {
    // Then nothing was kept there.
  }
}
