-- Where in a zip, book or workbook a puzzle stood, and its doubtful cells, as a JSON object.
ALTER TABLE puzzles ADD COLUMN origin text COLLATE "C";

-- A view keeps the columns that its table had when it was made.
DROP VIEW visible_puzzles;
CREATE VIEW visible_puzzles AS
SELECT p.*, b.collection
FROM puzzles p, LATERAL (SELECT collection FROM batches WHERE id = p.batch OFFSET 0) b;
