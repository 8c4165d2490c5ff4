-- A row now holds a block of entries, as server/store/sqlite/entry_block.h describes. kopi builds
-- the indexes again as it starts.
DROP TABLE edit_keys;
DROP TABLE solution_keys;
DROP TABLE part_keys;
CREATE TABLE edit_keys (place INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;
CREATE TABLE solution_keys (place INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;
CREATE TABLE part_keys (place INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;
UPDATE batches SET due_indexes = due_indexes | indexes, indexes = 0;
