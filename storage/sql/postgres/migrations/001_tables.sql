-- The tables of ../../sqlite/migrations/001_tables.sql, which says what they hold, for all saves at
-- once. Text that is a key sorts by its bytes, as it does there, whatever the database's locale.

CREATE SEQUENCE keys;

-- The save that this transaction is about.
CREATE FUNCTION chosen_key() RETURNS bigint LANGUAGE sql STABLE
  RETURN current_setting('vesseld.save')::bigint;

CREATE TABLE save (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  single bigint NOT NULL CHECK (single = 1),
  name text,
  epoch text,
  time float8 NOT NULL,
  kernels text,
  observers text,
  observer_leases text,
  settings_step float8 NOT NULL,
  settings_physics_range_load float8 NOT NULL,
  settings_physics_range_unload float8 NOT NULL,
  settings_rails_range_load float8 NOT NULL,
  settings_rails_range_unload float8 NOT NULL,
  settings_gravity text NOT NULL,
  settings_solver_mode text NOT NULL,
  settings_sleep bigint NOT NULL,
  settings_rails_drag bigint NOT NULL,
  settings_pin_airborne bigint NOT NULL,
  resources text,
  fields text,
  clock_running bigint NOT NULL,
  clock_rate float8 NOT NULL,
  clock_max_catch_up float8,
  clock_stop_on text,
  clock_stop_before text,
  clock_margin float8 NOT NULL,
  clock_counted_until float8,
  clock_owed float8 NOT NULL,
  clock_last_from float8,
  meta text,
  last_id bigint NOT NULL,
  last_revision bigint NOT NULL,
  PRIMARY KEY (save_key, single)
);

CREATE TABLE system (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  single bigint NOT NULL CHECK (single = 1),
  name text,
  meta text,
  generation bigint NOT NULL DEFAULT nextval('keys'),
  PRIMARY KEY (save_key, single)
);

CREATE TABLE bodies (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  ordinal bigint NOT NULL,
  name text NOT NULL,
  gm float8 NOT NULL,
  radius float8 NOT NULL,
  parent text COLLATE "C",
  orbit text,
  soi float8,
  rotation_period float8 NOT NULL,
  initial_rotation_deg float8 NOT NULL,
  pole_x float8 NOT NULL, pole_y float8 NOT NULL, pole_z float8 NOT NULL,
  zonal text,
  harmonics text,
  magnetic_moment_x float8, magnetic_moment_y float8, magnetic_moment_z float8,
  atmosphere text,
  ocean bigint NOT NULL,
  luminosity float8,
  spice_id bigint,
  meta text,
  PRIMARY KEY (save_key, ordinal)
);

CREATE TABLE catalog (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  ref text COLLATE "C" NOT NULL,
  revision bigint NOT NULL,
  retired bigint NOT NULL,
  name text,
  shape text NOT NULL,
  density float8,
  mass float8,
  center_of_mass_x float8, center_of_mass_y float8, center_of_mass_z float8,
  inertia text,
  nodes text,
  resources text,
  components text,
  friction float8,
  restitution float8,
  crash_speed float8,
  drag_coefficient float8,
  cost float8,
  meta text,
  PRIMARY KEY (save_key, ref, revision)
);

CREATE TABLE designs (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  id text COLLATE "C" NOT NULL,
  name text,
  revision bigint NOT NULL,
  parts text NOT NULL,
  edges text,
  pipes text,
  mass_override text,
  cost float8,
  meta text,
  PRIMARY KEY (save_key, id)
);

CREATE TABLE vessels (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  id text COLLATE "C" NOT NULL,
  name text,
  design text,
  design_revision bigint,
  launched float8 NOT NULL,
  expires float8,
  expendable bigint NOT NULL,
  propagator text NOT NULL,
  gravity text,
  locked_axes text,
  linear_damping float8 NOT NULL,
  angular_damping float8 NOT NULL,
  spice_id bigint,
  lease float8,
  lease_holder text,
  lease_ends float8,
  docked_to text COLLATE "C",
  effects text,
  helm text,
  plan text,
  shortages text,
  tick_due float8,
  start float8 NOT NULL,
  path_type text NOT NULL,
  path_body text COLLATE "C" NOT NULL,
  path_time float8 NOT NULL,
  path_position_x float8 NOT NULL, path_position_y float8 NOT NULL, path_position_z float8 NOT NULL,
  path_velocity_x float8 NOT NULL, path_velocity_y float8 NOT NULL, path_velocity_z float8 NOT NULL,
  path_ground_altitude float8,
  path_afloat bigint, path_aloft bigint, path_settled bigint, path_clamped bigint,
  path_spice_id bigint,
  path_kernels bigint,
  path_was text,
  spin_time float8 NOT NULL,
  spin_rotation_x float8 NOT NULL, spin_rotation_y float8 NOT NULL, spin_rotation_z float8 NOT NULL,
  spin_rotation_w float8 NOT NULL,
  spin_angular_momentum_x float8 NOT NULL, spin_angular_momentum_y float8 NOT NULL,
  spin_angular_momentum_z float8 NOT NULL,
  totals_mass float8,
  totals_center_of_mass_x float8, totals_center_of_mass_y float8, totals_center_of_mass_z float8,
  totals_inertia_principal_x float8, totals_inertia_principal_y float8,
  totals_inertia_principal_z float8,
  totals_inertia_frame_x float8, totals_inertia_frame_y float8, totals_inertia_frame_z float8,
  totals_inertia_frame_w float8,
  dynamics text,
  pointing text,
  resources text,
  economy text,
  searched_from float8 NOT NULL,
  entered_air bigint NOT NULL,
  site text,
  simulation text NOT NULL,
  flight text,
  working bigint NOT NULL,
  crewed bigint NOT NULL,
  feeds_crew bigint NOT NULL,
  works_due float8,
  crash_speed float8,
  reach float8 NOT NULL,
  drag_area float8 NOT NULL,
  next_type text,
  next_body text,
  due float8,
  least_radius float8,
  most_radius float8,
  mass_override text,
  meta text,
  damage text,
  PRIMARY KEY (save_key, id)
);

CREATE INDEX vessels_by_due ON vessels (save_key, due, id) WHERE due IS NOT NULL;
CREATE INDEX vessels_on_conics ON vessels (save_key, path_body, least_radius, most_radius)
  WHERE simulation = 'background' AND path_type = 'conic';
CREATE INDEX vessels_off_conics ON vessels (save_key, path_body, least_radius, most_radius)
  WHERE simulation = 'background' AND path_type <> 'conic';
CREATE INDEX vessels_in_bubbles ON vessels (save_key, id)
  WHERE simulation <> 'background' OR path_type = 'kernel';
CREATE INDEX vessels_set_aside ON vessels (save_key, id) WHERE damage IS NOT NULL;
CREATE INDEX vessels_docked ON vessels (save_key, docked_to, id) WHERE docked_to IS NOT NULL;
CREATE INDEX vessels_on_ground
  ON vessels (save_key, path_body, path_position_x, path_position_y, path_position_z, reach)
  WHERE path_type = 'pinned';
CREATE INDEX vessels_on_ground_by_reach ON vessels (save_key, path_body, reach)
  WHERE path_type = 'pinned';

CREATE TABLE islands (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  vessel text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  ordinal bigint NOT NULL,
  main bigint NOT NULL,
  mass float8 NOT NULL,
  center_of_mass_x float8 NOT NULL, center_of_mass_y float8 NOT NULL,
  center_of_mass_z float8 NOT NULL,
  posture text,
  motion text,
  PRIMARY KEY (save_key, vessel, id),
  FOREIGN KEY (save_key, vessel) REFERENCES vessels
);

-- Parts, edges and pipes have no foreign keys to one another or to islands. Each deleted row would
-- cost a search through all that the vessel has just lost, which stay in the index until a vacuum.
CREATE TABLE parts (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  vessel text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  ordinal bigint NOT NULL,
  island text COLLATE "C" NOT NULL,
  parent text COLLATE "C",
  name text,
  ref text COLLATE "C",
  ref_revision bigint,
  position_x float8 NOT NULL, position_y float8 NOT NULL, position_z float8 NOT NULL,
  rotation_x float8 NOT NULL, rotation_y float8 NOT NULL, rotation_z float8 NOT NULL,
  rotation_w float8 NOT NULL,
  shape text,
  density float8,
  mass float8,
  center_of_mass_x float8, center_of_mass_y float8, center_of_mass_z float8,
  inertia text,
  nodes text,
  resources text,
  components text,
  friction float8,
  restitution float8,
  crash_speed float8,
  drag_coefficient float8,
  cost float8,
  home text,
  meta text,
  PRIMARY KEY (save_key, vessel, id),
  FOREIGN KEY (save_key, vessel) REFERENCES vessels,
  FOREIGN KEY (save_key, ref, ref_revision) REFERENCES catalog
);

CREATE INDEX parts_by_ref ON parts (save_key, ref, ref_revision) WHERE ref IS NOT NULL;

CREATE TABLE edges (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  vessel text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  ordinal bigint NOT NULL,
  parent text COLLATE "C" NOT NULL,
  child text COLLATE "C" NOT NULL,
  parent_node text,
  child_node text,
  anchor_x float8 NOT NULL, anchor_y float8 NOT NULL, anchor_z float8 NOT NULL,
  break_force float8,
  break_torque float8,
  crossfeed bigint NOT NULL,
  joint text,
  travel float8,
  hold text,
  docking bigint NOT NULL,
  home text,
  meta text,
  PRIMARY KEY (save_key, vessel, id),
  FOREIGN KEY (save_key, vessel) REFERENCES vessels
);

CREATE TABLE loads (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  vessel text COLLATE "C" NOT NULL,
  forces text NOT NULL,
  torques text NOT NULL,
  PRIMARY KEY (save_key, vessel),
  FOREIGN KEY (save_key, vessel) REFERENCES vessels
);

CREATE TABLE pipes (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  vessel text COLLATE "C" NOT NULL,
  ordinal bigint NOT NULL,
  "from" text COLLATE "C" NOT NULL,
  "to" text COLLATE "C" NOT NULL,
  resource text,
  max_rate float8,
  meta text,
  PRIMARY KEY (save_key, vessel, ordinal),
  FOREIGN KEY (save_key, vessel) REFERENCES vessels
);

CREATE TABLE segments (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  vessel text COLLATE "C" NOT NULL,
  start float8 NOT NULL,
  "end" float8 NOT NULL,
  path_type text NOT NULL,
  path_body text COLLATE "C" NOT NULL,
  path_time float8 NOT NULL,
  path_position_x float8 NOT NULL, path_position_y float8 NOT NULL, path_position_z float8 NOT NULL,
  path_velocity_x float8 NOT NULL, path_velocity_y float8 NOT NULL, path_velocity_z float8 NOT NULL,
  path_ground_altitude float8,
  path_afloat bigint, path_aloft bigint, path_settled bigint, path_clamped bigint,
  path_spice_id bigint,
  path_kernels bigint,
  path_was text,
  spin_time float8 NOT NULL,
  spin_rotation_x float8 NOT NULL, spin_rotation_y float8 NOT NULL, spin_rotation_z float8 NOT NULL,
  spin_rotation_w float8 NOT NULL,
  spin_angular_momentum_x float8 NOT NULL, spin_angular_momentum_y float8 NOT NULL,
  spin_angular_momentum_z float8 NOT NULL,
  totals_mass float8,
  totals_center_of_mass_x float8, totals_center_of_mass_y float8, totals_center_of_mass_z float8,
  totals_inertia_principal_x float8, totals_inertia_principal_y float8,
  totals_inertia_principal_z float8,
  totals_inertia_frame_x float8, totals_inertia_frame_y float8, totals_inertia_frame_z float8,
  totals_inertia_frame_w float8,
  dynamics text,
  pointing text,
  resources text,
  economy text,
  PRIMARY KEY (save_key, vessel, "end"),
  FOREIGN KEY (save_key, vessel) REFERENCES vessels
);

-- Every row meets the condition, but only the statement that forgets old ones says so. Otherwise the
-- planner, while the table looks small, goes through all of a save's here to find one vessel's.
CREATE INDEX segments_by_end ON segments (save_key, "end") WHERE start <= "end";

CREATE TABLE events (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  seq bigint NOT NULL,
  time float8 NOT NULL,
  type text NOT NULL,
  vessel text COLLATE "C",
  vessel_name text,
  expendable bigint NOT NULL,
  message text NOT NULL,
  "from" text,
  "to" text,
  body text,
  speed float8,
  other text,
  part text,
  edge text,
  kept text,
  absorbed text,
  new_vessels text,
  resource text,
  command text,
  contract text,
  alarm text,
  crew text,
  amount float8,
  PRIMARY KEY (save_key, seq)
);

CREATE INDEX events_by_vessel ON events (save_key, vessel, seq);

CREATE TABLE career (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  single bigint NOT NULL CHECK (single = 1),
  funds float8,
  reputation float8 NOT NULL,
  science float8 NOT NULL,
  income float8 NOT NULL,
  upkeep float8 NOT NULL,
  day float8 NOT NULL,
  meta text,
  booked float8 NOT NULL,
  PRIMARY KEY (save_key, single)
);

CREATE TABLE ledger (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  seq bigint NOT NULL,
  time float8 NOT NULL,
  type text NOT NULL,
  amount float8 NOT NULL,
  balance float8 NOT NULL,
  memo text,
  vessel text COLLATE "C",
  contract text,
  days bigint,
  first_day float8,
  meta text,
  PRIMARY KEY (save_key, seq)
);

CREATE TABLE contracts (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  id text COLLATE "C" NOT NULL,
  name text,
  status text NOT NULL,
  vessel text COLLATE "C",
  conditions text,
  deadline float8,
  reward_funds float8 NOT NULL, reward_reputation float8 NOT NULL, reward_science float8 NOT NULL,
  penalty_funds float8 NOT NULL, penalty_reputation float8 NOT NULL,
  penalty_science float8 NOT NULL,
  closed float8,
  completed_by text,
  meta text,
  due float8,
  carrier text,
  PRIMARY KEY (save_key, id)
);

CREATE INDEX contracts_active ON contracts (save_key, id) WHERE status = 'active';

CREATE TABLE alarms (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  id text COLLATE "C" NOT NULL,
  name text,
  type text NOT NULL,
  vessel text COLLATE "C",
  time float8,
  event text,
  resource text,
  lead float8 NOT NULL,
  status text NOT NULL,
  expected float8,
  fired float8,
  meta text,
  "set" float8 NOT NULL,
  recheck float8,
  carrier text,
  PRIMARY KEY (save_key, id)
);

CREATE INDEX alarms_pending ON alarms (save_key, id) WHERE status = 'pending';

CREATE TABLE crew (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  id text COLLATE "C" NOT NULL,
  name text,
  role text,
  supplies text NOT NULL,
  meta text,
  status text NOT NULL,
  vessel text COLLATE "C",
  part text,
  lost float8,
  cause text,
  PRIMARY KEY (save_key, id)
);

CREATE INDEX crew_aboard ON crew (save_key, vessel, id) WHERE status = 'aboard';

CREATE TABLE outbox (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  webhook text COLLATE "C" NOT NULL,
  delivered bigint NOT NULL,
  attempts bigint NOT NULL,
  retry_at float8,
  failure text,
  PRIMARY KEY (save_key, webhook)
);

CREATE TABLE receipts (
  save_key bigint NOT NULL DEFAULT chosen_key(),
  key text COLLATE "C" NOT NULL,
  request text NOT NULL,
  settled bigint NOT NULL,
  status bigint NOT NULL,
  location text,
  etag text,
  body text NOT NULL,
  position bigint NOT NULL,
  PRIMARY KEY (save_key, key),
  UNIQUE (save_key, position)
);

-- A save that is being made is known only by the key of its request.
CREATE INDEX receipts_of_new_saves ON receipts (key) WHERE location LIKE '/v1/saves/%'
  AND location NOT LIKE '/v1/saves/%/%';

-- As in SQLite, a row that comes with no `seq` gets the next of its save.
CREATE FUNCTION number_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.seq := coalesce((SELECT max(seq) FROM vesseld.events WHERE save_key = NEW.save_key), 0) + 1;
  RETURN NEW;
END $$;

CREATE FUNCTION number_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.seq := coalesce((SELECT max(seq) FROM vesseld.ledger WHERE save_key = NEW.save_key), 0) + 1;
  RETURN NEW;
END $$;

CREATE TRIGGER numbering BEFORE INSERT ON events
  FOR EACH ROW WHEN (NEW.seq IS NULL) EXECUTE FUNCTION number_event();
CREATE TRIGGER numbering BEFORE INSERT ON ledger
  FOR EACH ROW WHEN (NEW.seq IS NULL) EXECUTE FUNCTION number_entry();

-- The store's statements find these views first, and so can neither see nor change another save.
CREATE SCHEMA vesseld_chosen;
DO $$
DECLARE
  name text;
BEGIN
  FOR name IN SELECT table_name FROM information_schema.columns
              WHERE table_schema = 'vesseld' AND column_name = 'save_key' LOOP
    EXECUTE format('CREATE VIEW vesseld_chosen.%1$I AS '
                   'SELECT * FROM vesseld.%1$I WHERE save_key = vesseld.chosen_key()', name);
  END LOOP;
END $$;
