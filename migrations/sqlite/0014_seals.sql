-- A collection's Merkle tree, which only grows.
CREATE TABLE seal_trees (
  id INTEGER PRIMARY KEY,
  collection TEXT, -- null once it has been deleted
  request BLOB, -- the last one that was written for a person to take to an authority
  request_size INTEGER NOT NULL -- its number of leaves; 0 if no reply is awaited
) STRICT;
CREATE INDEX seal_trees_by_collection ON seal_trees (collection);

-- One for each state of a record that was sealed. It holds no text, and outlives the record.
CREATE TABLE seal_leaves (
  tree INTEGER NOT NULL,
  place INTEGER NOT NULL,
  puzzle INTEGER NOT NULL,
  changes INTEGER NOT NULL, -- how long the record's history was
  changed_at INTEGER NOT NULL, -- the time of the last of those, or 0
  salt BLOB NOT NULL,
  hash BLOB NOT NULL,
  PRIMARY KEY (tree, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX seal_leaves_by_puzzle ON seal_leaves (puzzle);

-- The root of each 256 leaves, so that a receipt need not read them all.
CREATE TABLE seal_blocks (
  tree INTEGER NOT NULL,
  place INTEGER NOT NULL,
  hash BLOB NOT NULL,
  PRIMARY KEY (tree, place)
) STRICT, WITHOUT ROWID;

-- The time stamp of the first `size` leaves of a tree. The time, authority and root repeat the token.
CREATE TABLE seals (
  id INTEGER PRIMARY KEY,
  tree INTEGER NOT NULL,
  size INTEGER NOT NULL,
  at INTEGER NOT NULL, -- Unix milliseconds
  authority TEXT NOT NULL,
  root BLOB NOT NULL,
  token BLOB NOT NULL
) STRICT;
CREATE INDEX seals_by_age ON seals (tree, at, id, size);

-- Taking back an import explains why a sealed record's history has become shorter.
CREATE INDEX take_backs ON events (seq) WHERE kind = 'take_back';
