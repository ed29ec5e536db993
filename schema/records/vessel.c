#include "schema/records/vessel.h"

#include "schema/records/limits.h"
#include "schema/records/save.h"

#define GROUNDED .variants = (VARIANT(PATH_PINNED) | VARIANT(PATH_NOWHERE))

static const char *const PATH_KINDS[] = {"conic",  "pinned", "wreck",  "integrated",
                                         "linear", "fixed",  "kernel", "nowhere"};
static const value_type PATH_KIND = {CHOICE(PATH_KINDS)};
/* The bounds leave room for all that a launch within its own can lead to. */
static const field PATH_FIELDS[] = {
    {FIELD(path_record, type, PATH_KIND, "How it moves on."), .required = true},
    {FIELD(path_record, body, TEXT_TYPE, "What it is relative to."), .required = true},
    {FIELD(path_record, time, NUMBER_TYPE, "When it holds."), ANY_TIME, .required = true},
    {FIELD_AT(path_record, state.position, "position", VECTOR_TYPE,
              "In inertial axes; if pinned or fixed, in the body's turning axes."),
     .unit = "m", BETWEEN(-1e30, 1e30), .required = true},
    {FIELD_AT(path_record, state.velocity, "velocity", VECTOR_TYPE,
              "In the same axes. If pinned, what it gets back on unpinning."),
     .unit = "m/s", BETWEEN(-1e15, 1e15), DEFAULT(vec3, 0, 0, 0)},
    {FIELD(path_record, ground_altitude, NUMBER_TYPE, "Of the ground under it."), ANY_DISTANCE,
     GROUNDED, DEFAULT(double, 0)},
    {FIELD(path_record, afloat, BOOLEAN_TYPE, "Whether it is on water."), GROUNDED,
     DEFAULT(bool, false)},
    {FIELD(path_record, aloft, BOOLEAN_TYPE, "Whether nothing is under it."), GROUNDED,
     DEFAULT(bool, false)},
    {FIELD(path_record, settled, BOOLEAN_TYPE, "Whether physics may leave it asleep."), GROUNDED,
     DEFAULT(bool, false)},
    {FIELD(path_record, clamped, BOOLEAN_TYPE, "Whether it stays pinned in physics."), GROUNDED,
     DEFAULT(bool, false)},
    {FIELD(path_record, spice_id, INTEGER_TYPE, "Its NAIF id."), .variants = VARIANT(PATH_KERNEL),
     .required = true},
    {FIELD(path_record, kernels, INTEGER_TYPE, "How many of the save's it uses, from the last."),
     .variants = VARIANT(PATH_KERNEL), BETWEEN(0, MOST_KERNELS), DEFAULT(int64_t, MOST_KERNELS)},
    {FIELD(path_record, was, PATH_KIND, "How to read the state."),
     .variants = VARIANT(PATH_NOWHERE), DEFAULT(path_kind, PATH_NOWHERE)},
};
static const value_type PATH = {
    RECORD(path_record, "path", PATH_FIELDS, "The centre of mass at one time."), .tagged = true};

static const field SPIN_FIELDS[] = {
    {FIELD(spin_record, time, NUMBER_TYPE, "When it holds."), ANY_TIME, .required = true},
    {FIELD(spin_record, rotation, ROTATION_TYPE, "From design axes to the path's axes."),
     DEFAULT(quat, 0, 0, 0, 1)},
    {FIELD(spin_record, angular_momentum, VECTOR_TYPE, "In inertial axes."), .unit = "kg·m²/s",
     BETWEEN(-1e60, 1e60), DEFAULT(vec3, 0, 0, 0)},
};
static const value_type SPIN = {
    RECORD(spin_record, "spin", SPIN_FIELDS, "The attitude at one time.")};

static const field TOTALS_FIELDS[] = {
    {FIELD(totals_record, mass, NUMBER_TYPE, "With resources."), .unit = "kg", POSITIVE},
    {FIELD(totals_record, center_of_mass, VECTOR_TYPE, "In design axes."), .unit = "m"},
    {FIELD(totals_record, inertia, INERTIA_RECORD, "In design axes.")},
};
static const value_type TOTALS = {
    RECORD(totals_record, "totals", TOTALS_FIELDS, "A vessel's mass, summed from its parts.")};

static status check_anchor(void *record, error *err) {
    anchor_record *anchor = record;
    if (anchor->path.type != PATH_CONIC && anchor->path.type != PATH_INTEGRATED) {
        anchor->pointing = NULL;
    }
    if (anchor->path.type != PATH_INTEGRATED) {
        anchor->dynamics = NULL;
    } else if (!anchor->dynamics) {
        return INVALID(err, "/dynamics", "is required with an integrated path");
    } else if (anchor->path.time != anchor->start || anchor->spin.time != anchor->start) {
        return INVALID(err, "/start", "must be the time of an integrated path, and of its spin");
    }
    return STATUS_OK;
}

static const field ANCHOR_FIELDS[] = {
    {FIELD(anchor_record, start, NUMBER_TYPE, "When it came into force."), ANY_TIME,
     .required = true},
    {FIELD(anchor_record, path, PATH, "Gives position and velocity."), .required = true},
    {FIELD(anchor_record, spin, SPIN, "Gives rotation."), .required = true},
    {FIELD(anchor_record, totals, TOTALS, "Summed again on import, but for a past segment's.")},
    {FIELD(anchor_record, dynamics, DYNAMICS_RECORD, "Of an integrated path."),
     .form = FORM_OPTIONAL},
    {FIELD(anchor_record, pointing, POINTING_RECORD, "Gives rotation instead of the spin."),
     .form = FORM_OPTIONAL},
    {FIELD(anchor_record, resources, STOCK_RECORD, "At its start. Summed again, as totals are."),
     .form = FORM_MAP},
    {FIELD(anchor_record, economy, ECONOMY_RECORD, "Gives them from then on."),
     .form = FORM_OPTIONAL},
};
static const value_type ANCHOR = {RECORD(anchor_record, "anchor", ANCHOR_FIELDS, ""),
                                  .check = check_anchor};

static status check_segment(void *record, error *err) {
    const segment_record *segment = record;
    const totals_record *totals = &segment->anchor.totals;
    if ((isnan(totals->mass) && segment->anchor.dynamics) ||
        !inertia_is_possible(totals->inertia.moments)) {
        return INVALID(err, "/totals", "needs a mass and an inertia");
    }
    return segment->end > segment->anchor.start ? STATUS_OK
                                                : INVALID(err, "/end", "must be after start");
}

static const field SEGMENT_FIELDS[] = {
    {EMBED(segment_record, anchor, ANCHOR)},
    {FIELD(segment_record, end, NUMBER_TYPE, "When it was replaced."), ANY_TIME, .required = true},
};
const value_type SEGMENT_RECORD = {
    RECORD(segment_record, "segment", SEGMENT_FIELDS, "A stretch of a vessel's past."),
    .check = check_segment};

#define FLAG(record, member, text) FIELD(record, member, BOOLEAN_TYPE, text), DEFAULT(bool, false)

static const field GRIP_FIELDS[] = {
    {FIELD(grip_record, feature, INTEGER_TYPE, "Which corners and edges meet."),
     BETWEEN(0, UINT32_MAX), .required = true},
    {FIELD(grip_record, impulse, VECTOR_TYPE, "In inertial axes."), .unit = "N·s",
     BETWEEN(-1e60, 1e60), .required = true},
};
static const value_type GRIP = {
    RECORD(grip_record, "grip", GRIP_FIELDS, "What a point of contact bore in the last step.")};

#define PART_INDEX BETWEEN(0, MOST_PARTS - 1), DEFAULT(int64_t, 0)

static const field CONTACT_FIELDS[] = {
    {FIELD(contact_record, vessel, ID_TYPE, "The other one; the ground if left out.")},
    {FIELD(contact_record, part, INTEGER_TYPE, "The index of this vessel's part."), PART_INDEX},
    {FIELD(contact_record, other_part, INTEGER_TYPE, "The index of the other's."), PART_INDEX},
    {FLAG(contact_record, ignored, "Whether they began inside each other, and still are.")},
    {FLAG(contact_record, met, "Whether they have pressed on each other.")},
    {FIELD(contact_record, grips, GRIP, "The next step starts from these."), .form = FORM_LIST,
     .most_items = 4},
};
static const value_type CONTACT = {
    RECORD(contact_record, "contact", CONTACT_FIELDS, "Two parts that touch.")};

static const field BLOW_FIELDS[] = {
    {FIELD(blow_record, part, INTEGER_TYPE, "The index of the part."), PART_INDEX},
    {FIELD(blow_record, impulse, VECTOR_TYPE, "In inertial axes."), .unit = "N·s",
     BETWEEN(-1e80, 1e80), .required = true},
    {FIELD(blow_record, moment, VECTOR_TYPE, "About the centre of mass."), .unit = "N·m·s",
     BETWEEN(-1e80, 1e80), .required = true},
    {FLAG(blow_record, kicked, "Whether the part's island has already moved by it.")},
};
static const value_type BLOW = {
    RECORD(blow_record, "blow", BLOW_FIELDS, "What has struck a part since the last step.")};

#define ANY_VECTOR BETWEEN(-1e100, 1e100), DEFAULT(vec3, 0, 0, 0)

static const field PILOT_FIELDS[] = {
    {FLAG(attitude_memory, primed, "Whether `expected` holds.")},
    {FIELD(attitude_memory, expected, VECTOR_TYPE, "The angular momentum, if undisturbed."),
     .unit = "kg·m²/s", ANY_VECTOR},
    {FIELD(attitude_memory, disturbance, VECTOR_TYPE, "The torque from outside."), .unit = "N·m",
     ANY_VECTOR},
    {FIELD(attitude_memory, bending, VECTOR_TYPE, "Of the control frame."), .unit = "rad",
     ANY_VECTOR},
    {FIELD(attitude_memory, eased, VECTOR_TYPE, "The demand, smoothed once."), .unit = "N·m",
     ANY_VECTOR},
    {FIELD(attitude_memory, demand, VECTOR_TYPE, "And twice."), .unit = "N·m", ANY_VECTOR},
};
static const value_type PILOT = {
    RECORD(attitude_memory, "pilot", PILOT_FIELDS, "The attitude controller's state.")};

static const field FLIGHT_FIELDS[] = {
    {FIELD(flight_record, spin, SPIN, "As of its last step."), .required = true},
    {FIELD(flight_record, offset, VECTOR_TYPE, "From the path, in inertial axes."), ANY_DISTANCE,
     DEFAULT(vec3, 0, 0, 0)},
    {FIELD(flight_record, momentum, VECTOR_TYPE, "Mass times the offset's rate."), .unit = "kg·m/s",
     DEFAULT(vec3, 0, 0, 0)},
    {FIELD(flight_record, calm_steps, INTEGER_TYPE, "Counts up to sleep."), BETWEEN(0, 1e15),
     DEFAULT(int64_t, 0)},
    {FIELD(flight_record, joint_spin, VECTOR_TYPE, "The main island's, beyond the whole's."),
     .unit = "rad/s", DEFAULT(vec3, 0, 0, 0)},
    {FLAG(flight_record, fresh, "Whether it has yet to take a step where it is.")},
    {FIELD(flight_record, contacts, CONTACT, "With the ground, and vessels of later ids."),
     .form = FORM_LIST},
    {FIELD(flight_record, blows, BLOW, "The next step loads the edges with these."),
     .form = FORM_LIST, .most_items = (size_t)2 * MOST_PARTS},
    {FIELD(flight_record, owed_velocity, VECTOR_TYPE, "Given on the ground since the last step."),
     .unit = "m/s", ANY_VECTOR},
    {FIELD(flight_record, owed_momentum, VECTOR_TYPE, "The same, of angular momentum."),
     .unit = "kg·m²/s", ANY_VECTOR},
    {FIELD_AT(flight_record, trim.force, "trim_force", VECTOR_TYPE, "Of steering, in design axes."),
     .unit = "N", ANY_VECTOR},
    {FIELD_AT(flight_record, trim.torque, "trim_torque", VECTOR_TYPE, "Likewise."), .unit = "N·m",
     ANY_VECTOR},
    {FIELD(flight_record, pilot, PILOT, "In inertial axes.")},
};
static const value_type FLIGHT = {
    RECORD(flight_record, "flight", FLIGHT_FIELDS, "The solver's state of an awake vessel.")};

static const field EDIT_FIELDS[] = {
    {FIELD(vessel_record, name, TEXT_TYPE, "For people.")},
    {EXPENDABLE_FIELD(vessel_record)},
    {EMBED(vessel_record, handling, HANDLING_RECORD)},
    {FIELD(vessel_record, mass_override, MASS_OVERRIDE, "For a vessel of one island."),
     .form = FORM_OPTIONAL},
    {META(vessel_record)},
};
const value_type VESSEL_EDITS = {
    RECORD(vessel_record, "vessel_patch", EDIT_FIELDS, "What can be changed on a vessel.")};

static const field IDENTITY_FIELDS[] = {
    {FIELD(vessel_record, id, ID_TYPE, "Unique in the save."), .required = true},
    {EXTENDS(VESSEL_EDITS)},
    {FIELD(vessel_record, design, ID_TYPE, "The stored design that it was launched from.")},
    {FIELD(vessel_record, design_revision, INTEGER_TYPE, "That design's revision then.")},
    {FIELD(vessel_record, launched, NUMBER_TYPE, "When it joined the save."), ANY_TIME},
    {FIELD(vessel_record, expires, NUMBER_TYPE, "When it will be lost from tracking."), ANY_TIME},
    {FIELD(vessel_record, lease_holder, ID_TYPE, "The client that moves a pawn.")},
    {FIELD(vessel_record, lease_ends, NUMBER_TYPE, "When a pawn returns to physics."), .unit = "s"},
    {FIELD(vessel_record, docked_to, ID_TYPE, "The vessel that absorbed it, until they undock.")},
    {FIELD(vessel_record, helm, HELM_RECORD, "Once it has been flown."), .form = FORM_OPTIONAL},
};
const value_type VESSEL_IDENTITY = {RECORD(vessel_record, "vessel", IDENTITY_FIELDS, "")};

static const char *const SIMULATIONS[] = {NULL, "background", "on_rails", "physical"};
const value_type SIMULATION_CHOICE = {CHOICE(SIMULATIONS)};

static const field SHORTAGE_FIELDS[] = {{FIELD(shortage_record, time, NUMBER_TYPE, ""), ANY_TIME}};
static const value_type SHORTAGE = {RECORD(shortage_record, "shortage", SHORTAGE_FIELDS, ""),
                                    .bare = true};

static const field MOTION_FIELDS[] = {
    {FIELD(vessel_record, effects, STORED_EFFECT, "By name."), .form = FORM_LIST,
     .most_items = MOST_EFFECTS},
    {FIELD(vessel_record, plan, COMMAND_RECORD, "Its flight plan, soonest first."),
     .form = FORM_LIST, .most_items = MOST_PLANNED},
    {FIELD(vessel_record, shortages, SHORTAGE, "When each resource last ran out."),
     .form = FORM_MAP},
    {FIELD(vessel_record, tick_due, NUMBER_TYPE, "When its components next need a new anchor."),
     .unit = "s"},
    {EMBED(vessel_record, anchor, ANCHOR)},
    {FIELD(vessel_record, searched_from, NUMBER_TYPE,
           "Where the search for its next event began; the save's time if left out."),
     ANY_TIME},
    {FIELD(vessel_record, entered_air, BOOLEAN_TYPE, "Whether this conic has met the atmosphere."),
     DEFAULT(bool, false)},
    {FIELD(vessel_record, site, PATH, "Where it last stood, until it comes down elsewhere."),
     .form = FORM_OPTIONAL},
    {FIELD(vessel_record, simulation, SIMULATION_CHOICE, "How near an observer it is."),
     DEFAULT(simulation_state, SIMULATION_BACKGROUND)},
    {FIELD(vessel_record, flight, FLIGHT, "Present while it is physical and awake."),
     .form = FORM_OPTIONAL},
};
static const value_type MOTION = {RECORD(vessel_record, "vessel", MOTION_FIELDS, "")};

static status check_format(void *record, error *err) {
    return format_check(((const vessel_record *)record)->format, err);
}

static const field FILE_FIELDS[] = {
    {FORMAT_FIELD(vessel_record)},
    {EXTENDS(VESSEL_IDENTITY)},
    {EXTENDS(MOTION)},
    {FIELD(vessel_record, history, SEGMENT_RECORD, "Its past, oldest first."), .form = FORM_LIST},
};
const value_type VESSEL_FILE = {
    RECORD(vessel_record, "stored_vessel", FILE_FIELDS, "A vessel's stub, as in _vessel.json."),
    .check = check_format};

static const char *const MILESTONES[] = {NULL,        "search",     "schedule", "limit",
                                         "drag",      "atmosphere", "surface",  "soi_exit",
                                         "soi_entry", "works",      "audit",    "command"};
static const value_type MILESTONE_KIND = {CHOICE(MILESTONES)};
static const field MILESTONE_FIELDS[] = {
    {FIELD(milestone_record, type, MILESTONE_KIND, "")},

    {FIELD(milestone_record, body, TEXT_TYPE, "")},
};
static const value_type MILESTONE = {RECORD(milestone_record, "milestone", MILESTONE_FIELDS, "")};

static const field STUB_FIELDS[] = {
    {EXTENDS(VESSEL_IDENTITY)},
    {EXTENDS(MOTION)},
    {FLAG(vessel_record, working, "")},
    {FLAG(vessel_record, crewed, "")},
    {FLAG(vessel_record, feeds_crew, "")},
    {FIELD(vessel_record, works_due, NUMBER_TYPE, ""), DEFAULT(double, INFINITY)},
    {FIELD(vessel_record, crash_speed, NUMBER_TYPE, "")},
    {FIELD(vessel_record, reach, NUMBER_TYPE, "")},
    {FIELD(vessel_record, drag_area, NUMBER_TYPE, "")},
    {FIELD(vessel_record, next, MILESTONE, "")},
    {FIELD_AT(vessel_record, next.time, "due", NUMBER_TYPE, ""), DEFAULT(double, INFINITY)},
    {FIELD(vessel_record, least_radius, NUMBER_TYPE, "")},
    {FIELD(vessel_record, most_radius, NUMBER_TYPE, ""), DEFAULT(double, INFINITY)},
    {FIELD(vessel_record, damage, TEXT_TYPE, "")},
};
const value_type VESSEL_STUB = {RECORD(vessel_record, "vessel", STUB_FIELDS, "")};

static const field ISLAND_WEIGHT_FIELDS[] = {
    {FIELD(island_record, main, BOOLEAN_TYPE, "True of the heaviest."), DEFAULT(bool, false)},
    {FIELD(island_record, mass, NUMBER_TYPE, "With resources."), .unit = "kg"},
    {FIELD(island_record, center_of_mass, VECTOR_TYPE, "In design axes."), .unit = "m"},
};
const value_type ISLAND_WEIGHT = {RECORD(island_record, "island", ISLAND_WEIGHT_FIELDS, "")};

static const field ISLAND_TOTALS_FIELDS[] = {
    {FIELD(island_record, id, ID_TYPE, "The id of its first part."), .required = true},
    {EXTENDS(ISLAND_WEIGHT)},
};
static const value_type ISLAND_TOTALS = {RECORD(island_record, "island", ISLAND_TOTALS_FIELDS, "")};

#define ISLAND_PARTS FIELD(island_record, parts, ID_TYPE, "Their ids."), .form = FORM_LIST

static const field ISLAND_SUMMARY_FIELDS[] = {{EXTENDS(ISLAND_TOTALS)}, {ISLAND_PARTS}};
const value_type ISLAND_SUMMARY = {RECORD(island_record, "island", ISLAND_SUMMARY_FIELDS, "")};

static const field ISLAND_MOTION_FIELDS[] = {
    {FIELD(rigid_motion, position, VECTOR_TYPE, "Of its centre of mass."), ANY_DISTANCE,
     .required = true},
    {FIELD(rigid_motion, rotation, ROTATION_TYPE, "From design axes."), .required = true},
    {FIELD(rigid_motion, velocity, VECTOR_TYPE, "Of its centre of mass."), .unit = "m/s",
     .required = true},
    {FIELD(rigid_motion, angular_velocity, VECTOR_TYPE, "Its own."), .unit = "rad/s",
     .required = true},
};
static const value_type ISLAND_MOTION = {
    RECORD(rigid_motion, "island_motion", ISLAND_MOTION_FIELDS,
           "An island at the last step, from the vessel's centre of mass, in inertial axes.")};

static const field ISLAND_STATE_FIELDS[] = {
    {FIELD(island_record, posture, POSTURE_RECORD, "As designed if left out."),
     .form = FORM_OPTIONAL},
    {FIELD(island_record, motion, ISLAND_MOTION, "While a vessel with joints is awake."),
     .form = FORM_OPTIONAL},
};
const value_type ISLAND_STATE = {RECORD(island_record, "island", ISLAND_STATE_FIELDS, "")};

static const field ISLAND_ROW_FIELDS[] = {{EXTENDS(ISLAND_TOTALS)}, {EXTENDS(ISLAND_STATE)}};
const value_type ISLAND_ROW = {RECORD(island_record, "island", ISLAND_ROW_FIELDS, "")};

static const field ISLAND_FIELDS[] = {{EXTENDS(ISLAND_ROW)}, {ISLAND_PARTS}};
static const value_type ISLAND_RECORD = {
    RECORD(island_record, "stored_island", ISLAND_FIELDS,
           "Parts joined by rigid edges. Found again on import.")};

static const field GRAPH_FIELDS[] = {
    {FIELD(graph_record, edges, VESSEL_EDGE, "Attachments."), .form = FORM_LIST,
     .most_items = MOST_EDGES},
    {FIELD(graph_record, pipes, PIPE_RECORD, "Resource lines."), .form = FORM_LIST,
     .most_items = MOST_EDGES},
};
const value_type GRAPH_RECORD = {
    RECORD(graph_record, "graph", GRAPH_FIELDS, "How a vessel's parts are joined.")};

static const field STRUCTURE_FIELDS[] = {
    {FIELD(structure_record, islands, ISLAND_RECORD, "As in islands.json."), .form = FORM_LIST,
     .most_items = MOST_PARTS},
    {FIELD(structure_record, parts, VESSEL_PART, "As in parts.json."), .form = FORM_LIST,
     .most_items = MOST_PARTS, .required = true},
    {FIELD(structure_record, graph, GRAPH_RECORD, "As in graph.json.")},
};
const value_type STRUCTURE_RECORD = {RECORD(structure_record, "vessel", STRUCTURE_FIELDS, "")};
