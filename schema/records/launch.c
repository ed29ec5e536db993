#include "schema/records/launch.h"

#include "schema/records/limits.h"

#define BODY(record) FIELD(record, body, TEXT_TYPE, "In any letter case."), .required = true
#define WHEN(record)                                                                               \
    FIELD(record, time, MOMENT_TYPE, "When it holds, past or future; now if left out."), .unit = "s"

static const field ORBIT_FIELDS[] = {
    {BODY(orbit_placement)},
    {EMBED(orbit_placement, orbit, ORBIT_RECORD)},
    {WHEN(orbit_placement)},
    {FIELD(orbit_placement, period, NUMBER_TYPE, "As a state reports it."), .unit = "s",
     .read_only = true},
};
static const value_type ORBIT = {
    RECORD(orbit_placement, "orbit_placement", ORBIT_FIELDS, "A place given by elements.")};

static const field STATE_FIELDS[] = {
    {BODY(state_placement)},
    {FIELD_AT(state_placement, state.position, "position", VECTOR_TYPE, "In inertial axes."),
     ANY_DISTANCE, .required = true},
    {FIELD_AT(state_placement, state.velocity, "velocity", VECTOR_TYPE, "In inertial axes."),
     ANY_VELOCITY, DEFAULT(vec3, 0, 0, 0)},
    {WHEN(state_placement)},
};
static const value_type STATE = {
    RECORD(state_placement, "state_placement", STATE_FIELDS, "A place relative to a body.")};

static const field SURFACE_FIELDS[] = {
    {BODY(surface_placement)},
    {FIELD(surface_placement, latitude_deg, NUMBER_TYPE, "North of the equator."), BETWEEN(-90, 90),
     DEFAULT(double, 0)},
    {FIELD(surface_placement, longitude_deg, NUMBER_TYPE, "East."), ANY_ANGLE, DEFAULT(double, 0)},
    {FIELD(surface_placement, altitude, NUMBER_TYPE, "Of the ground, above the body's radius."),
     .unit = "m", BETWEEN(0, MOST_DISTANCE), DEFAULT(double, 0)},
};
static const value_type SURFACE = {RECORD(surface_placement, "surface_placement", SURFACE_FIELDS,
                                          "A site on which the vessel stands upright.")};

static const field NEAR_FIELDS[] = {
    {FIELD(near_placement, vessel, ID_TYPE, "The other vessel."), .required = true},
    {FIELD_AT(near_placement, relative.position, "offset", VECTOR_TYPE, "In inertial axes."),
     ANY_DISTANCE, .required = true},
    {FIELD_AT(near_placement, relative.velocity, "velocity", VECTOR_TYPE, "In inertial axes."),
     ANY_VELOCITY, DEFAULT(vec3, 0, 0, 0)},
};
static const value_type NEAR = {
    RECORD(near_placement, "near_placement", NEAR_FIELDS, "A place relative to another vessel.")};

static status check_launch(void *record, error *err) {
    const launch_record *launch = record;
    int placements = !!launch->orbit + !!launch->state + !!launch->surface + !!launch->near;
    propagator_kind propagator = launch->handling.propagator;
    if (propagator <= PROPAGATOR_RIGID_BODY && !launch->design.name && !launch->design.record) {
        return INVALID(err, "/design", "is required");
    }
    if (propagator == PROPAGATOR_SPICE && placements > 0) {
        return INVALID(err, "", "a spice vessel takes its place from its kernel, and no placement");
    }
    bool placeless = propagator == PROPAGATOR_SPICE || propagator == PROPAGATOR_NONE;
    if (placements > 1 || (placements == 0 && !placeless)) {
        return INVALID(err, "", "a launch needs exactly one of orbit, state, surface and near");
    }
    if (launch->surface && !vec3_is_zero(launch->angular_velocity)) {
        return INVALID(err, "/angular_velocity", "a vessel on the surface turns with the ground");
    }
    return STATUS_OK;
}

static const field LAUNCH_FIELDS[] = {
    {FIELD(launch_record, id, ID_TYPE, "Generated if left out.")},
    {FIELD(launch_record, name, TEXT_TYPE, "The design's name if left out.")},
    {FIELD(launch_record, design, DESIGN_RECORD,
           "The id of a stored design, or a design. A vessel that takes no forces needs none."),
     .form = FORM_NAMED},
    {FIELD(launch_record, orbit, ORBIT, "At most one placement."), .form = FORM_OPTIONAL},
    {FIELD(launch_record, state, STATE, "At most one placement."), .form = FORM_OPTIONAL},
    {FIELD(launch_record, surface, SURFACE, "At most one placement."), .form = FORM_OPTIONAL},
    {FIELD(launch_record, near, NEAR, "At most one placement."), .form = FORM_OPTIONAL},
    {FIELD(launch_record, rotation, ROTATION_TYPE, "From design axes to inertial axes, now.")},
    {FIELD(launch_record, angular_velocity, VECTOR_TYPE, "In inertial axes, now."), ANY_SPIN,
     DEFAULT(vec3, 0, 0, 0)},
    {EXPENDABLE_FIELD(launch_record)},
    {EMBED(launch_record, handling, HANDLING_RECORD)},
    {META(launch_record)},
};
const value_type LAUNCH_RECORD = {
    RECORD(launch_record, "launch", LAUNCH_FIELDS, "A vessel to add to a save."),
    .check = check_launch};
