-- Each import that changed anything and has not been taken back. Its id is that of its batch, which
-- may be gone or never have had a puzzle, and the first columns can make that batch again.
CREATE TABLE imports (
  id INTEGER PRIMARY KEY,
  collection TEXT NOT NULL,
  file BLOB NOT NULL,
  options TEXT,
  received_at INTEGER NOT NULL, -- Unix milliseconds
  indexes INTEGER NOT NULL,
  classes INTEGER NOT NULL,
  added INTEGER NOT NULL,
  name TEXT, -- of the file
  updated INTEGER NOT NULL,
  removed INTEGER NOT NULL
) STRICT;
CREATE INDEX imports_by_collection ON imports (collection);

-- The records that an import removed, for taking it back. A row is a JSON array of some of them.
CREATE TABLE displaced (
  import_id INTEGER NOT NULL,
  page INTEGER NOT NULL,
  records TEXT NOT NULL,
  PRIMARY KEY (import_id, page)
) STRICT;

INSERT INTO imports
SELECT id, collection, file, options, received_at, indexes | due_indexes,
  classes, added, NULL, 0, 0
FROM batches WHERE file IS NOT NULL AND state = 2;
