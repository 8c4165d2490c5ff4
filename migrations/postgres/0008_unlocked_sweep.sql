-- A sweep now takes entries away without the write lock, by what it saw as its statement began. So
-- while a batch is waiting to be swept, a single write relies on no entry that it finds.
CREATE OR REPLACE FUNCTION add_entries(entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM run_for_each_index('
    INSERT INTO %1$I SELECT DISTINCT * FROM unnest($1::%1$I[]) n
    WHERE EXISTS (SELECT FROM removed_batches) OR NOT EXISTS (
      SELECT FROM %1$I t WHERE key = n.key AND class_key = n.class_key AND t = n OFFSET 0)',
    entries);
END $$;

-- Of each entry, leaves no row if its class has no puzzle, and otherwise one, or all during a sweep.
-- A row that is locked is one that a sweep is taking.
CREATE OR REPLACE FUNCTION release_entries(entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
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
        AND NOT (n.class_key IN (SELECT class_key FROM alive) AND EXISTS (SELECT FROM removed_batches))
      OFFSET (n.class_key IN (SELECT class_key FROM alive))::int FOR UPDATE SKIP LOCKED) spare
    WHERE e.ctid = spare.ctid AND e.key = spare.key',
    entries);
END $$;
