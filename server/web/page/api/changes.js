// Tells the views that what is stored may have changed, so that none goes on showing the old state.

const changes = new EventTarget();

/** @param {() => unknown} listener Called after each write from this tab, for as long as it is open. */
export const onChange = (listener) => changes.addEventListener("change", () => listener());

export const announceChange = () => changes.dispatchEvent(new Event("change"));
