-- The current PostgreSQL schema, for reading. migrations/postgres builds it, with comments that say
-- why; a test keeps this true. To renew all below the SET, from a database that kopi has just made:
--   pg_dump --schema-only --no-owner URL | grep -vE '^(--|SET |SELECT |\\|$)'
SET check_function_bodies = false;

CREATE FUNCTION public.add_entries(entries jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
BEGIN
  PERFORM run_for_each_index('
    INSERT INTO %1$I SELECT DISTINCT * FROM unnest($1::%1$I[]) n
    WHERE EXISTS (SELECT FROM removed_batches) OR NOT EXISTS (
      SELECT FROM %1$I t WHERE key = n.key AND class_key = n.class_key AND t = n OFFSET 0)',
    entries);
END $_$;
CREATE TABLE public.puzzles (
    id bigint NOT NULL,
    batch bigint NOT NULL,
    key bigint NOT NULL,
    received_at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    line bigint NOT NULL,
    grid bytea NOT NULL,
    canonical bytea NOT NULL,
    hash bytea NOT NULL,
    published text COLLATE pg_catalog."C",
    title text COLLATE pg_catalog."C",
    author text COLLATE pg_catalog."C",
    source text COLLATE pg_catalog."C",
    details text COLLATE pg_catalog."C",
    request bytea,
    origin text COLLATE pg_catalog."C",
    first_received_at text COLLATE pg_catalog."C",
    history text COLLATE pg_catalog."C",
    words text COLLATE pg_catalog."C"
);
CREATE FUNCTION public.add_puzzle(puzzle public.puzzles, name text, entries jsonb, all_indexes bigint, actor text) RETURNS SETOF public.puzzles
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM take_write_lock();
  IF EXISTS (SELECT FROM visible_puzzles WHERE request = puzzle.request) THEN
    RETURN;
  END IF;
  IF name IS NULL THEN
    SELECT id INTO puzzle.batch FROM batches WHERE left(collection, 128) IS NULL AND file IS NULL;
  ELSE
    SELECT id INTO puzzle.batch FROM batches
    WHERE left(collection, 128) = left(name, 128) AND (file IS NULL) = true AND collection = name;
  END IF;
  IF NOT FOUND THEN
    INSERT INTO batches (collection, puzzles, classes, received_at, indexes)
    VALUES (name, 0, 0, puzzle.received_at, all_indexes) RETURNING id INTO puzzle.batch;
  END IF;
  puzzle.id := nextval('puzzles_id_seq');
  PERFORM count_puzzle(puzzle, 1, actor);
  INSERT INTO puzzles VALUES (puzzle.*);
  INSERT INTO id_runs VALUES (puzzle.batch, puzzle.id, puzzle.id);
  PERFORM add_entries(entries);
  RETURN NEXT puzzle;
END $$;
CREATE FUNCTION public.append_event(kind text, actor text, collection text, puzzle bigint, batch bigint, former_name text, at timestamp with time zone, detail text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM take_write_lock();
  INSERT INTO events VALUES (last_event() + 1, coalesce(at, clock_timestamp()), actor, kind,
                             collection, puzzle, batch, former_name, detail);
END $$;
CREATE TABLE public.batches (
    id bigint NOT NULL,
    collection text COLLATE pg_catalog."C",
    file bytea,
    puzzles bigint NOT NULL,
    classes bigint NOT NULL,
    received_at timestamp with time zone NOT NULL,
    indexes bigint DEFAULT 0 NOT NULL,
    due_indexes bigint DEFAULT 0 NOT NULL,
    options text COLLATE pg_catalog."C",
    added bigint DEFAULT 0 NOT NULL
);
CREATE FUNCTION public.batches_of(name text) RETURNS bigint[]
    LANGUAGE sql STABLE
    RETURN ARRAY(SELECT batches.id FROM public.batches WHERE (("left"(batches.collection, 128) = "left"(batches_of.name, 128)) AND (batches.collection = batches_of.name)));
CREATE FUNCTION public.count_puzzle(puzzle public.puzzles, change bigint, actor text) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  has_copy boolean := EXISTS (
    SELECT FROM visible_puzzles WHERE key = puzzle.key AND canonical = puzzle.canonical);
BEGIN
  UPDATE batches SET puzzles = puzzles + change WHERE id = puzzle.batch;
  UPDATE totals SET puzzles = puzzles + change,
    classes = classes + CASE WHEN has_copy THEN 0 ELSE change END;
  PERFORM append_event(CASE WHEN change > 0 THEN 'add' ELSE 'delete' END, actor,
    (SELECT collection FROM batches WHERE id = puzzle.batch), puzzle.id, NULL, NULL, NULL);
  -- The counting lock cannot be shared while bulk work has it.
  IF NOT pg_try_advisory_xact_lock_shared(1802465385, 3) THEN
    INSERT INTO overtaking_writes
    VALUES (last_event(), puzzle.batch, puzzle.key, change, puzzle.canonical);
  END IF;
END $$;
CREATE FUNCTION public.ids_with_words(query tsquery) RETURNS SETOF bigint
    LANGUAGE sql STABLE
    SET enable_bitmapscan TO 'on'
    AS $$
  SELECT id FROM puzzles
  WHERE words IS NOT NULL AND array_to_tsvector(string_to_array(words, ' ')) @@ query
$$;
CREATE FUNCTION public.last_event() RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN coalesce((SELECT seq FROM events ORDER BY seq DESC LIMIT 1), 0);
END $$;
CREATE FUNCTION public.page_of(batch_ids bigint[], after_id bigint, most bigint) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  head record;
  page bigint[] := '{}';
BEGIN
  FOR head IN
    SELECT p.batch, p.id
    FROM unnest(batch_ids) b, LATERAL (SELECT batch, id FROM puzzles_of(b, after_id) LIMIT 1) p
    ORDER BY p.id
  LOOP
    EXIT WHEN cardinality(page) >= most AND head.id > page[cardinality(page)];
    page := ARRAY(
      SELECT unnest(page) UNION ALL (SELECT id FROM puzzles_of(head.batch, after_id) LIMIT most)
      ORDER BY 1 LIMIT most);
  END LOOP;
  RETURN page;
END $$;
CREATE FUNCTION public.puzzles_of(batch_id bigint, after_id bigint) RETURNS SETOF public.puzzles
    LANGUAGE sql STABLE
    AS $$
  SELECT p.* FROM (
    SELECT first_id, last_id FROM id_runs WHERE batch = batch_id AND last_id > after_id
    ORDER BY last_id OFFSET 0) r,
  LATERAL (
    SELECT * FROM puzzles
    WHERE id > greatest(first_id - 1, after_id) AND id <= last_id AND batch + 0 = batch_id
    ORDER BY id OFFSET 0) p
$$;
CREATE FUNCTION public.release_entries(entries jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
BEGIN
  PERFORM take_write_lock();
  PERFORM run_for_each_index('
    WITH n AS MATERIALIZED (SELECT key, class_key, u AS whole FROM unnest($1::%1$I[]) u),
    alive AS MATERIALIZED (
      SELECT class_key FROM (SELECT DISTINCT class_key FROM n) c
      WHERE EXISTS (
        SELECT FROM visible_puzzles
        WHERE key BETWEEN class_key << $2 AND (class_key << $2) + ((1::bigint << $2) - 1) OFFSET 0))
    DELETE FROM %1$I e USING n, LATERAL (
      SELECT ctid, key FROM %1$I t WHERE key = n.key AND class_key = n.class_key AND t = n.whole
        AND NOT (n.class_key IN (SELECT class_key FROM alive) AND EXISTS (SELECT FROM removed_batches))
      OFFSET (n.class_key IN (SELECT class_key FROM alive))::int FOR UPDATE SKIP LOCKED) spare
    WHERE e.ctid = spare.ctid AND e.key = spare.key',
    entries);
END $_$;
CREATE FUNCTION public.remove_puzzle(puzzle_id bigint, entries jsonb, actor text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
  puzzle puzzles;
BEGIN
  PERFORM take_write_lock();
  IF NOT EXISTS (SELECT FROM visible_puzzles WHERE id = puzzle_id) THEN
    RETURN false;
  END IF;
  DELETE FROM puzzles WHERE id = puzzle_id RETURNING * INTO puzzle;
  PERFORM count_puzzle(puzzle, -1, actor);
  DELETE FROM id_runs WHERE batch = puzzle.batch AND last_id = puzzle.id AND first_id = puzzle.id;
  DELETE FROM batches WHERE id = puzzle.batch AND puzzles = 0;
  IF FOUND THEN
    DELETE FROM id_runs WHERE batch = puzzle.batch;
  END IF;
  PERFORM release_entries(entries);
  RETURN true;
END $$;
CREATE FUNCTION public.run_for_each_index(statement text, entries jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  one record;
BEGIN
  FOR one IN SELECT * FROM jsonb_each(entries) LOOP
    EXECUTE format(statement, one.key)
    USING ARRAY(SELECT jsonb_array_elements_text(one.value -> 'rows')), (one.value -> 'shift')::int;
  END LOOP;
END $$;
CREATE FUNCTION public.take_ids(wanted bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM take_write_lock(), set_config('synchronous_commit', 'off', true);
  RETURN setval('puzzles_id_seq', nextval('puzzles_id_seq') + wanted - 1) - wanted + 1;
END $$;
CREATE FUNCTION public.take_write_lock() RETURNS void
    LANGUAGE sql
    RETURN pg_advisory_xact_lock(1802465385, 2);
CREATE SEQUENCE public.batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.batches_id_seq OWNED BY public.batches.id;
CREATE TABLE public.desk (
    last_review bigint NOT NULL,
    open_reviews bigint NOT NULL,
    screened bigint NOT NULL,
    tidied bigint NOT NULL,
    announced bigint NOT NULL
);
CREATE TABLE public.displaced (
    import_id bigint NOT NULL,
    page bigint NOT NULL,
    records text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.edit_keys (
    key bigint NOT NULL,
    class_key bigint NOT NULL
);
CREATE TABLE public.events (
    seq bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    actor text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    collection text COLLATE pg_catalog."C",
    puzzle bigint,
    batch bigint,
    former_name text COLLATE pg_catalog."C",
    detail text COLLATE pg_catalog."C"
);
CREATE TABLE public.id_runs (
    batch bigint NOT NULL,
    first_id bigint NOT NULL,
    last_id bigint NOT NULL
);
CREATE TABLE public.imports (
    id bigint NOT NULL,
    collection text NOT NULL COLLATE pg_catalog."C",
    file bytea NOT NULL,
    options text COLLATE pg_catalog."C",
    received_at bigint NOT NULL,
    indexes bigint NOT NULL,
    classes bigint NOT NULL,
    added bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    updated bigint NOT NULL,
    removed bigint NOT NULL,
    to_screen bigint DEFAULT 0 NOT NULL,
    reviews bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.kopi_schema (
    version bigint NOT NULL
);
CREATE TABLE public.overtaking_writes (
    seq bigint NOT NULL,
    batch bigint NOT NULL,
    key bigint NOT NULL,
    change bigint NOT NULL,
    canonical bytea NOT NULL
);
CREATE TABLE public.part_keys (
    key bigint NOT NULL,
    class_key bigint NOT NULL,
    sketch bigint NOT NULL
);
CREATE SEQUENCE public.puzzles_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.puzzles_id_seq OWNED BY public.puzzles.id;
CREATE TABLE public.removed_batches (
    id bigint NOT NULL
);
CREATE TABLE public.reviews (
    id bigint NOT NULL,
    puzzle bigint NOT NULL,
    earlier bigint NOT NULL,
    batch bigint NOT NULL,
    arrival bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    expected bigint NOT NULL,
    reused_solution bigint NOT NULL,
    opened_at bigint NOT NULL,
    state bigint NOT NULL,
    verdict text COLLATE pg_catalog."C",
    note text COLLATE pg_catalog."C",
    decided_by text COLLATE pg_catalog."C",
    decided_at bigint NOT NULL
);
CREATE TABLE public.seal_blocks (
    tree bigint NOT NULL,
    place bigint NOT NULL,
    hash bytea NOT NULL
);
CREATE TABLE public.seal_leaves (
    tree bigint NOT NULL,
    place bigint NOT NULL,
    puzzle bigint NOT NULL,
    changes bigint NOT NULL,
    changed_at bigint NOT NULL,
    salt bytea NOT NULL,
    hash bytea NOT NULL
);
CREATE TABLE public.seal_trees (
    id bigint NOT NULL,
    collection text COLLATE pg_catalog."C",
    request bytea,
    request_size bigint NOT NULL
);
CREATE TABLE public.seals (
    id bigint NOT NULL,
    tree bigint NOT NULL,
    size bigint NOT NULL,
    at bigint NOT NULL,
    authority text NOT NULL COLLATE pg_catalog."C",
    root bytea NOT NULL,
    token bytea NOT NULL
);
CREATE TABLE public.solution_keys (
    key bigint NOT NULL,
    class_key bigint NOT NULL,
    low_cells bigint NOT NULL,
    high_cells bigint NOT NULL
);
CREATE TABLE public.tokens (
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    hash bytea,
    created_at bigint NOT NULL,
    created_by text COLLATE pg_catalog."C"
);
CREATE TABLE public.totals (
    puzzles bigint NOT NULL,
    classes bigint NOT NULL
);
CREATE VIEW public.visible_puzzles AS
 SELECT p.id,
    p.batch,
    p.key,
    p.received_at,
    p."position",
    p.line,
    p.grid,
    p.canonical,
    p.hash,
    p.published,
    p.title,
    p.author,
    p.source,
    p.details,
    p.request,
    p.origin,
    p.first_received_at,
    p.history,
    p.words,
    b.collection
   FROM public.puzzles p,
    LATERAL ( SELECT batches.collection
           FROM public.batches
          WHERE (batches.id = p.batch)
         OFFSET 0) b;
ALTER TABLE ONLY public.batches ALTER COLUMN id SET DEFAULT nextval('public.batches_id_seq'::regclass);
ALTER TABLE ONLY public.puzzles ALTER COLUMN id SET DEFAULT nextval('public.puzzles_id_seq'::regclass);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.displaced
    ADD CONSTRAINT displaced_pkey PRIMARY KEY (import_id, page);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.id_runs
    ADD CONSTRAINT id_runs_pkey PRIMARY KEY (batch, last_id);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT puzzles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.removed_batches
    ADD CONSTRAINT removed_batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seal_blocks
    ADD CONSTRAINT seal_blocks_pkey PRIMARY KEY (tree, place);
ALTER TABLE ONLY public.seal_leaves
    ADD CONSTRAINT seal_leaves_pkey PRIMARY KEY (tree, place);
ALTER TABLE ONLY public.seal_trees
    ADD CONSTRAINT seal_trees_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seals
    ADD CONSTRAINT seals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (name);
CREATE INDEX batches_by_collection ON public.batches USING btree ("left"(collection, 128), ((file IS NULL)));
CREATE INDEX batches_by_indexes ON public.batches USING btree (indexes);
CREATE INDEX edit_keys_by_key ON public.edit_keys USING btree (key);
CREATE INDEX events_by_collection ON public.events USING btree (substr(collection, 1, 128), seq);
CREATE INDEX import_events ON public.events USING btree (seq) WHERE (kind = 'import'::text);
CREATE INDEX imports_by_collection ON public.imports USING hash (collection);
CREATE INDEX imports_to_screen ON public.imports USING btree (id) WHERE (to_screen > 0);
CREATE INDEX part_keys_by_key ON public.part_keys USING btree (key, class_key);
CREATE INDEX puzzles_by_author ON public.puzzles USING btree ("left"(author, 128), id) WHERE (author IS NOT NULL);
CREATE INDEX puzzles_by_batch_and_author ON public.puzzles USING btree (batch, "left"(author, 64), id) WHERE (author IS NOT NULL);
CREATE INDEX puzzles_by_key ON public.puzzles USING btree (key, id, batch);
CREATE INDEX puzzles_by_request ON public.puzzles USING btree (request) WHERE (request IS NOT NULL);
CREATE INDEX puzzles_by_words ON public.puzzles USING gin (array_to_tsvector(string_to_array(words, ' '::text))) WITH (gin_pending_list_limit='1024') WHERE (words IS NOT NULL);
CREATE INDEX puzzles_not_classic ON public.puzzles USING btree (id) WHERE (length(grid) <> 41);
CREATE INDEX reviews_by_earlier ON public.reviews USING btree (earlier);
CREATE UNIQUE INDEX reviews_by_puzzle ON public.reviews USING btree (puzzle, earlier);
CREATE INDEX reviews_by_state ON public.reviews USING btree (state, id);
CREATE INDEX seal_leaves_by_puzzle ON public.seal_leaves USING btree (puzzle);
CREATE INDEX seal_trees_by_collection ON public.seal_trees USING hash (collection);
CREATE INDEX seals_by_age ON public.seals USING btree (tree, at, id, size);
CREATE INDEX solution_keys_by_key ON public.solution_keys USING btree (key, class_key);
CREATE INDEX take_backs ON public.events USING btree (seq) WHERE (kind = 'take_back'::text);
