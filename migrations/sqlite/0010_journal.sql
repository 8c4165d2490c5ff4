-- One row for each committed change, written in the transaction of that change. Its sequence takes
-- the place of the generation.
CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  actor TEXT,
  kind TEXT NOT NULL,
  collection TEXT,
  puzzle INTEGER,
  batch INTEGER,
  former_name TEXT
) STRICT;

DROP TABLE recent_writes;
ALTER TABLE totals DROP COLUMN generation;
