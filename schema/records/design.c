#include "schema/records/design.h"

#include "schema/records/limits.h"

static status check_limits(void *record, error *err) {
    const joint_limits *limits = record;
    return limits->lower > limits->upper ? INVALID(err, "/upper", "is below the lower limit")
                                         : STATUS_OK;
}

static const field LIMITS_FIELDS[] = {
    {FIELD(joint_limits, lower, NUMBER_TYPE, "From the design pose."), .unit = "rad or m"},
    {FIELD(joint_limits, upper, NUMBER_TYPE, "From the design pose."), .unit = "rad or m"},
};
static const value_type LIMITS = {
    RECORD(joint_limits, "joint_limits", LIMITS_FIELDS, "How far a joint travels."),
    .check = check_limits};

static const field MOTOR_FIELDS[] = {
    {FIELD(joint_motor, speed, NUMBER_TYPE, "The target rate."), .unit = "rad/s or m/s"},
    {FIELD(joint_motor, position, NUMBER_TYPE, "The target place."), .unit = "rad or m"},
    {FIELD(joint_motor, max_effort, NUMBER_TYPE, "The most that it exerts."), .unit = "N·m or N",
     POSITIVE, .required = true},
};
static const value_type MOTOR = {
    RECORD(joint_motor, "joint_motor", MOTOR_FIELDS, "What drives a joint.")};

static status check_joint(void *record, error *err) {
    return direction_check(((const joint_record *)record)->axis, "/axis", err);
}

#define FLEXIBLE .variants = VARIANT(JOINT_FLEXIBLE)
#define AXIAL .variants = (VARIANT(JOINT_HINGE) | VARIANT(JOINT_SLIDER))

static const char *const JOINT_KINDS[] = {"rigid", "flexible", "ball", "hinge", "slider"};
static const value_type JOINT_KIND = {CHOICE(JOINT_KINDS)};
static const field JOINT_FIELDS[] = {
    {FIELD(joint_record, type, JOINT_KIND, "Any but rigid divides islands."), .required = true},
    {FIELD(joint_record, stiffness, NUMBER_TYPE, "Against stretching and shear."), FLEXIBLE,
     .unit = "N/m", POSITIVE, .required = true},
    {FIELD(joint_record, angular_stiffness, NUMBER_TYPE, "Against bending and twist."), FLEXIBLE,
     .unit = "N·m/rad", POSITIVE, .required = true},
    {FIELD(joint_record, damping_ratio, NUMBER_TYPE, "1 is critical."), FLEXIBLE, NOT_NEGATIVE,
     DEFAULT(double, 0.05)},
    {FIELD(joint_record, axis, VECTOR_TYPE, "In design axes."), AXIAL, DEFAULT(vec3, 0, 0, 1)},
    {FIELD(joint_record, limits, LIMITS, "None if left out."), AXIAL, .form = FORM_OPTIONAL},
    {FIELD(joint_record, motor, MOTOR, "None if left out."), AXIAL, .form = FORM_OPTIONAL},
};
static const value_type JOINT = {
    RECORD(joint_record, "joint", JOINT_FIELDS, "How an edge lets its parts move."), .tagged = true,
    .check = check_joint};

static const field EDGE_FIELDS[] = {
    {FIELD(edge_record, id, ID_TYPE, "Unique among the edges; generated if left out.")},
    {FIELD(edge_record, parent, ID_TYPE, "A part."), .required = true},
    {FIELD(edge_record, child, ID_TYPE, "Another part."), .required = true},
    {FIELD(edge_record, parent_node, ID_TYPE, "A node of the parent.")},
    {FIELD(edge_record, child_node, ID_TYPE,
           "With both nodes, a child with no position snaps on.")},
    {FIELD(edge_record, anchor, VECTOR_TYPE,
           "In design axes. If left out: the nodes' place, else midway between the parts."),
     IN_DESIGN},
    {FIELD(edge_record, break_force, NUMBER_TYPE, "Unbreakable if left out."), .unit = "N",
     POSITIVE},
    {FIELD(edge_record, break_torque, NUMBER_TYPE, "Unbreakable if left out."), .unit = "N·m",
     POSITIVE},
    {FIELD(edge_record, crossfeed, BOOLEAN_TYPE, "Whether piped resources pass."),
     DEFAULT(bool, true)},
    {FIELD(edge_record, joint, JOINT, "Rigid if left out."), .form = FORM_OPTIONAL},
    {META(edge_record)},
};
static const value_type EDGE = {
    RECORD(edge_record, "edge", EDGE_FIELDS, "An attachment between two parts.")};

static const field LOAD_FIELDS[] = {
    {FIELD(edge_load, force, NUMBER_TYPE, "Its size."), .unit = "N", BETWEEN(0, INFINITY)},
    {FIELD(edge_load, torque, NUMBER_TYPE, "Its size, about the anchor."), .unit = "N·m",
     BETWEEN(0, INFINITY)},
};
static const value_type LOAD = {
    RECORD(edge_load, "load", LOAD_FIELDS,
           "What an edge bore in the last physics step. Null before any."),
    .writes_nulls = true};

static const char *const HOLDS[] = {
    NULL, "motor", "motor_forwards", "motor_backwards", "lower_limit", "upper_limit"};
static const value_type HOLD = {CHOICE(HOLDS)};

static const field EDGE_STATE_FIELDS[] = {
    {FIELD(edge_record, travel, NUMBER_TYPE, "Of a hinge or slider, from the design pose."),
     .unit = "rad or m", .read_only = true},
    {FIELD(edge_record, hold, HOLD,
           "What acts along its axis: a limit, a motor on target, or one at its full effort."),
     .read_only = true},
};
const value_type EDGE_STATE = {RECORD(edge_record, "edge", EDGE_STATE_FIELDS, "")};

static const field HOME_FIELDS[] = {
    {FIELD(edge_home, vessel, ID_TYPE, "The docked vessel that it belongs to."), .required = true},
    {FIELD(edge_home, id, ID_TYPE, "Its id there."), .required = true},
    {FIELD(edge_home, anchor, VECTOR_TYPE, "In that vessel's design axes."), IN_DESIGN,
     .required = true},
    {FIELD(edge_home, axis, VECTOR_TYPE, "Of a hinge or slider, likewise.")},
};
static const value_type HOME = {
    RECORD(edge_home, "edge_home", HOME_FIELDS, "What undocking gives back to an edge.")};

static const field EDGE_ROW_FIELDS[] = {
    {EXTENDS(EDGE)},
    {EXTENDS(EDGE_STATE)},
    {FIELD(edge_record, docking, BOOLEAN_TYPE, "Whether two ports made it."), DEFAULT(bool, false)},
    {FIELD(edge_record, home, HOME, "Left out if it is this vessel's own."), .form = FORM_OPTIONAL},
};
const value_type EDGE_ROW = {RECORD(edge_record, "vessel_edge", EDGE_ROW_FIELDS, "")};

static const field VESSEL_EDGE_FIELDS[] = {
    {EXTENDS(EDGE_ROW)},
    {FIELD(edge_record, load, LOAD, "In the last physics step."), .read_only = true},
};
const value_type VESSEL_EDGE = {
    RECORD(edge_record, "vessel_edge", VESSEL_EDGE_FIELDS, "An edge of a vessel.")};

static const field PIPE_FIELDS[] = {
    {FIELD(pipe_record, from, ID_TYPE, "The part that drains."), .required = true},
    {FIELD(pipe_record, to, ID_TYPE, "The part that is fed."), .required = true},
    {FIELD(pipe_record, resource, ID_TYPE, "Every piped resource if left out.")},
    {FIELD(pipe_record, max_rate, NUMBER_TYPE, "Units a second; no limit if left out."), POSITIVE},
    {META(pipe_record)},
};
const value_type PIPE_RECORD = {
    RECORD(pipe_record, "pipe", PIPE_FIELDS, "A one-way resource line between two parts.")};

static const field OVERRIDE_FIELDS[] = {
    {FIELD(mass_override, mass, NUMBER_TYPE, "Scales the summed inertia too."), .unit = "kg",
     POSITIVE},
    {FIELD(mass_override, center_of_mass, VECTOR_TYPE, "In design axes."), IN_DESIGN},
    {FIELD(mass_override, inertia, INERTIA_RECORD, "In design axes."), .form = FORM_OPTIONAL},
};
const value_type MASS_OVERRIDE = {RECORD(mass_override, "mass_override", OVERRIDE_FIELDS,
                                         "Replaces the computed totals of a one-island vessel.")};

static const field STORED_DESIGN_FIELDS[] = {
    {FIELD(design_record, id, ID_TYPE, "Generated if left out.")},
    {FIELD(design_record, name, TEXT_TYPE, "For people.")},
    {FIELD(design_record, revision, INTEGER_TYPE, "Rises with each change."), .read_only = true},
    {FIELD(design_record, parts, DESIGN_PART, "At least one."), .form = FORM_LIST,
     .most_items = MOST_PARTS, .required = true},
    {FIELD(design_record, edges, EDGE, "They must join all the parts, and may close loops."),
     .form = FORM_LIST, .most_items = MOST_EDGES},
    {FIELD(design_record, pipes, PIPE_RECORD, "Resource lines."), .form = FORM_LIST,
     .most_items = MOST_EDGES},
    {FIELD(design_record, mass_override, MASS_OVERRIDE, "For a design of one island."),
     .form = FORM_OPTIONAL},
    {FIELD(design_record, cost, NUMBER_TYPE, "Of a launch, in place of the sum of its parts'."),
     BETWEEN(0, MOST_FUNDS)},
    {META(design_record)},
};
const value_type STORED_DESIGN = {
    RECORD(design_record, "stored_design", STORED_DESIGN_FIELDS, "A design, as it is stored.")};

static const field MEMBER_FIELDS[] = {{.name = "parts", .type = &ID_TYPE, .form = FORM_LIST}};
static const value_type MEMBERS = {RECORD(text_list, "members", MEMBER_FIELDS, ""), .bare = true};

static const field STAGE_FIELDS[] = {
    {FIELD(stage_figures, stage, INTEGER_TYPE, "Its number; 0 for engines that start active.")},
    {FIELD(stage_figures, delta_v, NUMBER_TYPE, "In vacuum."), .unit = "m/s"},
    {FIELD(stage_figures, thrust, NUMBER_TYPE, "As it starts."), .unit = "N"},
    {FIELD(stage_figures, burn_time, NUMBER_TYPE, "At full throttle."), .unit = "s"},
    {FIELD(stage_figures, start_mass, NUMBER_TYPE, "Once it has fired."), .unit = "kg"},
    {FIELD(stage_figures, end_mass, NUMBER_TYPE, "Before the next one does."), .unit = "kg"},
};
static const value_type STAGE = {
    RECORD(stage_figures, "stage", STAGE_FIELDS, "What one stage gives.")};

static const field COMPUTED_FIELDS[] = {
    {FIELD(design_computed, mass, NUMBER_TYPE, "With resources."), .unit = "kg"},
    {FIELD(design_computed, dry_mass, NUMBER_TYPE, "Without resources."), .unit = "kg"},
    {FIELD(design_computed, cost, NUMBER_TYPE, "Of a launch, in funds.")},
    {FIELD(design_computed, center_of_mass, VECTOR_TYPE, "In design axes."), .unit = "m"},
    {FIELD(design_computed, inertia, MATRIX_TYPE, "About the centre of mass, in design axes."),
     .unit = "kg·m²"},
    {FIELD(design_computed, islands, MEMBERS, "The ids of each island's parts."),
     .form = FORM_LIST},
    {FIELD(design_computed, stages, STAGE, "In the order of firing."), .form = FORM_LIST},
};
static const value_type COMPUTED = {
    RECORD(design_computed, "computed", COMPUTED_FIELDS, "What follows from a design.")};

static const field DESIGN_FIELDS[] = {
    {EXTENDS(STORED_DESIGN)},
    {FIELD(design_record, computed, COMPUTED, "With the catalogue as it is now."),
     .form = FORM_OPTIONAL, .read_only = true},
};
const value_type DESIGN_RECORD = {
    RECORD(design_record, "design", DESIGN_FIELDS, "What a vessel is built from.")};
