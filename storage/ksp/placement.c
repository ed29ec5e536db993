#include "storage/ksp/placement.h"

#include "schema/records/limits.h"
#include "storage/ksp/axes.h"
#include "storage/ksp/ratings.h"

#define GIVE_SYSTEM "give its bodies, in the order of the game's indices, with --system FILE"

/* Stock saves imply radii within 200 m of the true ones; other systems miss by over 100 km. */
static const double RADIUS_TOLERANCE = 1000; /* m */
static const double EPOCH_TOLERANCE = 1;     /* s */
static const vec3 NORTH = {0, 0, 1};
static const vec3 NOSE = {0, 0, 1};

/* An ORBIT node. Of a vessel at rest, only `body` means anything. */
typedef struct saved_orbit {
    const body_record *body;
    orbital_elements elements;
    double epoch;
} saved_orbit;

bool ksp_is_at_rest(const config_entry *vessel) {
    return rating_is(vessel, "sit", "LANDED") || rating_is(vessel, "sit", "SPLASHED") ||
           rating_is(vessel, "sit", "PRELAUNCH");
}

static status read_body(const system_record *system, const config_entry *orbit,
                        const body_record **body, error *err) {
    double index = NAN;
    TRY(config_required_number(orbit, "REF", &index, err));
    if (!(index >= 0 && index < (double)system->bodies.count && index == floor(index))) {
        return FAIL_ON_LINE(err, STATUS_INVALID, config_value(orbit, "REF")->line,
                            "REF = %g is not one of the bodies 0 to %zu, so the save is from "
                            "another planet system; " GIVE_SYSTEM,
                            index, system->bodies.count - 1);
    }
    *body = &system->bodies.items[(size_t)index];
    return STATUS_OK;
}

static status read_angle(const config_entry *node, const char *name, double *angle, error *err) {
    TRY(config_required_number(node, name, angle, err));
    *angle = radians(*angle);
    return STATUS_OK;
}

status ksp_read_elements(const config_entry *orbit, orbital_elements *elements, double *epoch,
                         error *err) {
    TRY(config_required_number(orbit, "SMA", &elements->semi_major_axis, err));
    TRY(config_required_number(orbit, "ECC", &elements->eccentricity, err));
    TRY(read_angle(orbit, "INC", &elements->inclination, err));
    TRY(read_angle(orbit, "LAN", &elements->ascending_node, err));
    TRY(read_angle(orbit, "LPE", &elements->periapsis_argument, err));
    TRY(config_required_number(orbit, "MNA", &elements->mean_anomaly, err));
    return config_required_number(orbit, "EPH", epoch, err);
}

static status read_orbit(const system_record *system, const config_entry *vessel,
                         saved_orbit *orbit, error *err) {
    const config_entry *node = config_node(vessel, "ORBIT");
    if (!node) {
        return FAIL_ON_LINE(err, STATUS_INVALID, vessel->line, "this VESSEL has no ORBIT");
    }
    TRY(read_body(system, node, &orbit->body, err));
    if (ksp_is_at_rest(vessel)) {
        return STATUS_OK;
    }
    return ksp_read_elements(node, &orbit->elements, &orbit->epoch, err);
}

static bool is_conic(const saved_orbit *orbit) {
    const orbital_elements *elements = &orbit->elements;
    double axis = elements->semi_major_axis;
    double eccentricity = elements->eccentricity;
    double angles = fabs(elements->inclination) + fabs(elements->ascending_node) +
                    fabs(elements->periapsis_argument) + fabs(elements->mean_anomaly);
    bool bounded = fabs(axis) <= MOST_DISTANCE && fabs(axis) >= 1 / MOST_DISTANCE &&
                   fabs(axis) * eccentricity <= MOST_DISTANCE && angles <= MOST_ANGLE &&
                   fabs(orbit->epoch) <= TIME_LIMIT;
    return bounded && (axis > 0 ? eccentricity >= 0 && eccentricity <= 1 : eccentricity >= 1);
}

/* Gives the inertial state at `time`, or returns false if the elements describe none. */
static bool state_at(const saved_orbit *orbit, double time, state_vector *state) {
    if (!is_conic(orbit) || !(fabs(time) <= TIME_LIMIT)) {
        return false;
    }
    conic path = conic_from_elements(orbit->body->gm, &orbit->elements, orbit->epoch);
    *state = conic_state_at(&path, time);
    return vec3_length(state->position) <= MOST_DISTANCE &&
           vec3_length(state->velocity) <= MOST_SPEED;
}

/* Returns the rotation from the body's turning axes to inertial ones. The game tilts no body. */
static quat body_turn(const body_record *body, double time) {
    double period = body->rotation_period;
    double turns = period == 0 ? 0 : remainder(time, period) / period;
    return quat_about(NORTH, radians(body->initial_rotation_deg) + TAU * turns);
}

status ksp_read_vertical(const config_entry *vessel, vec3 *up, error *err) {
    double latitude = NAN, longitude = NAN;
    TRY(read_angle(vessel, "lat", &latitude, err));
    TRY(read_angle(vessel, "lon", &longitude, err));
    *up = (vec3){cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)};
    return STATUS_OK;
}

/* The game's `hgt` is that of parts whose shapes are not known. The ground is put as high as it
 * can be, to be lowered until the boxes that stand in for them just rest on it. */
static status pin(const config_entry *vessel, const body_record *body, path_record *path,
                  const char **fault, error *err) {
    vec3 up;
    double altitude = NAN;
    TRY(ksp_read_vertical(vessel, &up, err));
    TRY(config_required_number(vessel, "alt", &altitude, err));
    double radius = body->radius + altitude;
    if (!vec3_is_finite(up) || !(radius > 0 && radius <= MOST_DISTANCE)) {
        *fault = "its lat, lon and alt give no place on the ground";
        return STATUS_OK;
    }
    path->type = PATH_PINNED;
    path->state = (state_vector){.position = vec3_scale(radius, up)};
    path->settled = true;
    path->afloat = rating_is(vessel, "sit", "SPLASHED");
    path->ground_altitude = path->afloat ? 0 : altitude;
    return STATUS_OK;
}

/* `rot` is in the body's turning axes, even in flight. */
static status orient(ksp_importer *importer, const config_entry *vessel, const body_record *body,
                     anchor_record *anchor, error *err) {
    double numbers[4];
    quat *rotation = &anchor->spin.rotation;
    TRY(config_numbers(vessel, "rot", numbers, COUNT_OF(numbers), err));
    if (!ksp_rotation(numbers, rotation)) {
        findings_count(&importer->report, FINDING_NO_ATTITUDE, vessel->line);
        *rotation = quat_between(NOSE, vec3_unit(anchor->path.state.position));
    } else if (anchor->path.type == PATH_CONIC) {
        *rotation = quat_multiply(body_turn(body, importer->time), *rotation);
    }
    return STATUS_OK;
}

status ksp_place_vessel(ksp_importer *importer, const config_entry *node, anchor_record *anchor,
                        const char **fault, error *err) {
    saved_orbit orbit = {0};
    *fault = NULL;
    TRY(read_orbit(importer->system, node, &orbit, err));
    anchor->start = anchor->path.time = anchor->spin.time = importer->time;
    anchor->path.body = orbit.body->name;
    anchor->path.type = PATH_CONIC;
    if (ksp_is_at_rest(node)) {
        TRY(pin(node, orbit.body, &anchor->path, fault, err));
    } else if (!state_at(&orbit, importer->time, &anchor->path.state) ||
               vec3_is_zero(anchor->path.state.position)) {
        *fault = "its ORBIT holds NaN, or numbers that describe no orbit";
    }
    return *fault ? STATUS_OK : orient(importer, node, orbit.body, anchor, err);
}

/* Gives the radius [m] that the vessel implies for its body, or NaN if it is no witness. `alt`
 * belongs to `lastUT`, so the orbit must be one that held by then. */
static status implied_radius(const config_entry *vessel, const saved_orbit *orbit, double *radius,
                             error *err) {
    double seen = NAN, altitude = NAN;
    state_vector state;
    *radius = NAN;
    TRY(config_numbers(vessel, "lastUT", &seen, 1, err));
    TRY(config_numbers(vessel, "alt", &altitude, 1, err));
    if (!ksp_is_at_rest(vessel) && seen >= 0 && orbit->epoch <= seen + EPOCH_TOLERANCE &&
        state_at(orbit, seen, &state)) {
        *radius = vec3_length(state.position) - altitude;
    }
    return STATUS_OK;
}

status ksp_check_system(const ksp_importer *importer, const config_entry *flight, error *err) {
    size_t witnesses = 0, misfits = 0;
    const body_record *first_body = NULL;
    double first_radius = NAN;
    int first_line = 0;
    for (const config_entry *node = config_node(flight, "VESSEL"); node; node = config_next(node)) {
        saved_orbit orbit = {0};
        double radius = NAN;
        TRY(read_orbit(importer->system, node, &orbit, err));
        TRY(implied_radius(node, &orbit, &radius, err));
        witnesses += isnan(radius) ? 0 : 1;
        if (fabs(radius - orbit.body->radius) > RADIUS_TOLERANCE && misfits++ == 0) {
            first_body = orbit.body;
            first_radius = radius;
            first_line = node->line;
        }
    }
    if (first_body && 2 * misfits >= witnesses) {
        return FAIL_ON_LINE(err, STATUS_INVALID, first_line,
                            "the save is from another planet system: this vessel's orbit and "
                            "altitude give %s a radius of %.0f km, not %.0f km, and %zu of the %zu "
                            "vessels that can be checked do not fit; " GIVE_SYSTEM,
                            first_body->name, first_radius / 1000, first_body->radius / 1000,
                            misfits, witnesses);
    }
    return STATUS_OK;
}
