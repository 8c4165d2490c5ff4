-- What is already stored counts as screened.
ALTER TABLE imports ADD COLUMN to_screen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE imports ADD COLUMN reviews INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN detail TEXT;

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
INSERT INTO desk SELECT 0, 0, coalesce(max(seq), 0), coalesce(max(seq), 0), -1 FROM events;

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
