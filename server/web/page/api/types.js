// The shapes that the API answers with, as far as the page reads them. See openapi.json.

/**
 * @typedef {"identical" | "equivalent" | "edited" | "same_solution" | "similar" | "different"} Kind
 */
/** @typedef {"none" | "one" | "many" | "unknown"} Solutions */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {Cell & {digit: number}} Clue */
/** @typedef {{file: ?string, page: ?number, sheet: ?string, line: ?number}} Place */
/** @typedef {Place & {doubtful: ?Cell[]}} Origin */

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
 * @property {?string} file
 * @property {?number} page
 * @property {?string} sheet
 * @property {?number} line
 * @property {?Cell[]} doubtful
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
 * @typedef {{notices: string[], skipped: (Place & {cause: string})[], skipped_total: number,
 *   doubtful_grids: number, pages_without_grid: {file: ?string, page: number}[]}} ReadNotes
 */
/** @typedef {ReadNotes & {collection: string, stored: number, classes: number}} Imported */
/** @typedef {Origin & {position: number, title: ?string, grid: string}} FilePuzzle */
/** @typedef {FilePuzzle & {crop?: string}} ReadPuzzle */

/**
 * @typedef {FilePuzzle & Explanation & {to: number, to_title: ?string, to_grid: string,
 *   to_file: ?string, to_page: ?number, to_sheet: ?string, to_line: ?number,
 *   to_doubtful: ?Cell[]}} Related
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
 *   doubtful_puzzles: ReadPuzzle[],
 *   against_notices?: (Place & {message: string})[],
 *   run: {input_sha256: string, searched_puzzles: number,
 *     options: {against_files: boolean, near: boolean, deep: boolean}},
 * }} Report
 */

export {};
