-- One row: how many migrations this database has had.
CREATE TABLE kopi_schema (version bigint NOT NULL);
INSERT INTO kopi_schema VALUES (0);

-- Puzzles that appear and vanish together. A collection is the batches with its name.
CREATE TABLE batches (
  id bigserial PRIMARY KEY,
  collection text COLLATE "C",
  file bytea, -- SHA-256 of an imported file; null for puzzles that came one by one
  near_index smallint NOT NULL, -- 0 due, 1 built, 2 left out
  puzzles bigint NOT NULL,
  classes bigint NOT NULL,
  received_at timestamptz NOT NULL
);
-- A B-tree entry holds 2,704 bytes, fewer than a name may have, so indexes take a prefix.
CREATE INDEX batches_by_collection ON batches (left(collection, 128), (file IS NULL));

-- Batches that were deleted, and whose rows are still to be swept away.
CREATE TABLE removed_batches (id bigint PRIMARY KEY);

-- Grids hold two cells a byte: left(encode(grid, 'hex'), 81) shows one.
CREATE TABLE puzzles (
  id bigserial PRIMARY KEY,
  batch bigint NOT NULL,
  key bigint NOT NULL, -- the first eight bytes of hash
  received_at timestamptz NOT NULL,
  "position" bigint NOT NULL,
  line bigint NOT NULL,
  grid bytea NOT NULL,
  canonical bytea NOT NULL,
  hash bytea NOT NULL,
  published text COLLATE "C",
  title text COLLATE "C",
  author text COLLATE "C",
  source text COLLATE "C",
  details text COLLATE "C",
  request bytea
);
CREATE INDEX puzzles_by_key ON puzzles (key, batch);
CREATE INDEX puzzles_by_author ON puzzles (left(author, 128), id) WHERE author IS NOT NULL;
CREATE INDEX puzzles_by_request ON puzzles (request) WHERE request IS NOT NULL;

-- The ids of each batch, as ranges: far cheaper for an import than an index of its every puzzle.
CREATE TABLE id_runs (
  batch bigint NOT NULL,
  first_id bigint NOT NULL,
  last_id bigint NOT NULL,
  PRIMARY KEY (batch, last_id)
);

-- OFFSET 0, here and elsewhere, fixes the order of a join, whatever the statistics say.
CREATE VIEW visible_puzzles AS
SELECT p.*, b.collection
FROM puzzles p, LATERAL (SELECT collection FROM batches WHERE id = p.batch OFFSET 0) b;

-- The near index. It is not unique: an import writes entries of its own even where they exist, so
-- that nobody waits for it and no deletion can take away what it relies on.
CREATE TABLE edit_keys (
  key bigint NOT NULL,
  class_key bigint NOT NULL
);
CREATE INDEX edit_keys_by_key ON edit_keys (key);

CREATE TABLE solution_keys (
  key bigint NOT NULL,
  class_key bigint NOT NULL,
  low_cells bigint NOT NULL,
  high_cells bigint NOT NULL
);
CREATE INDEX solution_keys_by_key ON solution_keys (key, class_key);

-- One row.
CREATE TABLE totals (
  puzzles bigint NOT NULL,
  classes bigint NOT NULL,
  generation bigint NOT NULL
);
INSERT INTO totals VALUES (0, 0, 0);

-- The single writes that were made while an import or a deletion was counting its classes.
CREATE TABLE overtaking_writes (
  generation bigint NOT NULL,
  batch bigint NOT NULL,
  key bigint NOT NULL,
  change bigint NOT NULL, -- 1 for a puzzle that came, -1 for one that went
  canonical bytea NOT NULL
);
