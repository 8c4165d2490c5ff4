-- What is already stored counts as screened.
ALTER TABLE imports ADD COLUMN to_screen bigint NOT NULL DEFAULT 0;
ALTER TABLE imports ADD COLUMN reviews bigint NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN detail text COLLATE "C";

-- A pair of records for an editor to decide: a puzzle, and its match in an earlier collection.
CREATE TABLE reviews (
  id bigint PRIMARY KEY,
  puzzle bigint NOT NULL,
  earlier bigint NOT NULL,
  batch bigint NOT NULL, -- the puzzle's
  arrival bigint NOT NULL, -- the event that brought the puzzle
  kind text COLLATE "C" NOT NULL,
  expected bigint NOT NULL, -- the bits of a double
  reused_solution bigint NOT NULL,
  opened_at bigint NOT NULL, -- Unix milliseconds
  state bigint NOT NULL, -- 0 open; 1 decided; 2 a record has gone; 3 likewise, and screened again
  verdict text COLLATE "C",
  note text COLLATE "C",
  decided_by text COLLATE "C",
  decided_at bigint NOT NULL
);
CREATE UNIQUE INDEX reviews_by_puzzle ON reviews (puzzle, earlier);
CREATE INDEX reviews_by_earlier ON reviews (earlier);
CREATE INDEX reviews_by_state ON reviews (state, id);

-- One row: the counters of the reviews, and how far they have followed the journal.
CREATE TABLE desk (
  last_review bigint NOT NULL,
  open_reviews bigint NOT NULL,
  screened bigint NOT NULL, -- the event up to which single puzzles have been screened
  tidied bigint NOT NULL, -- the event up to which removals have been applied
  announced bigint NOT NULL -- the last review that the webhook took; -1 before there was one
);
INSERT INTO desk SELECT 0, 0, coalesce(max(seq), 0), coalesce(max(seq), 0), -1 FROM events;

-- A revoked token keeps its row, without the hash, so that the server goes on asking for one.
CREATE TABLE tokens (
  name text COLLATE "C" PRIMARY KEY,
  role text COLLATE "C" NOT NULL,
  hash bytea, -- SHA-256 of the secret
  created_at bigint NOT NULL, -- Unix milliseconds
  created_by text COLLATE "C"
);

CREATE INDEX imports_to_screen ON imports (id) WHERE to_screen > 0;
CREATE INDEX import_events ON events (seq) WHERE kind = 'import';

DROP FUNCTION append_event;
CREATE FUNCTION append_event(kind text, actor text, collection text, puzzle bigint, batch bigint,
                             former_name text, at timestamptz, detail text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM take_write_lock();
  INSERT INTO events VALUES (last_event() + 1, coalesce(at, clock_timestamp()), actor, kind,
                             collection, puzzle, batch, former_name, detail);
END $$;
