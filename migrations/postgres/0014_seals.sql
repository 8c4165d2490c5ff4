-- A collection's Merkle tree, which only grows.
CREATE TABLE seal_trees (
  id bigint PRIMARY KEY,
  collection text COLLATE "C", -- null once it has been deleted
  request bytea, -- the last one that was written for a person to take to an authority
  request_size bigint NOT NULL -- its number of leaves; 0 if no reply is awaited
);
CREATE INDEX seal_trees_by_collection ON seal_trees USING hash (collection);

-- One for each state of a record that was sealed. It holds no text, and outlives the record.
CREATE TABLE seal_leaves (
  tree bigint NOT NULL,
  place bigint NOT NULL,
  puzzle bigint NOT NULL,
  changes bigint NOT NULL, -- how long the record's history was
  changed_at bigint NOT NULL, -- the time of the last of those, or 0
  salt bytea NOT NULL,
  hash bytea NOT NULL,
  PRIMARY KEY (tree, place)
);
CREATE INDEX seal_leaves_by_puzzle ON seal_leaves (puzzle);

-- The root of each 256 leaves, so that a receipt need not read them all.
CREATE TABLE seal_blocks (
  tree bigint NOT NULL,
  place bigint NOT NULL,
  hash bytea NOT NULL,
  PRIMARY KEY (tree, place)
);

-- The time stamp of the first `size` leaves of a tree. The time, authority and root repeat the token.
CREATE TABLE seals (
  id bigint PRIMARY KEY,
  tree bigint NOT NULL,
  size bigint NOT NULL,
  at bigint NOT NULL, -- Unix milliseconds
  authority text COLLATE "C" NOT NULL,
  root bytea NOT NULL,
  token bytea NOT NULL
);
CREATE INDEX seals_by_age ON seals (tree, at, id, size);

-- Taking back an import explains why a sealed record's history has become shorter.
CREATE INDEX take_backs ON events (seq) WHERE kind = 'take_back';
