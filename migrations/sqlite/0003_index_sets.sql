-- Each batch says which indexes hold all its classes, and which are to be added at the next start.
-- Both are sums of bits: 1 edits, 2 solutions.
ALTER TABLE batches ADD COLUMN indexes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE batches ADD COLUMN due_indexes INTEGER NOT NULL DEFAULT 0;
UPDATE batches SET indexes = 3 * (near_index = 1), due_indexes = 3 * (near_index = 0);
ALTER TABLE batches DROP COLUMN near_index;
