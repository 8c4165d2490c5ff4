// The shapes that the API answers with, as far as the page reads them. See openapi.json.

/**
 * @typedef {"identical" | "equivalent" | "edited" | "same_solution" | "similar" | "different"} Kind
 */
/** @typedef {"none" | "one" | "many" | "unknown"} Solutions */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {Cell & {digit: number}} Clue */
/** @typedef {{file: ?string, page: ?number, sheet: ?string, line: ?number}} Place */
/** @typedef {Place & {doubtful: ?Cell[], corrected: Cell[]}} Origin */

/** @typedef {Record<"title" | "author" | "source" | "published", ?string>} Description */
/** @typedef {Origin & Description & {position: number, grid: string}} FilePuzzle */
/** @typedef {FilePuzzle & {details: ?Record<string, string>, crop?: string, entries?: Clue[]}} ReadPuzzle */
/**
 * A stored one.
 * @typedef {Omit<ReadPuzzle, "position"> & {id: number, hash: string, clues: number, received_at: string,
 *   collection: ?string, position: ?number, solutions?: Solutions, sealed_at: ?string}} Puzzle
 */

/** @typedef {?string | Record<string, string>} Value */
/** @typedef {{at: string, by?: ?string, field: string, from: Value, to: Value}} Change */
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
 * @property {boolean} [weak]
 * @property {boolean} [other_rules]
 */

/** @typedef {Explanation & {puzzle: Puzzle}} Match */
/**
 * @typedef {Explanation & Record<"summary" | "overlap" | "change", string> & {start: "a" | "b",
 *   only_at_start: number[], steps: {text: string,
 *   operation: ?string, grid: string, from_cells: number[], touched: number[]}[]}} Comparison
 */
/**
 * @typedef {{grid: string, total: number, matches: (Match & {summary: string, caveats: string[]})[],
 *   next_cursor: ?string, solutions?: Solutions, depth: Depth, headline: string, caveats: string[]}} Matches
 */

/** @typedef {"exact" | "near" | "deep" | "thorough"} Depth */
/** @typedef {{name: string, puzzles: number, index: Depth, received_at: string}} Collection */
/** @typedef {{time: string, authority: string, root: string, size: number}} Seal */
/** @typedef {{puzzles: number, classes: number, collections: number}} Stats */

/** @typedef {{code?: string, message: string, advice?: {option: string, value: ?string, effect: string}}} Diagnostic */
/** @typedef {Diagnostic & Place & {count: number}} Notice */
/** @typedef {Diagnostic & Partial<Place> & {column?: number, field?: string}} Problem */
/**
 * @typedef {{notices: Notice[], skipped: (Place & {cause: string})[], skipped_total: number,
 *   caveats: string[]}} ReadNotes
 */
/**
 * @typedef {ReadNotes & {collection: string, stored: number, classes: number, id: ?number,
 *   index: string, mode: string, updated: number, unchanged: number, removed: number,
 *   already_present: number, repeat: boolean, deleted_since: number, incomplete: Notice[],
 *   reviews: ?number,
 *   changes: (Omit<Change, "at"> & {id: number, undoes_correction?: boolean})[],
 *   removals: Puzzle[]}} Imported
 */
/**
 * @typedef {{id: number, received_at: string, file_sha256: string, stored: number, puzzles: number,
 *   file: ?string, updated: number, removed: number, options: ?Record<string, string>}} Import
 */
/** @typedef {{phase: string, puzzles: number, share: ?number}} Step */

/** @typedef {"breaks_rules" | "no_solution" | "many_solutions" | "wrong_solution"} Fault */
/**
 * @typedef {ReadNotes & {puzzles: number, classes: number, solution_classes: number,
 *   clusters: number, largest_cluster: number, near: boolean, deep: boolean,
 *   clues: Record<string, number>,
 *   families: {classes: number, puzzles: number, positions: number[]}[],
 *   faults: (FilePuzzle & {fault: Fault})[]}} Profile
 */

/** @typedef {{from: string, to: string, matched: number, strong: number, text: string}} Pair */
/**
 * @typedef {{collections: Collection[], pairs: Pair[], notices: Notice[], incomplete: Notice[],
 *   depth: Depth, text?: string}} Overlap
 */

/** The other puzzle's fields have `to_` before their names. @typedef {FilePuzzle & Explanation & {to: number}} Related */

/** @typedef {{topic: string, text: string}} Statement */
/** @typedef {{position: number, source_position: number, kind: Kind}} Point */
/**
 * @typedef {{strong: number, heading: string, statements: Statement[], points: Point[]}} Source
 */
/**
 * @typedef {{depth: Depth, near: boolean, deep: boolean, collection: string[], exclude: string[],
 *   against_files: boolean, alone: boolean, stored: boolean}} RunOptions
 */
/**
 * @typedef {ReadNotes & {
 *   strong: number,
 *   within: string,
 *   findings: (FilePuzzle & {total: number, matches: Match[]})[],
 *   groups: {weak: boolean, members: (FilePuzzle & {transform: string[]})[]}[],
 *   related: Related[],
 *   decided: DecidedPair[],
 *   doubtful_puzzles: ReadPuzzle[],
 *   against_notices?: Notice[],
 *   headline: string,
 *   file: {name: ?string, statements: Statement[]},
 *   sources: Source[],
 *   faults?: Profile["faults"],
 *   run: {checked_at: string, input_sha256: string, scope: string, command: string, left_out: object[],
 *     options: RunOptions} & Record<"inputs" | "against", {name: string, sha256: string}[]>,
 * }} Report
 */

/** @typedef {"copy" | "licensed" | "own" | "coincidence"} Verdict */
/** @typedef {{verdict: Verdict, note: ?string, by: ?string, at: string}} Decision */
/** @typedef {{id: number, sent_by: ?string, puzzle: Puzzle, match: Match, decision: ?Decision}} Review */

/** @typedef {FilePuzzle & {review: number, match: Match, decision: Decision}} DecidedPair */

/** @typedef {"admin" | "editor" | "reader" | "submitter"} Role */
/** @typedef {{name: ?string, role: Role}} Visitor */

/**
 * All that a submitter is told.
 * @typedef {Omit<ReadNotes, "caveats"> & {puzzles: number, stored: number, strong: number, complete: boolean,
 *   findings: (FilePuzzle & {kind: Kind})[]}} Submission
 */

/** One check in every format. @typedef {{json: Blob, csv: Blob, html: Blob}} ReportFiles */

export {};
