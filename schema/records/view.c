#include "schema/records/view.h"

#define NUMBER(record, member, units, text) FIELD(record, member, NUMBER_TYPE, text), .unit = units
#define VECTOR(record, member, units, text) FIELD(record, member, VECTOR_TYPE, text), .unit = units

static const field ORBIT_FIELDS[] = {
    {FIELD(orbit_view, body, TEXT_TYPE, "What it orbits.")},
    {NUMBER(orbit_view, time, "s", "When the elements hold.")},
    {NUMBER(orbit_view, semi_major_axis, "m", "Negative for a hyperbola, null for a parabola.")},
    {FIELD(orbit_view, eccentricity, NUMBER_TYPE, "0 is circular.")},
    {NUMBER(orbit_view, inclination_deg, "degrees", "To the body's equator.")},
    {NUMBER(orbit_view, ascending_node_deg, "degrees", "0 if equatorial.")},
    {NUMBER(orbit_view, periapsis_argument_deg, "degrees", "0 if circular.")},
    {NUMBER(orbit_view, mean_anomaly_deg, "degrees", "From periapsis.")},
    {NUMBER(orbit_view, periapsis_altitude, "m", "Above the body's radius.")},
    {NUMBER(orbit_view, apoapsis_altitude, "m", "Null if the orbit is open.")},
    {NUMBER(orbit_view, period, "s", "Null if the orbit is open.")},
};
static const value_type ORBIT = {
    RECORD(orbit_view, "elements", ORBIT_FIELDS, "The osculating conic."), .writes_nulls = true};

static const field SURFACE_FIELDS[] = {
    {NUMBER(surface_view, latitude_deg, "degrees", "North of the equator.")},
    {NUMBER(surface_view, longitude_deg, "degrees", "East, from -180 to 180.")},
    {NUMBER(surface_view, altitude, "m", "Above the body's radius.")},
    {NUMBER(surface_view, speed, "m/s", "Over the turning ground.")},
};
static const value_type SURFACE = {
    RECORD(surface_view, "surface", SURFACE_FIELDS, "A place over a body's surface.")};

static const char *const SITUATIONS[] = {NULL,     "orbiting", "escaping", "suborbital",
                                         "flying", "landed",   "splashed", "destroyed"};
static const value_type SITUATION = {CHOICE(SITUATIONS)};

static const field STATE_FIELDS[] = {
    {NUMBER(state_view, time, "s", "Since the save's epoch."), .required = true},
    {UTC_FIELD(state_view)},
    {FIELD(state_view, body, TEXT_TYPE, "What the vectors are relative to.")},
    {FIELD(state_view, frame, FRAME_CHOICE, "The axes: inertial, or turning with the body."),
     .required = true},
    {VECTOR(state_view, position, "m", "Of the centre of mass.")},
    {VECTOR(state_view, velocity, "m/s", "Of the centre of mass.")},
    {FIELD(state_view, rotation, ROTATION_TYPE, "From design axes to the frame's.")},
    {VECTOR(state_view, angular_velocity, "rad/s", "Relative to the frame.")},
    {VECTOR(state_view, acceleration, "m/s²", "Of the centre of mass, gravity included.")},
    {VECTOR(state_view, angular_acceleration, "rad/s²", "Relative to the frame.")},
    {VECTOR(state_view, angular_momentum, "kg·m²/s", "About the centre of mass.")},
    {NUMBER(state_view, mass, "kg", "With resources.")},
    {FIELD(state_view, situation, SITUATION, "About the body whose sphere it is in.")},
    {FIELD(state_view, simulation, SIMULATION_CHOICE,
           "Null in a prediction, if it depends on other vessels.")},
    {FIELD(state_view, pinned, BOOLEAN_TYPE, "Whether it is fixed to the turning body."),
     .required = true},
    {FIELD(state_view, orbit, ORBIT, "Null on the ground, and without gravity."),
     .form = FORM_OPTIONAL},
    {FIELD(state_view, surface, SURFACE, "Null if the body has none."), .form = FORM_OPTIONAL},
    {FIELD(state_view, resources, STOCK_RECORD, "Summed over its parts, by name."),
     .form = FORM_MAP, .required = true},
};
const value_type STATE_VIEW = {RECORD(state_view, "state", STATE_FIELDS, "A vessel at one time."),
                               .writes_nulls = true};

static const field LISTED_STATE_FIELDS[] = {
    {FIELD(listed_state, id, ID_TYPE, "The vessel's."), .required = true},
    {EMBED(listed_state, state, STATE_VIEW)},
};
const value_type LISTED_STATE = {
    RECORD(listed_state, "listed_state", LISTED_STATE_FIELDS, "A state, with its vessel's id.")};

static const field VESSEL_FIELDS[] = {
    {EMBED(vessel_view, vessel, VESSEL_IDENTITY)},
    {FIELD_AT(vessel_view, vessel.damage, "damage", TEXT_TYPE,
              "Why it is set aside, if it is. It then has no place, and can only be deleted.")},
    {FIELD(vessel_view, state, STATE_VIEW, "Now."), .required = true},
};
const value_type VESSEL_VIEW = {
    RECORD(vessel_view, "vessel", VESSEL_FIELDS, "A vessel, and its state.")};

static const field ISLAND_FIELDS[] = {
    {EMBED(island_view, island, ISLAND_SUMMARY)},
    {VECTOR(island_view, position, "m", "Of its centre of mass, relative to the vessel's body.")},
    {VECTOR(island_view, velocity, "m/s", "Of its centre of mass.")},
    {FIELD(island_view, rotation, ROTATION_TYPE, "From design axes to inertial axes.")},
    {VECTOR(island_view, angular_velocity, "rad/s", "In inertial axes.")},
};
const value_type ISLAND_VIEW = {
    RECORD(island_view, "island", ISLAND_FIELDS, "Parts joined by rigid edges, and their state.")};

static const field BODY_STATE_FIELDS[] = {
    {NUMBER(body_state_view, time, "s", "Since the save's epoch."), .required = true},
    {UTC_FIELD(body_state_view)},
    {FIELD(body_state_view, body, TEXT_TYPE, "What it is relative to."), .required = true},
    {VECTOR(body_state_view, position, "m", "In inertial axes."), .required = true},
    {VECTOR(body_state_view, velocity, "m/s", "In inertial axes."), .required = true},
    {FIELD(body_state_view, rotation, ROTATION_TYPE, "From its turning axes to inertial axes."),
     .required = true},
    {VECTOR(body_state_view, angular_velocity, "rad/s", "In inertial axes."), .required = true},
    {FIELD(body_state_view, orbit, ORBIT, "About its parent."), .form = FORM_OPTIONAL},
};
const value_type BODY_STATE_VIEW = {
    RECORD(body_state_view, "body_state", BODY_STATE_FIELDS, "A body at one time."),
    .writes_nulls = true};

static const field SEGMENT_FIELDS[] = {
    {FIELD(segment_view, body, TEXT_TYPE, "Whose sphere it is in."), .required = true},
    {NUMBER(segment_view, start, "s", "Not before `from`."), .required = true},
    {NUMBER(segment_view, end, "s", "Not after `to`."), .required = true},
    {FIELD(segment_view, orbit, ORBIT, "At `start`. Null on the ground, and without gravity."),
     .form = FORM_OPTIONAL},
};
static const value_type SEGMENT = {
    RECORD(segment_view, "trajectory_segment", SEGMENT_FIELDS, "A stretch on one path."),
    .writes_nulls = true};

static const field SAMPLE_FIELDS[] = {
    {NUMBER(sample_view, time, "s", "Since the save's epoch."), .required = true},
    {UTC_FIELD(sample_view)},
    {FIELD(sample_view, body, TEXT_TYPE, "What it is relative to."), .required = true},
    {VECTOR(sample_view, position, "m", "Of the centre of mass."), .required = true},
    {VECTOR(sample_view, velocity, "m/s", "Of the centre of mass."), .required = true},
    {FIELD(sample_view, surface, SURFACE, "If asked for, and the body has one."),
     .form = FORM_OPTIONAL},
    {NUMBER(sample_view, sunlight, "W/m²", "If asked for; with shadows.")},
    {NUMBER(sample_view, mass, "kg", "If asked for; with resources.")},
    {FIELD(sample_view, resources, STOCK_RECORD, "Those asked for that it holds, by name."),
     .form = FORM_MAP},
};
static const value_type SAMPLE = {
    RECORD(sample_view, "sample", SAMPLE_FIELDS, "One point of a trajectory.")};

static const field TRAJECTORY_FIELDS[] = {
    {FIELD(trajectory_view, vessel, ID_TYPE, "Its id."), .required = true},
    {NUMBER(trajectory_view, from, "s", "The first time."), .required = true},
    {NUMBER(trajectory_view, to, "s", "The last time."), .required = true},
    {FIELD(trajectory_view, segments, SEGMENT, "In order."), .form = FORM_LIST, .required = true},
    {FIELD(trajectory_view, events, EVENT_VIEW, "Logged, then predicted."), .form = FORM_LIST,
     .required = true},
    {FIELD(trajectory_view, samples, SAMPLE, "Evenly spaced. They stop if it is destroyed."),
     .form = FORM_LIST, .required = true},
};
const value_type TRAJECTORY_VIEW = {RECORD(trajectory_view, "trajectory", TRAJECTORY_FIELDS,
                                           "A vessel's path, past or predicted.")};

static const field ECLIPSE_FIELDS[] = {
    {NUMBER(eclipse_view, start, "s", "Not before `from`."), .required = true},
    {NUMBER(eclipse_view, end, "s", "Not after `to`."), .required = true},
    {NUMBER(eclipse_view, duration, "s", "From `start` to `end`."), .required = true},
    {FIELD(eclipse_view, start_utc, TEXT_TYPE, "`start` as a date, if the save has an epoch.")},
    {FIELD(eclipse_view, end_utc, TEXT_TYPE, "`end` as a date, likewise.")},
    {FIELD(eclipse_view, body, TEXT_TYPE, "What casts the shadow."), .required = true},
    {FIELD(eclipse_view, star, TEXT_TYPE, "What is hidden."), .required = true},
};
const value_type ECLIPSE_VIEW = {
    RECORD(eclipse_view, "eclipse", ECLIPSE_FIELDS, "A passage through one body's shadow.")};

static const field APPROACH_FIELDS[] = {
    {NUMBER(approach_view, time, "s", "Since the save's epoch."), .required = true},
    {UTC_FIELD(approach_view)},
    {NUMBER(approach_view, distance, "m", "Between the two centres."), .required = true},
    {NUMBER(approach_view, speed, "m/s", "Of one relative to the other, in inertial axes."),
     .required = true},
};
const value_type APPROACH_VIEW = {RECORD(approach_view, "approach", APPROACH_FIELDS,
                                         "A time at which the distance stops falling.")};

static const field RESULT_FIELDS[] = {
    {FIELD(command_result, type, COMMAND_CHOICE, "What was done.")},
    {FIELD(command_result, id, ID_TYPE, "Its id in the flight plan, if it was put there.")},
    {FIELD(command_result, at, NUMBER_TYPE, "When it will be carried out, likewise."), .unit = "s"},
    {FIELD(command_result, time, NUMBER_TYPE, "The save's."), .unit = "s"},
    {UTC_FIELD(command_result)},
    {FIELD(command_result, events, EVENT_VIEW, "All that it raised."), .form = FORM_LIST},
    {FIELD(command_result, vessels, VESSEL_VIEW,
           "The one that was commanded, and any that it joined or let go, as they now are."),
     .form = FORM_LIST},
    {FIELD(command_result, meta, OBJECT_TYPE, "The command's.")},
};
const value_type COMMAND_RESULT = {
    RECORD(command_result, "command_result", RESULT_FIELDS, "What came of a command.")};
