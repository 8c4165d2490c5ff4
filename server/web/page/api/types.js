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
 * @property {?string} first_received_at
 * @property {Solutions} [solutions]
 */

/** @typedef {?string | Record<string, string>} Value */
/** @typedef {{at: string, field: string, from: Value, to: Value}} Change */
/** @typedef {Puzzle & {caveats: string[]}} StoredRecord */
/** @typedef {{puzzle: StoredRecord, version?: string}} Versioned A record, and its version for an edit. */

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
 * @typedef {Explanation & {summary: string, overlap: string, only_in_a: number[], steps: {text: string,
 *   operation: ?string, grid: string, from_cells: number[], touched: number[]}[]}} Comparison
 */
/**
 * @typedef {{grid: string, total: number, matches: (Match & {summary: string, caveats: string[]})[],
 *   next_cursor: ?string, solutions?: Solutions, caveats: string[]}} Matches
 */

/**
 * @typedef {{name: string, puzzles: number, exact_only: number, not_deep: number,
 *   received_at: string}} Collection
 */
/** @typedef {{puzzles: number, classes: number, collections: number}} Stats */

/**
 * @typedef {{notices: string[], skipped: (Place & {cause: string})[], skipped_total: number,
 *   caveats: string[]}} ReadNotes
 */
/**
 * @typedef {ReadNotes & {collection: string, stored: number, classes: number, id: ?number,
 *   index: string, mode: string, updated: number, unchanged: number, removed: number,
 *   already_present: number, repeat: boolean, deleted_since: number}} Imported
 */
/**
 * @typedef {{id: number, received_at: string, file_sha256: string, stored: number, puzzles: number,
 *   options: ?Record<string, string>}} Import
 */
/** @typedef {{phase: string, puzzles: number, share: ?number}} Step */
/**
 * @typedef {Origin & {position: number, title: ?string, grid: string, author?: ?string,
 *   published?: ?string, stated_date?: string}} FilePuzzle
 */
/** @typedef {FilePuzzle & {crop?: string}} ReadPuzzle */

/** @typedef {"breaks_rules" | "no_solution" | "many_solutions" | "wrong_solution"} Fault */
/**
 * @typedef {ReadNotes & {puzzles: number, classes: number, solution_classes: number,
 *   clusters: number, largest_cluster: number, near: boolean, deep: boolean,
 *   clues: Record<string, number>,
 *   families: {classes: number, puzzles: number, positions: number[]}[],
 *   faults: (FilePuzzle & {fault: Fault})[]}} Profile
 */

/** @typedef {{from: string, to: string, matched: number, text: string}} Pair */
/** @typedef {{collections: Collection[], pairs: Pair[], notices: string[]}} Overlap */

/**
 * @typedef {FilePuzzle & Explanation & {to: number, to_title: ?string, to_grid: string,
 *   to_file: ?string, to_page: ?number, to_sheet: ?string, to_line: ?number,
 *   to_doubtful: ?Cell[]}} Related
 */

/**
 * @typedef {ReadNotes & {
 *   puzzles: number,
 *   classes: number,
 *   summary: Record<string, number>,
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
