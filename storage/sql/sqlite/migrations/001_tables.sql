-- Format 1. Columns are named after the fields of the records in schema/records/: a vector takes
-- three, a nested record's are joined to its name, and lists and maps are JSON text. NULL stands
-- for "left out", and in `due` and other limits for "never".

CREATE TABLE save (
  single INTEGER PRIMARY KEY CHECK (single = 1),
  name TEXT,
  epoch TEXT,
  time REAL NOT NULL,
  kernels TEXT,
  observers TEXT,
  observer_leases TEXT,
  settings_step REAL NOT NULL,
  settings_physics_range_load REAL NOT NULL,
  settings_physics_range_unload REAL NOT NULL,
  settings_rails_range_load REAL NOT NULL,
  settings_rails_range_unload REAL NOT NULL,
  settings_gravity TEXT NOT NULL,
  settings_solver_mode TEXT NOT NULL,
  settings_sleep INTEGER NOT NULL,
  settings_rails_drag INTEGER NOT NULL,
  settings_pin_airborne INTEGER NOT NULL,
  resources TEXT,
  fields TEXT,
  clock_running INTEGER NOT NULL,
  clock_rate REAL NOT NULL,
  clock_max_catch_up REAL,
  clock_stop_on TEXT,
  clock_stop_before TEXT,
  clock_margin REAL NOT NULL,
  clock_counted_until REAL,
  clock_owed REAL NOT NULL,
  clock_last_from REAL,
  meta TEXT,
  last_id INTEGER NOT NULL,
  last_revision INTEGER NOT NULL
) STRICT;

CREATE TABLE system (
  single INTEGER PRIMARY KEY CHECK (single = 1),
  name TEXT,
  meta TEXT
) STRICT;

CREATE TABLE bodies (
  ordinal INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  gm REAL NOT NULL,
  radius REAL NOT NULL,
  parent TEXT,
  orbit TEXT,
  soi REAL,
  rotation_period REAL NOT NULL,
  initial_rotation_deg REAL NOT NULL,
  pole_x REAL NOT NULL, pole_y REAL NOT NULL, pole_z REAL NOT NULL,
  zonal TEXT,
  harmonics TEXT,
  magnetic_moment_x REAL, magnetic_moment_y REAL, magnetic_moment_z REAL,
  atmosphere TEXT,
  ocean INTEGER NOT NULL,
  luminosity REAL,
  spice_id INTEGER,
  meta TEXT
) STRICT;

CREATE TABLE catalog (
  ref TEXT NOT NULL,
  revision INTEGER NOT NULL,
  retired INTEGER NOT NULL,
  name TEXT,
  shape TEXT NOT NULL,
  density REAL,
  mass REAL,
  center_of_mass_x REAL, center_of_mass_y REAL, center_of_mass_z REAL,
  inertia TEXT,
  nodes TEXT,
  resources TEXT,
  components TEXT,
  friction REAL,
  restitution REAL,
  crash_speed REAL,
  drag_coefficient REAL,
  cost REAL,
  meta TEXT,
  PRIMARY KEY (ref, revision)
) STRICT;

CREATE TABLE designs (
  id TEXT PRIMARY KEY,
  name TEXT,
  revision INTEGER NOT NULL,
  parts TEXT NOT NULL,
  edges TEXT,
  pipes TEXT,
  mass_override TEXT,
  cost REAL,
  meta TEXT
) STRICT;

CREATE TABLE vessels (
  id TEXT PRIMARY KEY,
  name TEXT,
  design TEXT,
  design_revision INTEGER,
  launched REAL NOT NULL,
  expires REAL,
  expendable INTEGER NOT NULL,
  propagator TEXT NOT NULL,
  gravity TEXT,
  locked_axes TEXT,
  linear_damping REAL NOT NULL,
  angular_damping REAL NOT NULL,
  spice_id INTEGER,
  lease REAL,
  lease_holder TEXT,
  lease_ends REAL,
  docked_to TEXT,
  effects TEXT,
  helm TEXT,
  plan TEXT,
  shortages TEXT,
  tick_due REAL,
  start REAL NOT NULL,
  path_type TEXT NOT NULL,
  path_body TEXT NOT NULL,
  path_time REAL NOT NULL,
  path_position_x REAL NOT NULL, path_position_y REAL NOT NULL, path_position_z REAL NOT NULL,
  path_velocity_x REAL NOT NULL, path_velocity_y REAL NOT NULL, path_velocity_z REAL NOT NULL,
  path_ground_altitude REAL,
  path_afloat INTEGER, path_aloft INTEGER, path_settled INTEGER, path_clamped INTEGER,
  path_spice_id INTEGER,
  path_kernels INTEGER,
  path_was TEXT,
  spin_time REAL NOT NULL,
  spin_rotation_x REAL NOT NULL, spin_rotation_y REAL NOT NULL, spin_rotation_z REAL NOT NULL,
  spin_rotation_w REAL NOT NULL,
  spin_angular_momentum_x REAL NOT NULL, spin_angular_momentum_y REAL NOT NULL,
  spin_angular_momentum_z REAL NOT NULL,
  totals_mass REAL,
  totals_center_of_mass_x REAL, totals_center_of_mass_y REAL, totals_center_of_mass_z REAL,
  totals_inertia_principal_x REAL, totals_inertia_principal_y REAL, totals_inertia_principal_z REAL,
  totals_inertia_frame_x REAL, totals_inertia_frame_y REAL, totals_inertia_frame_z REAL,
  totals_inertia_frame_w REAL,
  dynamics TEXT,
  pointing TEXT,
  resources TEXT,
  economy TEXT,
  searched_from REAL NOT NULL,
  entered_air INTEGER NOT NULL,
  site TEXT,
  simulation TEXT NOT NULL,
  flight TEXT,
  working INTEGER NOT NULL,
  crewed INTEGER NOT NULL,
  feeds_crew INTEGER NOT NULL,
  works_due REAL,
  crash_speed REAL,
  reach REAL NOT NULL,
  drag_area REAL NOT NULL,
  next_type TEXT,
  next_body TEXT,
  due REAL,
  least_radius REAL,
  most_radius REAL,
  mass_override TEXT,
  meta TEXT,
  damage TEXT -- Why it is set aside. Nothing else of it is then read or written.
) STRICT;

-- An advance reads only what is due; an observer, only what shares its heights.
CREATE INDEX vessels_by_due ON vessels (due, id) WHERE due IS NOT NULL;
CREATE INDEX vessels_on_conics ON vessels (path_body, least_radius, most_radius)
  WHERE simulation = 'background' AND path_type = 'conic';
CREATE INDEX vessels_off_conics ON vessels (path_body, least_radius, most_radius)
  WHERE simulation = 'background' AND path_type <> 'conic';
CREATE INDEX vessels_in_bubbles ON vessels (id)
  WHERE simulation <> 'background' OR path_type = 'kernel';
CREATE INDEX vessels_set_aside ON vessels (id) WHERE damage IS NOT NULL;
CREATE INDEX vessels_docked ON vessels (docked_to, id) WHERE docked_to IS NOT NULL;
CREATE INDEX vessels_on_ground
  ON vessels (path_body, path_position_x, path_position_y, path_position_z, reach)
  WHERE path_type = 'pinned';
CREATE INDEX vessels_on_ground_by_reach ON vessels (path_body, reach) WHERE path_type = 'pinned';

CREATE TABLE islands (
  vessel TEXT NOT NULL REFERENCES vessels,
  id TEXT NOT NULL,
  ordinal INTEGER NOT NULL,
  main INTEGER NOT NULL,
  mass REAL NOT NULL,
  center_of_mass_x REAL NOT NULL, center_of_mass_y REAL NOT NULL, center_of_mass_z REAL NOT NULL,
  posture TEXT,
  motion TEXT,
  PRIMARY KEY (vessel, id)
) STRICT, WITHOUT ROWID;

-- A part with a `ref` holds NULL for whatever it takes from the catalogue.
CREATE TABLE parts (
  vessel TEXT NOT NULL,
  id TEXT NOT NULL,
  ordinal INTEGER NOT NULL,
  island TEXT NOT NULL,
  parent TEXT,
  name TEXT,
  ref TEXT,
  ref_revision INTEGER,
  position_x REAL NOT NULL, position_y REAL NOT NULL, position_z REAL NOT NULL,
  rotation_x REAL NOT NULL, rotation_y REAL NOT NULL, rotation_z REAL NOT NULL,
  rotation_w REAL NOT NULL,
  shape TEXT,
  density REAL,
  mass REAL,
  center_of_mass_x REAL, center_of_mass_y REAL, center_of_mass_z REAL,
  inertia TEXT,
  nodes TEXT,
  resources TEXT,
  components TEXT,
  friction REAL,
  restitution REAL,
  crash_speed REAL,
  drag_coefficient REAL,
  cost REAL,
  home TEXT,
  meta TEXT,
  PRIMARY KEY (vessel, id),
  FOREIGN KEY (vessel, island) REFERENCES islands,
  FOREIGN KEY (ref, ref_revision) REFERENCES catalog
) STRICT, WITHOUT ROWID;

CREATE INDEX parts_by_ref ON parts (ref, ref_revision) WHERE ref IS NOT NULL;

CREATE TABLE edges (
  vessel TEXT NOT NULL,
  id TEXT NOT NULL,
  ordinal INTEGER NOT NULL,
  parent TEXT NOT NULL,
  child TEXT NOT NULL,
  parent_node TEXT,
  child_node TEXT,
  anchor_x REAL NOT NULL, anchor_y REAL NOT NULL, anchor_z REAL NOT NULL,
  break_force REAL,
  break_torque REAL,
  crossfeed INTEGER NOT NULL,
  joint TEXT,
  travel REAL,
  hold TEXT,
  docking INTEGER NOT NULL,
  home TEXT,
  meta TEXT,
  PRIMARY KEY (vessel, id),
  FOREIGN KEY (vessel, parent) REFERENCES parts,
  FOREIGN KEY (vessel, child) REFERENCES parts
) STRICT, WITHOUT ROWID;

-- What each edge bore in the last physics step, as lists by the edges' `ordinal`, with -1 for one
-- that has been through none.
CREATE TABLE loads (
  vessel TEXT PRIMARY KEY REFERENCES vessels,
  forces TEXT NOT NULL,
  torques TEXT NOT NULL
) STRICT;

CREATE TABLE pipes (
  vessel TEXT NOT NULL,
  ordinal INTEGER NOT NULL,
  "from" TEXT NOT NULL,
  "to" TEXT NOT NULL,
  resource TEXT,
  max_rate REAL,
  meta TEXT,
  PRIMARY KEY (vessel, ordinal),
  FOREIGN KEY (vessel, "from") REFERENCES parts,
  FOREIGN KEY (vessel, "to") REFERENCES parts
) STRICT, WITHOUT ROWID;

-- Each vessel's past: the anchors that held before its present one.
CREATE TABLE segments (
  vessel TEXT NOT NULL REFERENCES vessels,
  start REAL NOT NULL,
  "end" REAL NOT NULL,
  path_type TEXT NOT NULL,
  path_body TEXT NOT NULL,
  path_time REAL NOT NULL,
  path_position_x REAL NOT NULL, path_position_y REAL NOT NULL, path_position_z REAL NOT NULL,
  path_velocity_x REAL NOT NULL, path_velocity_y REAL NOT NULL, path_velocity_z REAL NOT NULL,
  path_ground_altitude REAL,
  path_afloat INTEGER, path_aloft INTEGER, path_settled INTEGER, path_clamped INTEGER,
  path_spice_id INTEGER,
  path_kernels INTEGER,
  path_was TEXT,
  spin_time REAL NOT NULL,
  spin_rotation_x REAL NOT NULL, spin_rotation_y REAL NOT NULL, spin_rotation_z REAL NOT NULL,
  spin_rotation_w REAL NOT NULL,
  spin_angular_momentum_x REAL NOT NULL, spin_angular_momentum_y REAL NOT NULL,
  spin_angular_momentum_z REAL NOT NULL,
  totals_mass REAL,
  totals_center_of_mass_x REAL, totals_center_of_mass_y REAL, totals_center_of_mass_z REAL,
  totals_inertia_principal_x REAL, totals_inertia_principal_y REAL, totals_inertia_principal_z REAL,
  totals_inertia_frame_x REAL, totals_inertia_frame_y REAL, totals_inertia_frame_z REAL,
  totals_inertia_frame_w REAL,
  dynamics TEXT,
  pointing TEXT,
  resources TEXT,
  economy TEXT,
  PRIMARY KEY (vessel, "end")
) STRICT, WITHOUT ROWID;

CREATE INDEX segments_by_end ON segments ("end");

-- The log outlives a deleted vessel, so `vessel` is no foreign key.
CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  time REAL NOT NULL,
  type TEXT NOT NULL,
  vessel TEXT,
  vessel_name TEXT,
  expendable INTEGER NOT NULL,
  message TEXT NOT NULL,
  "from" TEXT,
  "to" TEXT,
  body TEXT,
  speed REAL,
  other TEXT,
  part TEXT,
  edge TEXT,
  kept TEXT,
  absorbed TEXT,
  new_vessels TEXT,
  resource TEXT,
  command TEXT,
  contract TEXT,
  alarm TEXT,
  crew TEXT,
  amount REAL
) STRICT;

CREATE INDEX events_by_vessel ON events (vessel, seq);

-- `funds` is the last balance in the ledger. Both leave out the days that have ended since `booked`.
CREATE TABLE career (
  single INTEGER PRIMARY KEY CHECK (single = 1),
  funds REAL,
  reputation REAL NOT NULL,
  science REAL NOT NULL,
  income REAL NOT NULL,
  upkeep REAL NOT NULL,
  day REAL NOT NULL,
  meta TEXT,
  booked REAL NOT NULL
) STRICT;

CREATE TABLE ledger (
  seq INTEGER PRIMARY KEY,
  time REAL NOT NULL,
  type TEXT NOT NULL,
  amount REAL NOT NULL,
  balance REAL NOT NULL,
  memo TEXT,
  vessel TEXT,
  contract TEXT,
  days INTEGER,
  first_day REAL,
  meta TEXT
) STRICT;

-- These three may name a vessel that is gone, so `vessel` is no foreign key.
CREATE TABLE contracts (
  id TEXT PRIMARY KEY,
  name TEXT,
  status TEXT NOT NULL,
  vessel TEXT,
  conditions TEXT,
  deadline REAL,
  reward_funds REAL NOT NULL, reward_reputation REAL NOT NULL, reward_science REAL NOT NULL,
  penalty_funds REAL NOT NULL, penalty_reputation REAL NOT NULL, penalty_science REAL NOT NULL,
  closed REAL,
  completed_by TEXT,
  meta TEXT,
  due REAL,
  carrier TEXT
) STRICT;

CREATE INDEX contracts_active ON contracts (id) WHERE status = 'active';

CREATE TABLE alarms (
  id TEXT PRIMARY KEY,
  name TEXT,
  type TEXT NOT NULL,
  vessel TEXT,
  time REAL,
  event TEXT,
  resource TEXT,
  lead REAL NOT NULL,
  status TEXT NOT NULL,
  expected REAL,
  fired REAL,
  meta TEXT,
  "set" REAL NOT NULL,
  recheck REAL,
  carrier TEXT
) STRICT;

CREATE INDEX alarms_pending ON alarms (id) WHERE status = 'pending';

-- Those who are aboard are read and written with their vessel's parts.
CREATE TABLE crew (
  id TEXT PRIMARY KEY,
  name TEXT,
  role TEXT,
  supplies TEXT NOT NULL,
  meta TEXT,
  status TEXT NOT NULL,
  vessel TEXT,
  part TEXT,
  lost REAL,
  cause TEXT
) STRICT;

CREATE INDEX crew_aboard ON crew (vessel, id) WHERE status = 'aboard';

-- The log is the queue of every webhook, and a row here is how far along it one has got. `webhook`
-- is a hash, because a URL may hold a secret.
CREATE TABLE outbox (
  webhook TEXT PRIMARY KEY,
  delivered INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  retry_at REAL,
  failure TEXT
) STRICT;

-- What was answered to each recent request that had an Idempotency-Key. `key` and `request` are
-- hashes. An advance that is not `settled` has its target in `body`, and a retry resumes it.
-- `position` is a running total of the rows' sizes, by which the oldest are forgotten.
CREATE TABLE receipts (
  key TEXT PRIMARY KEY,
  request TEXT NOT NULL,
  settled INTEGER NOT NULL,
  status INTEGER NOT NULL,
  location TEXT,
  etag TEXT,
  body TEXT NOT NULL,
  position INTEGER NOT NULL UNIQUE
) STRICT;
