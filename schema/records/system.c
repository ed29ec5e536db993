#include "schema/records/system.h"

#include <string.h>

#include "schema/base/text.h"
#include "schema/records/component.h"
#include "schema/records/limits.h"

enum { MOST_ZONAL_TERMS = 100, MOST_NAME_BYTES = 200 };

/* Of an orbit's size: how far round-off may part its two forms. */
static const double FORMS_TOLERANCE = 1e-9;

static status check_pair(double first, const char *first_pointer, double second,
                         const char *second_pointer, error *err) {
    if (isnan(first) != isnan(second)) {
        return INVALID(err, isnan(first) ? first_pointer : second_pointer, "is required with %s",
                       (isnan(first) ? second_pointer : first_pointer) + 1);
    }
    return STATUS_OK;
}

static status check_conic_kind(double axis, double eccentricity, error *err) {
    if (eccentricity == 1) {
        return INVALID(err, "/eccentricity",
                       "a parabola has no semi-major axis; place it by `state`");
    }
    if (axis == 0 || (axis > 0 && eccentricity > 1) || (axis < 0 && eccentricity < 1)) {
        return INVALID(err, "/semi_major_axis",
                       "must be above 0 for an eccentricity under 1, and below 0 for one over 1");
    }
    return STATUS_OK;
}

/* A state reports its orbit in two forms at once. */
static bool is_as_reported(const orbit_record *orbit) {
    return isnan(orbit->altitude) && !isnan(orbit->semi_major_axis) &&
           !isnan(orbit->eccentricity) && !isnan(orbit->periapsis_altitude);
}

static status check_forms_agree(const orbit_record *orbit, double radius, error *err) {
    double axis = orbit->semi_major_axis;
    double slack = FORMS_TOLERANCE * (fabs(axis) * (1 + orbit->eccentricity) + radius);
    bool low = fabs(axis * (1 - orbit->eccentricity) - radius - orbit->periapsis_altitude) > slack;
    bool high = fabs(axis * (1 + orbit->eccentricity) - radius - orbit->apoapsis_altitude) > slack;
    if (low || high) {
        return INVALID(err, low ? "/periapsis_altitude" : "/apoapsis_altitude",
                       "disagrees with semi_major_axis and eccentricity; give one form alone");
    }
    return STATUS_OK;
}

static status check_orbit(void *record, error *err) {
    orbit_record *orbit = record;
    if (is_as_reported(orbit)) {
        return check_conic_kind(orbit->semi_major_axis, orbit->eccentricity, err);
    }
    if (!isnan(orbit->semi_major_axis) && isnan(orbit->eccentricity)) {
        orbit->eccentricity = 0;
    }
    TRY(check_pair(orbit->periapsis_altitude, "/periapsis_altitude", orbit->apoapsis_altitude,
                   "/apoapsis_altitude", err));
    TRY(check_pair(orbit->semi_major_axis, "/semi_major_axis", orbit->eccentricity, "/eccentricity",
                   err));
    int forms = !isnan(orbit->altitude) + !isnan(orbit->periapsis_altitude) +
                !isnan(orbit->semi_major_axis);
    if (forms != 1) {
        return INVALID(err, "",
                       "needs exactly one of: altitude; periapsis_altitude and apoapsis_altitude; "
                       "semi_major_axis and eccentricity");
    }
    if (orbit->apoapsis_altitude < orbit->periapsis_altitude) {
        return INVALID(err, "/apoapsis_altitude", "is below periapsis_altitude");
    }
    return check_conic_kind(orbit->semi_major_axis, orbit->eccentricity, err);
}

status orbit_elements(const orbit_record *orbit, double radius, orbital_elements *elements,
                      error *err) {
    *elements = (orbital_elements){.semi_major_axis = orbit->semi_major_axis,
                                   .eccentricity = orbit->eccentricity,
                                   .inclination = radians(orbit->inclination_deg),
                                   .ascending_node = radians(orbit->ascending_node_deg),
                                   .periapsis_argument = radians(orbit->periapsis_argument_deg),
                                   .mean_anomaly = radians(orbit->mean_anomaly_deg)};
    if (!isnan(orbit->semi_major_axis)) {
        return check_forms_agree(orbit, radius, err);
    }
    bool circular = !isnan(orbit->altitude);
    double low = radius + (circular ? orbit->altitude : orbit->periapsis_altitude);
    double high = radius + (circular ? orbit->altitude : orbit->apoapsis_altitude);
    elements->semi_major_axis = (low + high) / 2;
    elements->eccentricity = (high - low) / (high + low);
    if (!(low > 0 && elements->eccentricity < 1)) {
        return INVALID(err, circular ? "/altitude" : "/periapsis_altitude",
                       "is at or past the centre of the body");
    }
    return STATUS_OK;
}

#define ANGLE(member, text)                                                                        \
    FIELD(orbit_record, member, NUMBER_TYPE, text), ANY_ANGLE, DEFAULT(double, 0)

static const field ORBIT_FIELDS[] = {
    {FIELD(orbit_record, altitude, NUMBER_TYPE, "Of a circular orbit."), ANY_DISTANCE},
    {FIELD(orbit_record, periapsis_altitude, NUMBER_TYPE, "The lowest."), ANY_DISTANCE},
    {FIELD(orbit_record, apoapsis_altitude, NUMBER_TYPE, "The highest."), ANY_DISTANCE},
    {FIELD(orbit_record, semi_major_axis, NUMBER_TYPE, "Negative for a hyperbola."), ANY_DISTANCE},
    {FIELD(orbit_record, eccentricity, NUMBER_TYPE, "With semi_major_axis; 0 if left out."),
     BETWEEN(0, 1e12)},
    {ANGLE(inclination_deg, "To the body's equator.")},
    {ANGLE(ascending_node_deg, "From +x.")},
    {ANGLE(periapsis_argument_deg, "From the ascending node.")},
    {ANGLE(mean_anomaly_deg, "From periapsis.")},
};
const value_type ORBIT_RECORD = {
    RECORD(orbit_record, "orbit", ORBIT_FIELDS,
           "Osculating elements. With all angles 0 it starts on +x, moving along +y."),
    .check = check_orbit};

static status check_body(void *record, error *err) {
    const body_record *body = record;
    if (!body->name[0] || strlen(body->name) > MOST_NAME_BYTES) {
        return INVALID(err, "/name", "must be 1 to %d bytes", MOST_NAME_BYTES);
    }
    if (!body->parent != !body->orbit) {
        return body->parent ? INVALID(err, "/orbit", "is required with a parent")
                            : INVALID(err, "/parent", "is required with an orbit");
    }
    if (!body->parent && !isnan(body->soi)) {
        return INVALID(err, "/soi", "the root body's sphere of influence has no end");
    }
    if (body->rotation_period != 0 && fabs(body->rotation_period) < TAU / MOST_SPIN) {
        return INVALID(err, "/rotation_period", "is past the limit of 1e6 rad/s on spin");
    }
    TRY(harmonics_check(body->zonal, body->harmonics, body->radius, err));
    return direction_check(body->pole, "/pole", err);
}

static const field BODY_FIELDS[] = {
    {FIELD(body_record, name, TEXT_TYPE, "Unique in any letter case."), .required = true},
    {FIELD(body_record, gm, NUMBER_TYPE, "Its gravitational parameter."), .unit = "m³/s²",
     NOT_NEGATIVE, .required = true},
    {FIELD(body_record, radius, NUMBER_TYPE, "0: it has no surface."), .unit = "m",
     BETWEEN(0, MOST_DISTANCE), DEFAULT(double, 0)},
    {FIELD(body_record, parent, TEXT_TYPE, "The body that it orbits; one body has none.")},
    {FIELD(body_record, orbit, ORBIT_RECORD, "At time 0, about the parent's gm alone."),
     .form = FORM_OPTIONAL},
    {FIELD(body_record, soi, NUMBER_TYPE, "Its sphere of influence; a(m/M)^0.4 if left out."),
     .unit = "m", ABOVE(0, MOST_DISTANCE)},
    {FIELD(body_record, rotation_period, DURATION_TYPE, "Sidereal; 0: it does not turn."),
     .unit = "s", DEFAULT(double, 0)},
    {FIELD(body_record, initial_rotation_deg, NUMBER_TYPE, "Of longitude 0, at time 0."), ANY_ANGLE,
     DEFAULT(double, 0)},
    {FIELD(body_record, pole, VECTOR_TYPE, "Its north, in inertial axes."), DEFAULT(vec3, 0, 0, 1)},
    {FIELD(body_record, zonal, NUMBER_TYPE, "J2, J3 and so on."), .form = FORM_LIST, BETWEEN(-1, 1),
     .most_items = MOST_ZONAL_TERMS},
    {FIELD(body_record, harmonics, HARMONICS_RECORD, "More terms of its gravity."),
     .form = FORM_OPTIONAL},
    {FIELD(body_record, magnetic_moment, VECTOR_TYPE, "Of a dipole, in its turning axes."),
     .unit = "A·m²"},
    {FIELD(body_record, atmosphere, ATMOSPHERE_RECORD, "None if left out."), .form = FORM_OPTIONAL},
    {FIELD(body_record, ocean, BOOLEAN_TYPE, "Whether sea lies at its radius."),
     DEFAULT(bool, false)},
    {FIELD(body_record, luminosity, NUMBER_TYPE, "Makes it a star."), .unit = "W", POSITIVE},
    {FIELD(body_record, spice_id, INTEGER_TYPE, "Its NAIF id."), BETWEEN(INT32_MIN, INT32_MAX)},
    {META(body_record)},
};
const value_type BODY_RECORD = {RECORD(body_record, "body", BODY_FIELDS, "A star, planet or moon."),
                                .check = check_body};

const body_record *system_find_body(const system_record *system, const char *name) {
    for (size_t i = 0; i < system->bodies.count; i++) {
        if (text_matches(system->bodies.items[i].name, name)) {
            return &system->bodies.items[i];
        }
    }
    return NULL;
}

/* One term of high degree and order costs as much memory and time as all those below it. */
static status check_system(void *record, error *err) {
    const body_list bodies = ((const system_record *)record)->bodies;
    size_t total = 0;
    for (size_t i = 0; i < bodies.count; i++) {
        harmonic_extent extent = harmonics_extent(bodies.items[i].zonal, bodies.items[i].harmonics);
        total += extent.degree * extent.order;
    }
    if (total > MOST_HARMONICS) {
        return INVALID(err, "/bodies",
                       "their harmonics' degrees times orders add up to %zu, past the limit of %d",
                       total, MOST_HARMONICS);
    }
    return STATUS_OK;
}

static const field SYSTEM_FIELDS[] = {
    {FIELD(system_record, name, ID_TYPE, "The built-in system of which this is a copy.")},
    {FIELD(system_record, bodies, BODY_RECORD, "A tree, with one root."), .form = FORM_LIST,
     .most_items = MOST_BODIES, .required = true},
    {META(system_record)},
};
const value_type SYSTEM_RECORD = {
    RECORD(system_record, "system", SYSTEM_FIELDS, "The bodies among which vessels fly."),
    .check = check_system};
