-- The current SQLite schema, for reading. migrations/sqlite builds it; a test keeps this true.

-- Puzzles that appear and vanish together. A collection is the visible batches with its name.
CREATE TABLE batches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  collection TEXT,
  file BLOB, -- SHA-256 of an imported file; null for puzzles that came one by one
  state INTEGER NOT NULL, -- 0 hidden, with no keys; 1 hidden; 2 visible
  puzzles INTEGER NOT NULL,
  classes INTEGER NOT NULL,
  received_at INTEGER NOT NULL,
  indexes INTEGER NOT NULL DEFAULT 0, -- those complete for it: 1 edits + 2 solutions + 4 parts
  due_indexes INTEGER NOT NULL DEFAULT 0, -- those to be added at the next start
  options TEXT, -- JSON: those of an import; null if release 1.0 made it
  added INTEGER NOT NULL DEFAULT 0 -- how many puzzles the import stored
) STRICT;
CREATE INDEX batches_by_collection ON batches (collection, file);
CREATE INDEX batches_by_indexes ON batches (indexes);
CREATE INDEX hidden_batches ON batches (state) WHERE state != 2;

-- Grids hold two cells a byte: substr(hex(grid), 1, 81) shows one. Times are Unix milliseconds.
CREATE TABLE puzzles (
  id INTEGER PRIMARY KEY,
  batch INTEGER NOT NULL,
  grid BLOB NOT NULL,
  canonical BLOB NOT NULL,
  hash BLOB NOT NULL,
  received_at INTEGER NOT NULL,
  position INTEGER NOT NULL,
  line INTEGER NOT NULL,
  published TEXT, -- a day, a month or a year
  title TEXT,
  author TEXT,
  source TEXT,
  details TEXT,
  request BLOB,
  origin TEXT, -- JSON: the file, page and sheet in its input, and the doubtful and corrected cells
  first_received_at TEXT, -- a time of receipt that a file stated
  history TEXT -- JSON: [[at, field, from, to, import], ...], without `import` for an edit
) STRICT;
CREATE INDEX puzzles_by_batch ON puzzles (batch);
CREATE INDEX puzzles_by_author ON puzzles (author) WHERE author IS NOT NULL;
CREATE INDEX puzzles_by_batch_and_author ON puzzles (batch, author) WHERE author IS NOT NULL;
CREATE INDEX puzzles_by_request ON puzzles (request) WHERE request IS NOT NULL;

-- The index by hash. It is a table so that an import can fill it in key order.
CREATE TABLE puzzle_keys (
  key INTEGER NOT NULL,
  id INTEGER NOT NULL,
  PRIMARY KEY (key, id)
) STRICT, WITHOUT ROWID;

-- One row.
CREATE TABLE totals (
  puzzles INTEGER NOT NULL,
  classes INTEGER NOT NULL,
  keyed_classes INTEGER NOT NULL, -- in puzzle_keys, hidden ones too
  next_id INTEGER NOT NULL
) STRICT;

-- Each import that changed anything and has not been taken back. Its id is that of its batch, which
-- may be gone or never have had a puzzle, and the first columns can make that batch again.
CREATE TABLE imports (
  id INTEGER PRIMARY KEY,
  collection TEXT NOT NULL,
  file BLOB NOT NULL,
  options TEXT,
  received_at INTEGER NOT NULL, -- Unix milliseconds
  indexes INTEGER NOT NULL,
  classes INTEGER NOT NULL,
  added INTEGER NOT NULL,
  name TEXT, -- of the file
  updated INTEGER NOT NULL,
  removed INTEGER NOT NULL
) STRICT;
CREATE INDEX imports_by_collection ON imports (collection);

-- The records that an import removed, for taking it back. A row is a JSON array of some of them.
CREATE TABLE displaced (
  import_id INTEGER NOT NULL,
  page INTEGER NOT NULL,
  records TEXT NOT NULL,
  PRIMARY KEY (import_id, page)
) STRICT;

-- The journal: one row for each committed change, written in the transaction of that change.
CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  actor TEXT,
  kind TEXT NOT NULL,
  collection TEXT,
  puzzle INTEGER, -- if only this one changed
  batch INTEGER,
  former_name TEXT -- of a collection that was renamed
) STRICT;

-- For each class: its own key and those of its one-clue-less grids; its solution's key and where the
-- clues lie on it; its own key and those of its parts. A row is a block of such entries, packed as
-- server/store/sqlite/entry_block.h describes.
CREATE TABLE edit_keys (place INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;
CREATE TABLE solution_keys (place INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;
CREATE TABLE part_keys (place INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;

-- The words of each title, author and source, by the puzzle's id. kopi folds and splits them.
CREATE VIRTUAL TABLE puzzle_words USING fts5 (words, tokenize = ascii, detail = none, columnsize = 0);

-- It has a row while that index may still hold the words of a deleted puzzle.
CREATE TABLE deleted_words (id INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER delete_words AFTER DELETE ON puzzles
WHEN coalesce(old.title, old.author, old.source, old.history) IS NOT NULL BEGIN
  DELETE FROM puzzle_words WHERE rowid = old.id;
  INSERT OR IGNORE INTO deleted_words VALUES (1);
END;

-- A collection's Merkle tree, which only grows.
CREATE TABLE seal_trees (
  id INTEGER PRIMARY KEY,
  collection TEXT, -- null once it has been deleted
  request BLOB, -- the last one that was written for a person to take to an authority
  request_size INTEGER NOT NULL -- its number of leaves; 0 if no reply is awaited
) STRICT;
CREATE INDEX seal_trees_by_collection ON seal_trees (collection);

-- One for each state of a record that was sealed. It holds no text, and outlives the record.
CREATE TABLE seal_leaves (
  tree INTEGER NOT NULL,
  place INTEGER NOT NULL,
  puzzle INTEGER NOT NULL,
  changes INTEGER NOT NULL, -- how long the record's history was
  changed_at INTEGER NOT NULL, -- the time of the last of those, or 0
  salt BLOB NOT NULL,
  hash BLOB NOT NULL,
  PRIMARY KEY (tree, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX seal_leaves_by_puzzle ON seal_leaves (puzzle);

-- The root of each 256 leaves, so that a receipt need not read them all.
CREATE TABLE seal_blocks (
  tree INTEGER NOT NULL,
  place INTEGER NOT NULL,
  hash BLOB NOT NULL,
  PRIMARY KEY (tree, place)
) STRICT, WITHOUT ROWID;

-- The time stamp of the first `size` leaves of a tree. The time, authority and root repeat the token.
CREATE TABLE seals (
  id INTEGER PRIMARY KEY,
  tree INTEGER NOT NULL,
  size INTEGER NOT NULL,
  at INTEGER NOT NULL, -- Unix milliseconds
  authority TEXT NOT NULL,
  root BLOB NOT NULL,
  token BLOB NOT NULL
) STRICT;
CREATE INDEX seals_by_age ON seals (tree, at, id, size);

-- Taking back an import explains why a sealed record's history has become shorter.
CREATE INDEX take_backs ON events (seq) WHERE kind = 'take_back';
