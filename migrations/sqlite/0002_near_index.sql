-- 0 due, 1 built, 2 left out. Batches already stored are due: kopi indexes them as it starts.
ALTER TABLE batches ADD COLUMN near_index INTEGER NOT NULL DEFAULT 0;

-- For each class, its own key and those of its one-clue-less grids.
CREATE TABLE edit_keys (
  key INTEGER NOT NULL,
  class_key INTEGER NOT NULL,
  PRIMARY KEY (key, class_key)
) STRICT, WITHOUT ROWID;

-- For each class with one solution, the solution's key and where the clues lie on it.
CREATE TABLE solution_keys (
  key INTEGER NOT NULL,
  class_key INTEGER NOT NULL,
  low_cells INTEGER NOT NULL,
  high_cells INTEGER NOT NULL,
  PRIMARY KEY (key, class_key)
) STRICT, WITHOUT ROWID;
