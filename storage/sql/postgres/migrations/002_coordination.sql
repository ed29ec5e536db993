-- Who may write a save, and which is due. Each function is one short transaction that the server
-- runs from end to end, so a process that freezes holds none of these rows. All times are the
-- database's.

CREATE TABLE saves (
  key bigint PRIMARY KEY,
  id text COLLATE "C" NOT NULL UNIQUE,
  fence bigint NOT NULL,    -- Rises with each lease to write.
  revision bigint NOT NULL, -- Rises with each commit.
  author bigint NOT NULL,   -- The process that made the last.
  due timestamptz,          -- When its clock is next to tick; NULL if that is stopped.
  failures bigint NOT NULL DEFAULT 0, -- Of ticks, since it last changed.
  failure text,
  parked boolean NOT NULL DEFAULT false,
  last_event bigint NOT NULL DEFAULT 0,
  logged timestamptz NOT NULL DEFAULT clock_timestamp() -- When that changed, or the save was made.
) WITH (fillfactor = 70);

CREATE INDEX saves_by_due ON saves (due) WHERE due IS NOT NULL AND NOT parked;
CREATE INDEX saves_parked ON saves (id) WHERE parked;
CREATE INDEX saves_by_logged ON saves (logged);

-- `holder` is a process and `ticket` one of its leases. The `heir` is a ticket that is waiting, and
-- comes next. No lease outlives a crash of the server, so they need no log.
CREATE UNLOGGED TABLE leases (
  save text COLLATE "C" NOT NULL,
  purpose text COLLATE "C" NOT NULL,
  holder bigint,
  ticket bigint,
  ends timestamptz,
  heir bigint,
  heir_ends timestamptz,
  PRIMARY KEY (save, purpose)
) WITH (fillfactor = 50);

CREATE FUNCTION from_now(_seconds float8) RETURNS timestamptz LANGUAGE sql
  RETURN clock_timestamp() + make_interval(secs => _seconds);

-- What is only about turns may be lost in a crash: the revision still guards each commit.
CREATE FUNCTION skip_sync() RETURNS text LANGUAGE sql
  RETURN set_config('synchronous_commit', 'off', true);

-- Every connection shares an advisory lock on its process's number. So the lease of one that was
-- killed is void at once, and only that of one that is frozen or cut off must run out.
CREATE FUNCTION binds(_lease leases, _asker bigint) RETURNS boolean LANGUAGE sql
  RETURN CASE WHEN _lease.holder IS NULL OR _lease.ends < clock_timestamp() THEN false
              WHEN _lease.holder = _asker THEN true
              ELSE NOT pg_try_advisory_xact_lock(_lease.holder) END;

CREATE FUNCTION is_promised(_lease leases, _ticket bigint) RETURNS boolean LANGUAGE sql
  RETURN coalesce(_lease.heir <> _ticket AND _lease.heir_ends > clock_timestamp(), false);

-- Gives NULL if it is not to be had, and otherwise whether its last holder never gave it back.
CREATE FUNCTION take_lease(_save text, _purpose text, _holder bigint, _ticket bigint,
                           _seconds float8, _waits boolean) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  _old leases;
BEGIN
  SELECT * INTO _old FROM leases WHERE save = _save AND purpose = _purpose FOR UPDATE;
  IF NOT FOUND THEN
    INSERT INTO leases VALUES (_save, _purpose, _holder, _ticket, from_now(_seconds))
      ON CONFLICT DO NOTHING;
    RETURN CASE WHEN FOUND THEN false END;
  ELSIF is_promised(_old, _ticket) THEN
    RETURN NULL;
  ELSIF _old.ticket <> _ticket AND binds(_old, _holder) THEN
    UPDATE leases SET heir = _ticket, heir_ends = from_now(0.25)
      WHERE save = _save AND purpose = _purpose AND _waits;
    RETURN NULL;
  END IF;
  UPDATE leases SET holder = _holder, ticket = _ticket, ends = from_now(_seconds), heir = NULL
    WHERE save = _save AND purpose = _purpose;
  RETURN _old.holder IS NOT NULL;
END $$;

-- Gives no row if the lease is not to be had, and a row of NULL unless it is to write a save that
-- exists.
CREATE FUNCTION take(_save text, _purpose text, _holder bigint, _ticket bigint, _seconds float8,
                     _waits boolean)
  RETURNS TABLE (_key bigint, _fence bigint, _revision bigint, _author bigint)
  LANGUAGE plpgsql AS $$
BEGIN
  PERFORM skip_sync();
  IF take_lease(_save, _purpose, _holder, _ticket, _seconds, _waits) IS NULL THEN
    RETURN;
  END IF;
  IF _purpose = 'write' THEN
    UPDATE saves SET fence = fence + 1 WHERE id = _save
      RETURNING key, fence, revision, author INTO _key, _fence, _revision, _author;
  END IF;
  RETURN NEXT;
END $$;

CREATE FUNCTION give_back(_save text, _purpose text, _ticket bigint, _changed boolean, _news text)
  RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM skip_sync();
  IF EXISTS (SELECT FROM saves WHERE id = _save) THEN
    UPDATE leases SET holder = NULL WHERE save = _save AND purpose = _purpose AND ticket = _ticket;
  ELSE
    DELETE FROM leases WHERE save = _save AND purpose = _purpose AND ticket = _ticket;
  END IF;
  IF _changed THEN
    UPDATE saves SET failures = 0, failure = NULL, parked = false, due = least(due, now())
      WHERE id = _save AND failures > 0 AND due IS NOT NULL;
  END IF;
  -- NOTIFY holds a lock of the whole server until its commit, which is why a save's own has none.
  IF _news IS NOT NULL THEN
    PERFORM pg_notify('vesseld', _news);
  END IF;
END $$;

-- Takes the lease to advance the save that has been due the longest.
CREATE FUNCTION claim_due(_holder bigint, _ticket bigint, _seconds float8)
  RETURNS TABLE (_id text, _failures bigint) LANGUAGE plpgsql AS $$
DECLARE
  _abandoned boolean;
BEGIN
  PERFORM skip_sync();
  -- Another may have claimed it between the search and the lock.
  FOR attempt IN 1..8 LOOP
    SELECT id, failures INTO _id, _failures FROM saves
      WHERE due <= now() AND NOT parked AND NOT coalesce(
        (SELECT binds(leases, _holder) OR is_promised(leases, _ticket) FROM leases
         WHERE save = id AND purpose = 'advance'), false)
      ORDER BY due LIMIT 1 FOR UPDATE SKIP LOCKED;
    EXIT WHEN NOT FOUND;
    _abandoned := take_lease(_id, 'advance', _holder, _ticket, _seconds, false);
    IF _abandoned THEN
      UPDATE saves SET failures = failures + 1 WHERE id = _id RETURNING failures INTO _failures;
    END IF;
    IF _abandoned IS NOT NULL THEN
      RETURN NEXT;
      EXIT;
    END IF;
  END LOOP;
END $$;

-- Ends a tick. The pause after a `_failure` doubles with each in a row. Gives 1 if that parks it.
CREATE FUNCTION end_tick(_id text, _ticket bigint, _pause float8, _failure text, _most bigint)
  RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  _failed boolean := _failure IS NOT NULL;
  _parked boolean;
BEGIN
  PERFORM skip_sync();
  UPDATE saves
    SET due = from_now(CASE WHEN _failed THEN _pause * 2 ^ failures ELSE _pause END),
        failures = failures + _failed::int,
        failure = coalesce(_failure, failure),
        parked = CASE WHEN _failed THEN failures + 1 >= _most ELSE parked END
    -- IS TRUE hides the match with saves_by_due, which stale statistics would have it read whole.
    WHERE id = _id AND (due IS NOT NULL AND NOT parked) IS TRUE
      AND EXISTS (SELECT FROM leases WHERE save = _id AND purpose = 'advance' AND ticket = _ticket)
    RETURNING parked INTO _parked;
  PERFORM give_back(_id, 'advance', _ticket, false, NULL);
  RETURN coalesce(_parked, false)::int;
END $$;

CREATE FUNCTION refuse_late() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'another process has taken the save over' USING ERRCODE = 'object_in_use';
END $$;

-- A save that is being made has revision 0, and no row yet.
CREATE FUNCTION check_fence(_key bigint, _fence bigint, _revision bigint) RETURNS void
  LANGUAGE plpgsql AS $$
BEGIN
  IF _revision > 0 AND NOT EXISTS
      (SELECT FROM saves WHERE key = _key AND fence = _fence AND revision = _revision) THEN
    PERFORM refuse_late();
  END IF;
END $$;

-- A writer that froze half way still locks its rows. It can never commit, so it is ended.
CREATE FUNCTION oust_writer(_key bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_terminate_backend(pid) FROM pg_locks
    WHERE locktype = 'advisory' AND granted AND objsubid = 1
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND (classid::bigint << 32) | objid::bigint = _key;
EXCEPTION WHEN insufficient_privilege THEN
  -- It has another role, and is left to the time-out on idle transactions.
END $$;

CREATE FUNCTION begin_write(_key bigint, _fence bigint, _revision bigint) RETURNS void
  LANGUAGE plpgsql AS $$
BEGIN
  IF NOT pg_try_advisory_xact_lock(_key) THEN
    PERFORM check_fence(_key, _fence, _revision);
    PERFORM oust_writer(_key);
    PERFORM pg_advisory_xact_lock(_key);
  END IF;
  PERFORM check_fence(_key, _fence, _revision);
  PERFORM set_config('vesseld.save', _key::text, true);
END $$;

-- The last statement before each COMMIT.
CREATE FUNCTION seal(_key bigint, _fence bigint, _revision bigint, _id text, _author bigint)
  RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  _running boolean := (SELECT clock_running = 1 FROM vesseld.save WHERE save_key = _key);
  _last bigint := coalesce((SELECT max(seq) FROM vesseld.events WHERE save_key = _key), 0);
BEGIN
  IF _revision = 0 THEN
    -- With no row there is no fence to raise, so the lease itself must stand.
    PERFORM FROM leases WHERE save = _id AND purpose = 'write' AND holder = _author FOR UPDATE;
    IF NOT FOUND THEN
      PERFORM refuse_late();
    END IF;
    INSERT INTO saves VALUES (_key, _id, _fence, 0, _author) ON CONFLICT DO NOTHING;
  END IF;
  UPDATE saves
    SET revision = revision + 1, author = _author,
        due = CASE WHEN _running THEN coalesce(due, now()) END,
        failures = CASE WHEN _running THEN failures ELSE 0 END,
        parked = parked AND _running,
        last_event = _last,
        logged = CASE WHEN last_event = _last THEN logged ELSE clock_timestamp() END
    WHERE key = _key AND fence = _fence AND revision = _revision;
  IF NOT FOUND THEN
    PERFORM refuse_late();
  END IF;
END $$;

-- For a writer whose connection was lost in COMMIT. The answer is final, since that one is either
-- gone or behind the fence.
CREATE FUNCTION last_commit(_key bigint, _fence bigint)
  RETURNS TABLE (_revision bigint, _author bigint) LANGUAGE plpgsql AS $$
BEGIN
  IF NOT pg_try_advisory_xact_lock(_key) AND
      NOT EXISTS (SELECT FROM saves WHERE key = _key AND fence <> _fence) THEN
    PERFORM oust_writer(_key);
    PERFORM pg_advisory_xact_lock(_key);
  END IF;
  RETURN QUERY SELECT revision, author FROM saves WHERE key = _key;
END $$;

-- It takes the place of seal(), in a transaction that begin_write() has opened.
CREATE FUNCTION erase(_key bigint, _fence bigint, _revision bigint) RETURNS void
  LANGUAGE plpgsql AS $$
DECLARE
  _id text;
  _table text;
BEGIN
  -- Each comes before those that it refers to.
  FOREACH _table IN ARRAY '{events, segments, loads, pipes, edges, parts, islands, vessels, designs,
      catalog, bodies, system, save, outbox, career, ledger, contracts, alarms, crew,
      receipts}'::text[] LOOP
    EXECUTE format('DELETE FROM vesseld_chosen.%I', _table);
  END LOOP;
  DELETE FROM saves WHERE key = _key AND fence = _fence AND revision = _revision
    RETURNING id INTO _id;
  IF NOT FOUND THEN
    PERFORM refuse_late();
  END IF;
  DELETE FROM leases WHERE save = _id AND holder IS NULL;
END $$;
