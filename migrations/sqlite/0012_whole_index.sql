-- Release 1.0 had no index of parts, and release 1.1 left it out of imports of over 100,000 puzzles.
-- kopi now adds it to those. A smaller import lacks it only because it asked for less.
UPDATE batches SET due_indexes = due_indexes | 4
WHERE ((indexes | due_indexes) & 7) = 3 AND (options IS NULL OR added > 100000);
