#include "schema/records/component.h"

#include <string.h>

#include "schema/records/limits.h"

static const char *const KINDS[] = {"engine",    "rcs",          "reaction_wheel",
                                    "control",   "converter",    "solar_panel",
                                    "decoupler", "docking_port", "parachute"};
const value_type COMPONENT_CHOICE = {CHOICE(KINDS)};

status direction_check(vec3 direction, const char *pointer, error *err) {
    return vec3_length(direction) == 0 ? INVALID(err, pointer, "a direction cannot be zero")
                                       : STATUS_OK;
}

static const field RATE_FIELDS[] = {{FIELD(resource_rate, rate, NUMBER_TYPE, ""), NOT_NEGATIVE}};
static const value_type RATE = {RECORD(resource_rate, "rate", RATE_FIELDS, ""), .bare = true};

static status check_nozzle(void *record, error *err) {
    return direction_check(((const nozzle_record *)record)->direction, "/direction", err);
}

static const field NOZZLE_FIELDS[] = {
    {FIELD(nozzle_record, position, VECTOR_TYPE, "In the part's axes."), IN_DESIGN,
     DEFAULT(vec3, 0, 0, 0)},
    {FIELD(nozzle_record, direction, VECTOR_TYPE, "Of the thrust, in the part's axes."),
     .required = true},
};
static const value_type NOZZLE = {
    RECORD(nozzle_record, "nozzle", NOZZLE_FIELDS, "One jet of an RCS block."),
    .check = check_nozzle};

static status check_component(void *record, error *err) {
    const component_record *component = record;
    double total = 0;
    for (size_t i = 0; i < component->propellants.count; i++) {
        total += component->propellants.items[i].rate;
    }
    if (component->propellants.items && total == 0) {
        return INVALID(err, "/propellants", "needs a resource with a share above 0");
    }
    TRY(direction_check(component->direction, "/direction", err));
    return direction_check(component->normal, "/normal", err);
}

#define OWN(member, value, text) FIELD(component_record, member, value, text)
#define ONLY(kind) .variants = VARIANT(COMPONENT_##kind)
#define THRUSTERS (VARIANT(COMPONENT_ENGINE) | VARIANT(COMPONENT_RCS))
#define STAGED (THRUSTERS | VARIANT(COMPONENT_PARACHUTE))

static const field COMPONENT_FIELDS[] = {
    {OWN(type, COMPONENT_CHOICE, "What it does."), .required = true},
    {OWN(id, ID_TYPE, "Unique on its part.")},
    {OWN(active, BOOLEAN_TYPE, "Whether it runs."), .variants = STAGED, DEFAULT(bool, false)},
    {OWN(active, BOOLEAN_TYPE, "Whether it runs."), .variants = ~STAGED, DEFAULT(bool, true)},
    {OWN(stage, INTEGER_TYPE, "The stage that fires it; 1 fires first."), BETWEEN(1, MOST_PARTS)},
    {OWN(staged, BOOLEAN_TYPE, "Whether that stage has fired."), DEFAULT(bool, false)},
    {OWN(lit, BOOLEAN_TYPE, "Whether it is burning."), ONLY(ENGINE), DEFAULT(bool, false)},
    {OWN(opened, NUMBER_TYPE, "When it began to open."), ONLY(PARACHUTE), .unit = "s"},
    {OWN(open, NUMBER_TYPE, "The share of its area that has filled."), ONLY(PARACHUTE),
     BETWEEN(0, 1), DEFAULT(double, 0)},
    {OWN(thrust, NUMBER_TYPE, "In vacuum."), .variants = THRUSTERS, .unit = "N", POSITIVE,
     .required = true},
    {OWN(isp, NUMBER_TYPE, "Specific impulse in vacuum."), .variants = THRUSTERS, .unit = "s",
     POSITIVE, .required = true},
    {OWN(isp_sea_level, NUMBER_TYPE, "Specific impulse at 101,325 Pa."), ONLY(ENGINE), .unit = "s",
     NOT_NEGATIVE},
    {OWN(propellants, RATE, "Units used, in proportion."), .form = FORM_MAP, .variants = THRUSTERS,
     .most_items = MOST_PART_ENTRIES, .required = true},
    {OWN(direction, VECTOR_TYPE, "Of the thrust, in the part's axes."), ONLY(ENGINE),
     DEFAULT(vec3, 0, 0, 1)},
    {OWN(gimbal_deg, NUMBER_TYPE, "How far the thrust can swing."), ONLY(ENGINE), BETWEEN(0, 90),
     DEFAULT(double, 0)},
    {OWN(ignitions, INTEGER_TYPE, "Starts left; no limit if left out."), ONLY(ENGINE),
     BETWEEN(0, 1e9)},
    {OWN(min_throttle, NUMBER_TYPE, "The lowest throttle above zero."), ONLY(ENGINE), BETWEEN(0, 1),
     DEFAULT(double, 0)},
    {OWN(nozzles, NOZZLE, "The jets; one each way along each axis if left out."), .form = FORM_LIST,
     ONLY(RCS), .most_items = MOST_PART_ENTRIES},
    {OWN(torque, NUMBER_TYPE, "The most about each axis."), ONLY(REACTION_WHEEL), .unit = "N·m",
     POSITIVE, .required = true},
    {OWN(frame, ROTATION_TYPE, "From the control frame to the part's axes."), ONLY(CONTROL),
     DEFAULT(quat, 0, 0, 0, 1)},
    {OWN(inputs, RATE, "Units taken a second."), .form = FORM_MAP, .most_items = MOST_PART_ENTRIES,
     .variants = VARIANT(COMPONENT_REACTION_WHEEL) | VARIANT(COMPONENT_CONVERTER)},
    {OWN(outputs, RATE, "Units made a second."), .form = FORM_MAP, ONLY(CONVERTER),
     .most_items = MOST_PART_ENTRIES},
    {OWN(dump, ID_TYPE, "Outputs that are vented when full."), .form = FORM_LIST, ONLY(CONVERTER),
     .most_items = MOST_PART_ENTRIES},
    {OWN(rate, NUMBER_TYPE, "Units a second at 1361 W/m²."), ONLY(SOLAR_PANEL), NOT_NEGATIVE,
     .required = true},
    {OWN(resource, ID_TYPE, "What it makes."), ONLY(SOLAR_PANEL),
     .fallback = &(const char *const){"charge"}},
    {OWN(tracking, BOOLEAN_TYPE, "Whether it turns to the star."), ONLY(SOLAR_PANEL),
     DEFAULT(bool, true)},
    {OWN(normal, VECTOR_TYPE, "Of a fixed panel, in the part's axes."), ONLY(SOLAR_PANEL),
     DEFAULT(vec3, 0, 0, 1)},
    {OWN(edge, ID_TYPE, "The edge that it cuts; from the catalogue, that at `top`."),
     ONLY(DECOUPLER)},
    {OWN(impulse, NUMBER_TYPE, "Given to each side."), ONLY(DECOUPLER), .unit = "N·s", NOT_NEGATIVE,
     DEFAULT(double, 0)},
    {OWN(node, ID_TYPE, "Where it docks; the part's origin, facing +z, if left out."),
     ONLY(DOCKING_PORT)},
    {OWN(size, NUMBER_TYPE, "Only ports of one size mate."), ONLY(DOCKING_PORT), .unit = "m",
     POSITIVE, DEFAULT(double, 1.25)},
    {OWN(capture_range, NUMBER_TYPE, "How near it captures."), ONLY(DOCKING_PORT), .unit = "m",
     NOT_NEGATIVE, DEFAULT(double, 0.3)},
    {OWN(capture_speed, NUMBER_TYPE, "The fastest capture."), ONLY(DOCKING_PORT), .unit = "m/s",
     NOT_NEGATIVE, DEFAULT(double, 0.5)},
    {OWN(parting, ID_TYPE, "Two ports that share it have parted, and not yet been out of range."),
     ONLY(DOCKING_PORT), .read_only = true},
    {OWN(area, NUMBER_TYPE, "Drag area when open."), ONLY(PARACHUTE), .unit = "m²", POSITIVE,
     .required = true},
    {OWN(deploy_altitude, NUMBER_TYPE, "Where it opens; in any air if left out."), ONLY(PARACHUTE),
     .unit = "m", NOT_NEGATIVE},
    {META(component_record)},
};
const value_type COMPONENT_RECORD = {
    RECORD(component_record, "component", COMPONENT_FIELDS, "One function of a part."),
    .tagged = true, .check = check_component};

component_record component_of(component_kind type) {
    component_record component;
    record_init(&COMPONENT_RECORD, &component);
    component.type = type;
    for (const field *entry = COMPONENT_FIELDS;
         entry < COMPONENT_FIELDS + COUNT_OF(COMPONENT_FIELDS); entry++) {
        if (entry->fallback && field_applies(entry, &COMPONENT_RECORD, &component)) {
            memcpy((char *)&component + entry->offset, entry->fallback, entry->type->size);
        }
    }
    return component;
}
