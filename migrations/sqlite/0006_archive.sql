-- For an import: its options as a JSON object, and how many puzzles it added. Release 1.0 kept
-- neither, so its options stay unknown and its count is the least that it can have been.
ALTER TABLE batches ADD COLUMN options TEXT;
ALTER TABLE batches ADD COLUMN added INTEGER NOT NULL DEFAULT 0;
UPDATE batches SET added = max(puzzles, classes, coalesce((
  SELECT position FROM puzzles WHERE batch = batches.id ORDER BY id DESC LIMIT 1), 0))
WHERE file IS NOT NULL;

-- A time of receipt that a file stated, and the record's changes as [[at, field, from, to], ...].
ALTER TABLE puzzles ADD COLUMN first_received_at TEXT;
ALTER TABLE puzzles ADD COLUMN history TEXT;

-- The words of each title, author and source, by the puzzle's id. kopi folds and splits them, and
-- adds those of the puzzles that are already stored once the migrations have run.
CREATE VIRTUAL TABLE puzzle_words USING fts5 (words, tokenize = ascii, detail = none, columnsize = 0);

-- It has a row while that index may still hold the words of a deleted puzzle.
CREATE TABLE deleted_words (id INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER delete_words AFTER DELETE ON puzzles
WHEN coalesce(old.title, old.author, old.source, old.history) IS NOT NULL BEGIN
  DELETE FROM puzzle_words WHERE rowid = old.id;
  INSERT OR IGNORE INTO deleted_words VALUES (1);
END;
