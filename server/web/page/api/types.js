// The shapes that the API answers with, as far as the page reads them. See openapi.json.

/**
 * @typedef {"identical" | "equivalent" | "edited" | "same_solution" | "similar" | "different"} Kind
 */
/** @typedef {"none" | "one" | "many" | "unknown"} Solutions */
/** @typedef {{row: number, column: number, digit: number}} Clue */

/**
 * @typedef {object} Puzzle
 * @property {number} id
 * @property {string} grid
 * @property {string} hash
 * @property {number} clues
 * @property {string} received_at
 * @property {?string} title
 * @property {?string} author
 * @property {?string} source
 * @property {?string} published
 * @property {?string} collection
 * @property {?number} position
 * @property {?number} line
 * @property {?Record<string, string>} details
 * @property {Solutions} [solutions]
 */

/**
 * @typedef {object} Explanation
 * @property {Kind} kind
 * @property {string[]} transform
 * @property {number} [shared]
 * @property {Clue[]} [removed]
 * @property {Clue[]} [added]
 * @property {number} [chance]
 * @property {number} [usual]
 * @property {boolean} [unusual]
 */

/** @typedef {Explanation & {puzzle: Puzzle}} Match */
/**
 * @typedef {{unsearched?: string[], ranking_cut_short?: boolean,
 *   search_cut_short?: boolean}} NearNotes
 */

/**
 * @typedef {NearNotes & {grid: string, total: number, matches: Match[], next_cursor: ?string,
 *   solutions?: Solutions}} Matches
 */

/**
 * @typedef {{name: string, puzzles: number, exact_only: number, not_deep: number,
 *   received_at: string}} Collection
 */
/** @typedef {{puzzles: number, classes: number, collections: number}} Stats */

/**
 * @typedef {{notices: string[], skipped: {line: number, cause: string}[],
 *   skipped_total: number}} ReadNotes
 */
/** @typedef {ReadNotes & {collection: string, stored: number, classes: number}} Imported */
/** @typedef {{position: number, line: number, title: ?string, grid: string}} FilePuzzle */

/**
 * @typedef {FilePuzzle & Explanation &
 *   {to: number, to_line: number, to_title: ?string, to_grid: string}} Related
 */

/**
 * @typedef {ReadNotes & NearNotes & {
 *   puzzles: number,
 *   classes: number,
 *   summary: Record<string, number>,
 *   solutions?: Record<Solutions, number>,
 *   findings: (FilePuzzle & {total: number, matches: Match[]})[],
 *   groups: {members: (FilePuzzle & {transform: string[]})[]}[],
 *   related: Related[],
 *   run: {input_sha256: string, searched_puzzles: number, options: {near: boolean, deep: boolean}},
 * }} Report
 */

export {};
