-- Each batch says which indexes hold all its classes, and which are to be added at the next start.
-- Both are sums of bits: 1 edits, 2 solutions.
ALTER TABLE batches
  ADD COLUMN indexes bigint NOT NULL DEFAULT 0,
  ADD COLUMN due_indexes bigint NOT NULL DEFAULT 0;
UPDATE batches SET indexes = 3 * (near_index = 1)::int, due_indexes = 3 * (near_index = 0)::int;
ALTER TABLE batches DROP COLUMN near_index;

DROP FUNCTION add_puzzle, remove_puzzle, add_near_entries, release_near_entries;

-- These functions serve every index. `entries` has the rows for each table, and the
-- number of bits by which its class keys are shortened:
-- {"edit_keys": {"shift": 0, "rows": ["(1,2)", "(3,2)"]}}.
CREATE FUNCTION run_for_each_index(statement text, entries jsonb)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  one record;
BEGIN
  FOR one IN SELECT * FROM jsonb_each(entries) LOOP
    EXECUTE format(statement, one.key)
    USING ARRAY(SELECT jsonb_array_elements_text(one.value -> 'rows')), (one.value -> 'shift')::int;
  END LOOP;
END $$;

CREATE FUNCTION add_entries(entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM run_for_each_index('
    INSERT INTO %1$I SELECT DISTINCT * FROM unnest($1::%1$I[]) n
    WHERE NOT EXISTS (
      SELECT FROM %1$I t WHERE key = n.key AND class_key = n.class_key AND t = n OFFSET 0)',
    entries);
END $$;

-- Of each entry, leaves one row if its class still has a puzzle, and none otherwise.
CREATE FUNCTION release_entries(entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM take_write_lock();
  PERFORM run_for_each_index('
    WITH n AS MATERIALIZED (SELECT key, class_key, u AS whole FROM unnest($1::%1$I[]) u),
    alive AS MATERIALIZED (
      SELECT class_key FROM (SELECT DISTINCT class_key FROM n) c
      WHERE EXISTS (
        SELECT FROM visible_puzzles
        WHERE key BETWEEN class_key << $2 AND (class_key << $2) + ((1::bigint << $2) - 1) OFFSET 0))
    DELETE FROM %1$I e USING n, LATERAL (
      SELECT ctid, key FROM %1$I t WHERE key = n.key AND class_key = n.class_key AND t = n.whole
      OFFSET (n.class_key IN (SELECT class_key FROM alive))::int) spare
    WHERE e.ctid = spare.ctid AND e.key = spare.key',
    entries);
END $$;

-- Sets the puzzle's id and batch. No row if its request is stored already.
CREATE FUNCTION add_puzzle(puzzle puzzles, name text, entries jsonb, all_indexes bigint)
RETURNS SETOF puzzles LANGUAGE plpgsql AS $$
BEGIN
  PERFORM take_write_lock();
  IF EXISTS (SELECT FROM visible_puzzles WHERE request = puzzle.request) THEN
    RETURN;
  END IF;
  IF name IS NULL THEN
    SELECT id INTO puzzle.batch FROM batches WHERE left(collection, 128) IS NULL AND file IS NULL;
  ELSE
    SELECT id INTO puzzle.batch FROM batches
    WHERE left(collection, 128) = left(name, 128) AND (file IS NULL) = true AND collection = name;
  END IF;
  IF NOT FOUND THEN
    INSERT INTO batches (collection, puzzles, classes, received_at, indexes)
    VALUES (name, 0, 0, puzzle.received_at, all_indexes) RETURNING id INTO puzzle.batch;
  END IF;
  puzzle.id := nextval('puzzles_id_seq');
  PERFORM count_puzzle(puzzle, 1);
  INSERT INTO puzzles VALUES (puzzle.*);
  INSERT INTO id_runs VALUES (puzzle.batch, puzzle.id, puzzle.id);
  PERFORM add_entries(entries);
  RETURN NEXT puzzle;
END $$;

CREATE FUNCTION remove_puzzle(puzzle_id bigint, entries jsonb)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  puzzle puzzles;
BEGIN
  PERFORM take_write_lock();
  IF NOT EXISTS (SELECT FROM visible_puzzles WHERE id = puzzle_id) THEN
    RETURN false;
  END IF;
  DELETE FROM puzzles WHERE id = puzzle_id RETURNING * INTO puzzle;
  PERFORM count_puzzle(puzzle, -1);
  DELETE FROM id_runs WHERE batch = puzzle.batch AND last_id = puzzle.id AND first_id = puzzle.id;
  DELETE FROM batches WHERE id = puzzle.batch AND puzzles = 0;
  IF FOUND THEN
    DELETE FROM id_runs WHERE batch = puzzle.batch;
  END IF;
  PERFORM release_entries(entries);
  RETURN true;
END $$;
