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

-- A classic grid holds two cells a byte: substr(hex(grid), 1, 81) shows one. Any other is its
-- notation, which is never 41 bytes long. Times are Unix milliseconds.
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
  history TEXT -- JSON: [[at, field, from, to, import, by], ...]; the last two may be null or absent
) STRICT;
CREATE INDEX puzzles_by_batch ON puzzles (batch);
CREATE INDEX puzzles_by_author ON puzzles (author) WHERE author IS NOT NULL;
CREATE INDEX puzzles_by_batch_and_author ON puzzles (batch, author) WHERE author IS NOT NULL;
CREATE INDEX puzzles_by_request ON puzzles (request) WHERE request IS NOT NULL;
CREATE INDEX puzzles_not_classic ON puzzles (id) WHERE length(grid) <> 41;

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
  removed INTEGER NOT NULL,
  to_screen INTEGER NOT NULL DEFAULT 0, -- its puzzles from this id on await screening; 0 for none
  reviews INTEGER NOT NULL DEFAULT 0 -- how many it has opened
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
  former_name TEXT, -- of a collection that was renamed
  detail TEXT -- the reviews or the token that changed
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
CREATE INDEX events_by_collection ON events (substr(collection, 1, 128), seq);

-- A pair of records for an editor to decide: a puzzle, and its match in an earlier collection.
CREATE TABLE reviews (
  id INTEGER PRIMARY KEY,
  puzzle INTEGER NOT NULL,
  earlier INTEGER NOT NULL,
  batch INTEGER NOT NULL, -- the puzzle's
  arrival INTEGER NOT NULL, -- the event that brought the puzzle
  kind TEXT NOT NULL,
  expected INTEGER NOT NULL, -- the bits of a double
  reused_solution INTEGER NOT NULL,
  opened_at INTEGER NOT NULL, -- Unix milliseconds
  state INTEGER NOT NULL, -- 0 open; 1 decided; 2 a record has gone; 3 likewise, and screened again
  verdict TEXT,
  note TEXT,
  decided_by TEXT,
  decided_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX reviews_by_puzzle ON reviews (puzzle, earlier);
CREATE INDEX reviews_by_earlier ON reviews (earlier);
CREATE INDEX reviews_by_state ON reviews (state, id);

-- One row: the counters of the reviews, and how far they have followed the journal.
CREATE TABLE desk (
  last_review INTEGER NOT NULL,
  open_reviews INTEGER NOT NULL,
  screened INTEGER NOT NULL, -- the event up to which single puzzles have been screened
  tidied INTEGER NOT NULL, -- the event up to which removals have been applied
  announced INTEGER NOT NULL -- the last review that the webhook took; -1 before there was one
) STRICT;

-- A revoked token keeps its row, without the hash, so that the server goes on asking for one.
CREATE TABLE tokens (
  name TEXT PRIMARY KEY,
  role TEXT NOT NULL,
  hash BLOB, -- SHA-256 of the secret
  created_at INTEGER NOT NULL, -- Unix milliseconds
  created_by TEXT
) STRICT;

CREATE INDEX imports_to_screen ON imports (id) WHERE to_screen > 0;
CREATE INDEX import_events ON events (seq) WHERE kind = 'import';

-- As much of PostgreSQL's view as the statements that both databases share need.
CREATE VIEW visible_puzzles AS
SELECT p.id, batch, collection FROM puzzles p CROSS JOIN batches b ON b.id = batch WHERE state = 2;
