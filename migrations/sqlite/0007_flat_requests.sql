-- So that no request reads all batches, or all puzzles of an author.
CREATE INDEX batches_by_indexes ON batches (indexes);
CREATE INDEX hidden_batches ON batches (state) WHERE state != 2;
CREATE INDEX puzzles_by_batch_and_author ON puzzles (batch, author) WHERE author IS NOT NULL;

-- The puzzle of each of the latest single writes, in a ring: slot is generation % 1024.
CREATE TABLE recent_writes (
  slot INTEGER PRIMARY KEY,
  generation INTEGER NOT NULL,
  id INTEGER NOT NULL
) STRICT;
