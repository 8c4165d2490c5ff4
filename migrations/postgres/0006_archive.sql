-- For an import: its options as a JSON object, and how many puzzles it added. Release 1.0 kept
-- neither, so its options stay unknown and its count is the least that it can have been.
ALTER TABLE batches
  ADD COLUMN options text COLLATE "C",
  ADD COLUMN added bigint NOT NULL DEFAULT 0;
UPDATE batches SET added = greatest(classes, (
  SELECT sum(last_id - first_id + 1) FROM id_runs WHERE batch = batches.id))
WHERE file IS NOT NULL;

ALTER TABLE puzzles
  ADD COLUMN first_received_at text COLLATE "C", -- a time of receipt that a file stated
  ADD COLUMN history text COLLATE "C", -- the record's changes, as [[at, field, from, to], ...]
  -- Those of the title, author and source. kopi folds and splits them, and adds those of the
  -- puzzles that are already stored once the migrations have run.
  ADD COLUMN words text COLLATE "C";

DROP VIEW visible_puzzles;
CREATE VIEW visible_puzzles AS
SELECT p.*, b.collection
FROM puzzles p, LATERAL (SELECT collection FROM batches WHERE id = p.batch OFFSET 0) b;

-- Every search reads the whole list of pending entries, so that is kept short.
CREATE INDEX puzzles_by_words ON puzzles USING gin (array_to_tsvector(string_to_array(words, ' ')))
WITH (gin_pending_list_limit = 1024) WHERE words IS NOT NULL;

-- Visible or not, in no set order. Only a bitmap scan can use the index.
CREATE FUNCTION ids_with_words(query tsquery) RETURNS SETOF bigint LANGUAGE sql STABLE
SET enable_bitmapscan = on AS $$
  SELECT id FROM puzzles
  WHERE words IS NOT NULL AND array_to_tsvector(string_to_array(words, ' ')) @@ query
$$;

-- A puzzle that an import removes leaves its batch before it leaves that batch's runs of ids.
CREATE OR REPLACE FUNCTION puzzles_of(batch_id bigint, after_id bigint)
RETURNS SETOF puzzles LANGUAGE sql STABLE AS $$
  SELECT p.* FROM (
    SELECT first_id, last_id FROM id_runs WHERE batch = batch_id AND last_id > after_id
    ORDER BY last_id OFFSET 0) r,
  LATERAL (
    SELECT * FROM puzzles
    WHERE id > greatest(first_id - 1, after_id) AND id <= last_id AND batch + 0 = batch_id
    ORDER BY id OFFSET 0) p
$$;
