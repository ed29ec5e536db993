-- The records of jobs. A job runs in the process that took it, which holds it under a lease and
-- reports here. Any process may read it, or ask it to stop.

CREATE SEQUENCE job_numbers;

CREATE TABLE jobs (
  number bigint PRIMARY KEY,
  save text COLLATE "C" NOT NULL, -- It may have been deleted since.
  key text COLLATE "C",           -- NULL if it had none, or if a repeat should start another job.
  request text,
  holder bigint NOT NULL,
  ends timestamptz NOT NULL,      -- Its lease, which is in the past once it has ended.
  cancelling boolean NOT NULL DEFAULT false,
  state text NOT NULL DEFAULT 'running',
  progress float8 NOT NULL DEFAULT 0,
  result json,
  failure text,
  UNIQUE (save, key)
) WITH (fillfactor = 70);

CREATE INDEX jobs_by_save ON jobs (save, number);

CREATE FUNCTION job_id(_number bigint) RETURNS text LANGUAGE sql
  RETURN 'job-' || lpad(_number::text, 13, '0');

CREATE FUNCTION job_document(_job jobs) RETURNS text LANGUAGE sql
  RETURN json_build_object('id', job_id(_job.number), 'state', _job.state,
    'progress', _job.progress, 'result', _job.result, 'failure', _job.failure)::text;

-- Comes before every look at a save's jobs. It judges a lease as `binds` does, but for good: a
-- holder that comes back finds that its job has ended.
CREATE FUNCTION fail_lost_jobs(_save text, _asker bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE jobs
    SET state = 'failed', key = NULL, ends = now(),
        failure = 'its service died, stalled or lost the database; what it committed is kept, and '
                  'a retry with its Idempotency-Key resumes it'
    WHERE save = _save AND CASE WHEN state <> 'running' THEN false
                                WHEN ends < clock_timestamp() THEN true
                                WHEN holder = _asker THEN false
                                ELSE pg_try_advisory_xact_lock(holder) END;
END $$;

-- Of those that have ended, keeps a save's last `_most`, and none from before the last `_most_in_all`.
CREATE FUNCTION forget_jobs(_save text, _newest bigint, _most bigint, _most_in_all bigint)
  RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM jobs WHERE number = ANY (ARRAY(
    SELECT number FROM jobs WHERE save = _save AND state <> 'running' AND number <=
      (SELECT number FROM jobs WHERE save = _save ORDER BY number DESC OFFSET _most LIMIT 1)
    FOR UPDATE SKIP LOCKED));
  DELETE FROM jobs WHERE number = ANY (ARRAY(
    SELECT number FROM jobs WHERE number <= _newest - _most_in_all AND ends < clock_timestamp()
    FOR UPDATE SKIP LOCKED));
END $$;

-- Gives the job that has the key, with a NULL `_number`. Failing that it gives a new one, or no row
-- unless the holder `_has_room`.
CREATE FUNCTION enter_job(_save text, _key text, _asked text, _holder bigint, _seconds float8,
                          _has_room boolean, _most bigint, _most_in_all bigint)
  RETURNS TABLE (_document text, _number bigint, _request text) LANGUAGE plpgsql AS $$
DECLARE
  _drawn bigint := nextval('job_numbers');
  _job jobs;
BEGIN
  PERFORM fail_lost_jobs(_save, _holder);
  IF _has_room THEN
    INSERT INTO jobs VALUES (_drawn, _save, _key, _asked, _holder, from_now(_seconds))
      ON CONFLICT (save, key) DO UPDATE SET key = excluded.key RETURNING * INTO _job;
    PERFORM forget_jobs(_save, _drawn, _most, _most_in_all);
  ELSE
    SELECT * INTO _job FROM jobs WHERE save = _save AND key = _key;
  END IF;
  RETURN QUERY SELECT job_document(_job), CASE WHEN _job.number = _drawn THEN _drawn END,
    _job.request WHERE _job.number IS NOT NULL;
END $$;

-- Stores the holder's account of a job, and renews its lease. Gives 1 if it has been asked to stop,
-- and no row if it had ended already.
CREATE FUNCTION report_job(_number bigint, _record json, _keeps_key boolean, _seconds float8)
  RETURNS SETOF bigint LANGUAGE plpgsql AS $$
DECLARE
  _running boolean := _record ->> 'state' = 'running';
BEGIN
  PERFORM skip_sync() WHERE _running;
  RETURN QUERY UPDATE jobs
    SET state = _record ->> 'state', progress = (_record ->> 'progress')::float8,
        result = _record -> 'result', failure = _record ->> 'failure',
        key = CASE WHEN _keeps_key THEN key END,
        ends = CASE WHEN _running THEN from_now(_seconds) ELSE now() END
    WHERE number = _number AND state = 'running'
    RETURNING cancelling::int::bigint;
END $$;

-- Gives the job `_id`, or all of the save's if that is NULL.
CREATE FUNCTION read_jobs(_save text, _id text, _asker bigint) RETURNS SETOF text
  LANGUAGE plpgsql AS $$
BEGIN
  PERFORM fail_lost_jobs(_save, _asker);
  RETURN QUERY SELECT job_document(jobs) FROM jobs
    WHERE save = _save AND (_id IS NULL OR job_id(number) = _id) ORDER BY number;
END $$;

-- In the deletion's own transaction, so that no later save of that id can meet these keys.
CREATE FUNCTION drop_job_keys() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE vesseld.jobs SET key = NULL WHERE save = OLD.id AND key IS NOT NULL;
  RETURN NULL;
END $$;

CREATE TRIGGER drops_job_keys AFTER DELETE ON saves FOR EACH ROW EXECUTE FUNCTION drop_job_keys();
