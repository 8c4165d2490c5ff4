-- The index for similar puzzles, which is bit 4 of batches.indexes. `kopi reindex --deep` adds the
-- batches that are already stored. class_key is the first 32 bits of the class's key.
CREATE TABLE part_keys (
  key bigint NOT NULL,
  class_key bigint NOT NULL,
  sketch bigint NOT NULL
);
CREATE INDEX part_keys_by_key ON part_keys (key, class_key);
