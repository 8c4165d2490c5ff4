// Seeded disguises and edits.

/** Park and Miller's generator. @param {number} state */
export const seeded = (state) => (/** @type {number} */ below) =>
  (state = (state * 48271) % 2147483647) % below;

/** @typedef {ReturnType<typeof seeded>} Random */

/** @param {number} count @param {Random} random */
export function shuffled(count, random) {
  /** @type {number[]} */
  const order = [];
  for (let i = 0; i < count; i++) order.splice(random(i + 1), 0, i);
  return order;
}

/** @param {string} grid @param {Random} random */
export function disguised(grid, random) {
  const lines = () => shuffled(3, random).flatMap((b) => shuffled(3, random).map((i) => 3 * b + i));
  const [rows, columns, digits, turned] = [lines(), lines(), shuffled(9, random), random(2)];
  return rows
    .flatMap((row) => columns.map((column) => grid[turned ? column * 9 + row : row * 9 + column]))
    .map((digit) => (digit === "." ? digit : String(digits[Number(digit) - 1] + 1)));
}

/** Drops, adds, changes or moves a clue. @param {string[]} cells @param {number} way @param {Random} random */
export function edited(cells, way, random) {
  const order = shuffled(81, random);
  const [clue, blank] = [false, true].map(
    (is) => order.find((i) => (cells[i] === ".") === is) ?? 0,
  );
  const digit = cells[clue];
  if (way !== 1) cells[clue] = way === 2 ? String((Number(digit) % 9) + 1) : ".";
  if (way % 2 === 1) cells[blank] = digit;
  return cells.join("");
}
