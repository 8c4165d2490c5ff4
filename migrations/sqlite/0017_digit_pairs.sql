-- The parts of a solution have a cheaper hash. kopi builds the index of parts again.
DELETE FROM part_keys;
UPDATE batches SET due_indexes = due_indexes | (indexes & 4), indexes = indexes & ~ 4;
