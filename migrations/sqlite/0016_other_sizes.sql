-- A grid of another size or with other rules is held as its notation, which is never 41 bytes long.
-- By this index they are listed and counted without reading the classic ones.
CREATE INDEX puzzles_not_classic ON puzzles (id) WHERE length(grid) <> 41;
