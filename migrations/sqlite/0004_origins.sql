-- Where in a zip, book or workbook a puzzle stood, and its doubtful cells, as a JSON object. One
-- column, as each costs a byte in every row of a plain list.
ALTER TABLE puzzles ADD COLUMN origin TEXT;
