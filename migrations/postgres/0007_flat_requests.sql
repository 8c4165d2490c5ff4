-- So that no request reads all batches, a whole class or all puzzles of an author.
CREATE INDEX batches_by_indexes ON batches (indexes);
DROP INDEX puzzles_by_key;
CREATE INDEX puzzles_by_key ON puzzles (key, id, batch);
-- Its prefix is not that of puzzles_by_author, so the planner cannot take one for the other.
CREATE INDEX puzzles_by_batch_and_author ON puzzles (batch, left(author, 64), id)
WHERE author IS NOT NULL;

-- The puzzle of each of the latest single writes, in a ring: slot is generation % 1024.
CREATE TABLE recent_writes (
  slot bigint PRIMARY KEY,
  generation bigint NOT NULL,
  id bigint NOT NULL
);

-- Ends a generation in which only this puzzle changed.
CREATE FUNCTION note_write(puzzle_id bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO recent_writes SELECT generation % 1024, generation, puzzle_id FROM totals
  ON CONFLICT (slot) DO UPDATE SET generation = excluded.generation, id = excluded.id;
END $$;

-- Call it while the puzzle's row is absent: before it comes, or after it has gone.
CREATE OR REPLACE FUNCTION count_puzzle(puzzle puzzles, change bigint)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  has_copy boolean := EXISTS (
    SELECT FROM visible_puzzles WHERE key = puzzle.key AND canonical = puzzle.canonical);
BEGIN
  UPDATE batches SET puzzles = puzzles + change WHERE id = puzzle.batch;
  UPDATE totals SET puzzles = puzzles + change, generation = generation + 1,
    classes = classes + CASE WHEN has_copy THEN 0 ELSE change END;
  PERFORM note_write(puzzle.id);
  -- The counting lock cannot be shared while bulk work has it.
  IF NOT pg_try_advisory_xact_lock_shared(1802465385, 3) THEN
    INSERT INTO overtaking_writes
    SELECT generation, puzzle.batch, puzzle.key, change, puzzle.canonical FROM totals;
  END IF;
END $$;
