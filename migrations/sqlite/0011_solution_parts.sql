-- Parts have a new hash, and solutions have parts too. kopi builds their index again.
DELETE FROM part_keys;
UPDATE batches SET due_indexes = due_indexes | (indexes & 4), indexes = indexes & ~ 4;
