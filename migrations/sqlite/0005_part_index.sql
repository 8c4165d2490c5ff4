-- The index for similar puzzles, which is bit 4 of batches.indexes. `kopi reindex --deep` adds the
-- batches that are already stored. class_key is the first 32 bits of the class's key.
CREATE TABLE part_keys (
  key INTEGER NOT NULL,
  class_key INTEGER NOT NULL,
  sketch INTEGER NOT NULL,
  PRIMARY KEY (key, class_key, sketch)
) STRICT, WITHOUT ROWID;
