-- One row for each committed change, written in the transaction of that change. Its sequence takes
-- the place of the generation.
CREATE TABLE events (
  seq bigint PRIMARY KEY,
  at timestamptz NOT NULL,
  actor text COLLATE "C",
  kind text COLLATE "C" NOT NULL,
  collection text COLLATE "C",
  puzzle bigint,
  batch bigint,
  former_name text COLLATE "C"
);

CREATE FUNCTION last_event() RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN coalesce((SELECT seq FROM events ORDER BY seq DESC LIMIT 1), 0);
END $$;

-- The one way into the journal. The write lock lasts until the commit, so the sequence has no gaps,
-- and is that of the commits.
CREATE FUNCTION append_event(kind text, actor text, collection text, puzzle bigint, batch bigint,
                             former_name text, at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM take_write_lock();
  INSERT INTO events VALUES (last_event() + 1, coalesce(at, clock_timestamp()), actor, kind,
                             collection, puzzle, batch, former_name);
END $$;

DROP FUNCTION add_puzzle, remove_puzzle, count_puzzle, note_write;
DROP TABLE recent_writes;
ALTER TABLE totals DROP COLUMN generation;
DELETE FROM overtaking_writes;
ALTER TABLE overtaking_writes RENAME COLUMN generation TO seq;

-- Call it while the puzzle's row is absent: before it comes, or after it has gone.
CREATE FUNCTION count_puzzle(puzzle puzzles, change bigint, actor text)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  has_copy boolean := EXISTS (
    SELECT FROM visible_puzzles WHERE key = puzzle.key AND canonical = puzzle.canonical);
BEGIN
  UPDATE batches SET puzzles = puzzles + change WHERE id = puzzle.batch;
  UPDATE totals SET puzzles = puzzles + change,
    classes = classes + CASE WHEN has_copy THEN 0 ELSE change END;
  PERFORM append_event(CASE WHEN change > 0 THEN 'add' ELSE 'delete' END, actor,
    (SELECT collection FROM batches WHERE id = puzzle.batch), puzzle.id, NULL, NULL, NULL);
  -- The counting lock cannot be shared while bulk work has it.
  IF NOT pg_try_advisory_xact_lock_shared(1802465385, 3) THEN
    INSERT INTO overtaking_writes
    VALUES (last_event(), puzzle.batch, puzzle.key, change, puzzle.canonical);
  END IF;
END $$;

-- No row if a visible puzzle has the same request.
CREATE FUNCTION add_puzzle(puzzle puzzles, name text, entries jsonb, all_indexes bigint, actor text)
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
  PERFORM count_puzzle(puzzle, 1, actor);
  INSERT INTO puzzles VALUES (puzzle.*);
  INSERT INTO id_runs VALUES (puzzle.batch, puzzle.id, puzzle.id);
  PERFORM add_entries(entries);
  RETURN NEXT puzzle;
END $$;

CREATE FUNCTION remove_puzzle(puzzle_id bigint, entries jsonb, actor text)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  puzzle puzzles;
BEGIN
  PERFORM take_write_lock();
  IF NOT EXISTS (SELECT FROM visible_puzzles WHERE id = puzzle_id) THEN
    RETURN false;
  END IF;
  DELETE FROM puzzles WHERE id = puzzle_id RETURNING * INTO puzzle;
  PERFORM count_puzzle(puzzle, -1, actor);
  DELETE FROM id_runs WHERE batch = puzzle.batch AND last_id = puzzle.id AND first_id = puzzle.id;
  DELETE FROM batches WHERE id = puzzle.batch AND puzzles = 0;
  IF FOUND THEN
    DELETE FROM id_runs WHERE batch = puzzle.batch;
  END IF;
  PERFORM release_entries(entries);
  RETURN true;
END $$;
