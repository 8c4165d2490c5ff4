-- Finds a collection's last change without going through all that others have had since.
CREATE INDEX events_by_collection ON events (substr(collection, 1, 128), seq);
