-- Each write is one call, so the write lock is never held while a message crosses the network.
-- The advisory locks are listed in server/store/postgres/locks.h.
CREATE FUNCTION take_write_lock() RETURNS void LANGUAGE sql
RETURN pg_advisory_xact_lock(1802465385, 2);

-- The first of so many new ids in a row. Whatever stores them commits later, and waits for the disk.
CREATE FUNCTION take_ids(wanted bigint) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
  PERFORM take_write_lock(), set_config('synchronous_commit', 'off', true);
  RETURN setval('puzzles_id_seq', nextval('puzzles_id_seq') + wanted - 1) - wanted + 1;
END $$;

-- Call it while the puzzle's row is absent: before it comes, or after it has gone.
CREATE FUNCTION count_puzzle(puzzle puzzles, change bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  has_copy boolean := EXISTS (
    SELECT FROM visible_puzzles WHERE key = puzzle.key AND canonical = puzzle.canonical);
BEGIN
  UPDATE batches SET puzzles = puzzles + change WHERE id = puzzle.batch;
  UPDATE totals SET puzzles = puzzles + change, generation = generation + 1,
    classes = classes + CASE WHEN has_copy THEN 0 ELSE change END;
  -- The counting lock cannot be shared while bulk work has it.
  IF NOT pg_try_advisory_xact_lock_shared(1802465385, 3) THEN
    INSERT INTO overtaking_writes
    SELECT generation, puzzle.batch, puzzle.key, change, puzzle.canonical FROM totals;
  END IF;
END $$;

-- In these functions the near entries come as one array for each column.
CREATE FUNCTION add_near_entries(
  edit_key bigint[], edit_class bigint[], solution_key bigint[], solution_class bigint[],
  low bigint[], high bigint[]
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO edit_keys
  SELECT DISTINCT * FROM unnest(edit_key, edit_class) n (key, class_key)
  WHERE NOT EXISTS (SELECT FROM edit_keys WHERE key = n.key AND class_key = n.class_key OFFSET 0);
  INSERT INTO solution_keys
  SELECT DISTINCT * FROM unnest(solution_key, solution_class, low, high) n (key, class_key)
  WHERE NOT EXISTS (
    SELECT FROM solution_keys WHERE key = n.key AND class_key = n.class_key OFFSET 0);
END $$;

-- Of each entry, leaves one row if its class still has a puzzle, and none otherwise.
CREATE FUNCTION release_near_entries(
  edit_key bigint[], edit_class bigint[], solution_key bigint[], solution_class bigint[]
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  alive bigint[];
BEGIN
  PERFORM take_write_lock();
  alive := ARRAY(
    SELECT c.key FROM (SELECT DISTINCT unnest(edit_class) AS key) c
    WHERE EXISTS (SELECT FROM visible_puzzles WHERE key = c.key OFFSET 0));
  DELETE FROM edit_keys e
  USING unnest(edit_key, edit_class) n (key, class_key), LATERAL (
    SELECT ctid, key FROM edit_keys WHERE key = n.key AND class_key = n.class_key
    OFFSET (n.class_key IN (SELECT unnest(alive)))::int) spare
  WHERE e.ctid = spare.ctid AND e.key = spare.key;
  DELETE FROM solution_keys s
  USING unnest(solution_key, solution_class) n (key, class_key), LATERAL (
    SELECT ctid, key FROM solution_keys WHERE key = n.key AND class_key = n.class_key
    OFFSET (n.class_key IN (SELECT unnest(alive)))::int) spare
  WHERE s.ctid = spare.ctid AND s.key = spare.key;
END $$;

-- Sets the puzzle's id and batch. No row if its request is stored already.
CREATE FUNCTION add_puzzle(
  puzzle puzzles, name text, edit_key bigint[], edit_class bigint[], solution_key bigint[],
  solution_class bigint[], low bigint[], high bigint[]
) RETURNS SETOF puzzles LANGUAGE plpgsql AS $$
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
    INSERT INTO batches VALUES (DEFAULT, name, NULL, 1, 0, 0, puzzle.received_at)
    RETURNING id INTO puzzle.batch;
  END IF;
  puzzle.id := nextval('puzzles_id_seq');
  PERFORM count_puzzle(puzzle, 1);
  INSERT INTO puzzles VALUES (puzzle.*);
  INSERT INTO id_runs VALUES (puzzle.batch, puzzle.id, puzzle.id);
  PERFORM add_near_entries(edit_key, edit_class, solution_key, solution_class, low, high);
  RETURN NEXT puzzle;
END $$;

CREATE FUNCTION remove_puzzle(
  puzzle_id bigint, edit_key bigint[], edit_class bigint[], solution_key bigint[],
  solution_class bigint[]
) RETURNS boolean LANGUAGE plpgsql AS $$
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
  PERFORM release_near_entries(edit_key, edit_class, solution_key, solution_class);
  RETURN true;
END $$;

CREATE FUNCTION batches_of(name text) RETURNS bigint[] LANGUAGE sql STABLE
RETURN ARRAY(
  SELECT id FROM batches WHERE left(collection, 128) = left(name, 128) AND collection = name);

-- By id, visible or not. The planner inlines it, so a LIMIT stops it early.
CREATE FUNCTION puzzles_of(batch_id bigint, after_id bigint)
RETURNS SETOF puzzles LANGUAGE sql STABLE AS $$
  SELECT p.* FROM (
    SELECT first_id, last_id FROM id_runs WHERE batch = batch_id AND last_id > after_id
    ORDER BY last_id OFFSET 0) r,
  LATERAL (
    SELECT * FROM puzzles WHERE id > greatest(first_id - 1, after_id) AND id <= last_id
    ORDER BY id OFFSET 0) p
$$;

-- The first ids above `after_id` in some batches. It reads only the batches that reach into the
-- page, in the order in which they do.
CREATE FUNCTION page_of(batch_ids bigint[], after_id bigint, most bigint)
RETURNS bigint[] LANGUAGE plpgsql STABLE AS $$
DECLARE
  head record;
  page bigint[] := '{}';
BEGIN
  FOR head IN
    SELECT p.batch, p.id
    FROM unnest(batch_ids) b, LATERAL (SELECT batch, id FROM puzzles_of(b, after_id) LIMIT 1) p
    ORDER BY p.id
  LOOP
    EXIT WHEN cardinality(page) >= most AND head.id > page[cardinality(page)];
    page := ARRAY(
      SELECT unnest(page) UNION ALL (SELECT id FROM puzzles_of(head.batch, after_id) LIMIT most)
      ORDER BY 1 LIMIT most);
  END LOOP;
  RETURN page;
END $$;
