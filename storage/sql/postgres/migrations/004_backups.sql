-- A backup is a save's SQLite file, in chunks. It goes by the save's id, and so outlives the save.
-- Deleting its row deletes all of it.

CREATE TABLE backups (
  key bigint PRIMARY KEY,
  save text COLLATE "C" NOT NULL,
  number bigint NOT NULL,
  made timestamptz NOT NULL,
  reason text NOT NULL,
  bytes bigint NOT NULL,
  UNIQUE (save, number)
);

-- These are written first, so that a number is held only for the moment before the commit.
CREATE TABLE backup_chunks (
  backup bigint NOT NULL REFERENCES backups ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
  start bigint NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (backup, start)
);

-- Of two that finish together, one finds its number taken and tries the next.
CREATE FUNCTION number_backup(_key bigint, _save text, _reason text, _bytes bigint)
  RETURNS backups LANGUAGE plpgsql AS $$
DECLARE
  _made backups;
BEGIN
  LOOP
    INSERT INTO backups
      SELECT _key, _save, coalesce(max(number), 0) + 1, clock_timestamp(), _reason, _bytes
      FROM backups WHERE save = _save
      ON CONFLICT (save, number) DO NOTHING RETURNING * INTO _made;
    EXIT WHEN FOUND;
  END LOOP;
  RETURN _made;
END $$;
