-- Each import that changed anything and has not been taken back. Its id is that of its batch, which
-- may be gone or never have had a puzzle, and the first columns can make that batch again.
CREATE TABLE imports (
  id bigint PRIMARY KEY,
  collection text COLLATE "C" NOT NULL,
  file bytea NOT NULL,
  options text COLLATE "C",
  received_at bigint NOT NULL, -- Unix milliseconds
  indexes bigint NOT NULL,
  classes bigint NOT NULL,
  added bigint NOT NULL,
  name text COLLATE "C", -- of the file
  updated bigint NOT NULL,
  removed bigint NOT NULL
);
CREATE INDEX imports_by_collection ON imports USING hash (collection);

-- The records that an import removed, for taking it back. A row is a JSON array of some of them.
CREATE TABLE displaced (
  import_id bigint NOT NULL,
  page bigint NOT NULL,
  records text COLLATE "C" NOT NULL,
  PRIMARY KEY (import_id, page)
);

INSERT INTO imports
SELECT id, collection, file, options, (extract(epoch FROM received_at) * 1000)::bigint, indexes | due_indexes,
  classes, added, NULL, 0, 0
FROM batches WHERE file IS NOT NULL;
