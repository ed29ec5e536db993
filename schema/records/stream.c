#include "schema/records/stream.h"

#include "schema/records/limits.h"

/* [1/s] */
static const double USUAL_RATE = 10;

static status check_query(void *record, error *err) {
    stream_query *query = record;
    if (!query->near && !(isnan(query->range) && isnan(query->rate))) {
        return INVALID(err, isnan(query->range) ? "/rate" : "/range",
                       "is of frames, which need `near`");
    }
    if (isnan(query->rate)) {
        query->rate = query->near ? USUAL_RATE : 0;
    }
    return STATUS_OK;
}

static const field QUERY_FIELDS[] = {
    {FIELD(stream_query, after, INTEGER_TYPE,
           "Start after this `seq`, and not from now. Last-Event-ID wins over it."),
     BETWEEN(0, 1e15)},
    {FIELD(stream_query, vessel, ID_TYPE, "Only this vessel's events.")},
    {FIELD(stream_query, type, EVENT_CHOICE, "Only events of this type.")},
    {FIELD(stream_query, near, ID_TYPE, "Add frames of what is near this vessel.")},
    {FIELD(stream_query, range, NUMBER_TYPE,
           "How near. By default, the save's `physics_range.unload`."),
     .unit = "m", BETWEEN(0, MOST_DISTANCE)},
    {FIELD(stream_query, rate, NUMBER_TYPE, "The most frames a second; by default 10."),
     .unit = "1/s", ABOVE(0, 120)},
    {FIELD(stream_query, follow, BOOLEAN_TYPE, "If false, end with what there is now."),
     DEFAULT(bool, true)},
};
const value_type STREAM_QUERY = {RECORD(stream_query, "query", QUERY_FIELDS, ""),
                                 .check = check_query};

static const field MOTION_FIELDS[] = {
    {FIELD(rigid_motion, position, VECTOR_TYPE, "Of its centre of mass, from the frame's body."),
     .unit = "m", .required = true},
    {FIELD(rigid_motion, velocity, VECTOR_TYPE, "Of its centre of mass."), .unit = "m/s",
     .required = true},
    {FIELD(rigid_motion, rotation, ROTATION_TYPE, "From design axes to inertial axes."),
     .required = true},
    {FIELD(rigid_motion, angular_velocity, VECTOR_TYPE, "In inertial axes."), .unit = "rad/s",
     .required = true},
};
static const value_type MOTION = {RECORD(rigid_motion, "frame_motion", MOTION_FIELDS, "")};

static const field ISLAND_FIELDS[] = {
    {FIELD(frame_island, id, ID_TYPE, "As in the vessel's list of islands."), .required = true},
    {FIELD(frame_island, center_of_mass, VECTOR_TYPE, "In design axes."), .unit = "m",
     .required = true},
    {EMBED(frame_island, motion, MOTION)},
};
static const value_type ISLAND = {
    RECORD(frame_island, "frame_island", ISLAND_FIELDS, "A rigid piece of a vessel in a frame.")};

static const field VESSEL_FIELDS[] = {
    {FIELD(frame_vessel, id, ID_TYPE, "The vessel's."), .required = true},
    {FIELD(frame_vessel, distance, NUMBER_TYPE, "Between its centre of mass and that of `near`."),
     .unit = "m", .required = true},
    {FIELD(frame_vessel, simulation, SIMULATION_CHOICE, "How it is being moved.")},
    {EMBED(frame_vessel, motion, MOTION)},
    {FIELD(frame_vessel, islands, ISLAND, "None if it has no parts."), .form = FORM_LIST,
     .required = true},
};
static const value_type VESSEL = {
    RECORD(frame_vessel, "frame_vessel", VESSEL_FIELDS, "A vessel in a frame.")};

static const field FRAME_FIELDS[] = {
    {FIELD(frame_view, time, NUMBER_TYPE, "The save's."), .unit = "s", .required = true},
    {UTC_FIELD(frame_view)},
    {FIELD(frame_view, near, ID_TYPE, "The vessel that was asked for."), .required = true},
    {FIELD(frame_view, body, TEXT_TYPE, "What all is relative to. None if `near` has no place.")},
    {FIELD(frame_view, vessels, VESSEL, "Nearest first."), .form = FORM_LIST, .required = true},
    {FIELD(frame_view, omitted, INTEGER_TYPE, "How many more are in range."), .required = true},
};
const value_type FRAME_VIEW = {
    RECORD(frame_view, "stream_frame", FRAME_FIELDS, "What is near a vessel, at one commit.")};

static const char *const ENDINGS[] = {NULL, "deleted", "replaced", "shutdown", "failed"};
static const value_type ENDING = {CHOICE(ENDINGS)};
static const field END_FIELDS[] = {
    {FIELD(stream_end, reason, ENDING, "What became of the save or the service."),
     .required = true},
    {FIELD(stream_end, detail, TEXT_TYPE, "Of a failure, for people.")},
};
const value_type STREAM_END = {
    RECORD(stream_end, "stream_end", END_FIELDS, "The last message of a stream.")};
