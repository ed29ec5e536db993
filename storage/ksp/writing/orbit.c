#include "storage/ksp/writing/orbit.h"

#include <string.h>

#include "schema/base/text.h"
#include "storage/ksp/placement.h"

/* Simulated resources move a vessel's centre of mass within its hull, and the game knows nothing of
 * that. A step no larger than these is not a change of orbit, nor of site. */
static const double LEAST_SHIFT = 100; /* m */
static const double LEAST_KICK = 1e-6; /* m/s */

/* Elements must give back the state that they were made from to this share of its size. */
static const double ELEMENT_TOLERANCE = 1e-7;

/* [Pa] The game deletes an unloaded vessel that sinks to about this pressure. */
static const double FATAL_PRESSURE = 1000;
enum { BISECTIONS = 40 };

typedef struct course {
    const body_record *body;
    conic orbit;
} course;

static status read_body(const ksp_writer *writer, const config_entry *vessel,
                        const body_record **body, error *err) {
    const config_entry *node = config_node(vessel, "ORBIT");
    double index = NAN;
    TRY(node ? config_numbers(node, "REF", &index, 1, err) : STATUS_OK);
    if (!(index >= 0 && index < (double)writer->system->bodies.count)) {
        return FAIL_ON_LINE(err, STATUS_INVALID, vessel->line,
                            "this VESSEL has no ORBIT about a body of the save's system");
    }
    *body = &writer->system->bodies.items[(size_t)index];
    return STATUS_OK;
}

static status read_course(const ksp_writer *writer, const config_entry *vessel, course *saved,
                          error *err) {
    orbital_elements elements;
    double epoch = NAN;
    TRY(read_body(writer, vessel, &saved->body, err));
    TRY(ksp_read_elements(config_node(vessel, "ORBIT"), &elements, &epoch, err));
    saved->orbit = conic_from_elements(saved->body->gm, &elements, epoch);
    return STATUS_OK;
}

/* Gives a null body if `path` is no conic. */
static course course_of(const ksp_writer *writer, const path_record *path) {
    const body_record *body =
        path->type == PATH_CONIC ? system_find_body(writer->system, path->body) : NULL;
    return body ? (course){body, conic_from_state(body->gm, path->state, path->time)} : (course){0};
}

static bool continues(const course *before, const course *after) {
    if (!before->body || before->body != after->body) {
        return false;
    }
    state_vector reached = conic_state_at(&before->orbit, after->orbit.epoch);
    return vec3_distance(reached.position, after->orbit.start.position) <= LEAST_SHIFT &&
           vec3_distance(reached.velocity, after->orbit.start.velocity) <= LEAST_KICK;
}

/* Returns the path with which the vessel last left the one before, or null if it never has. */
static const path_record *last_departure(const ksp_writer *writer, const vessel_record *record,
                                         course before) {
    const path_record *found = NULL;
    for (size_t i = 0; i <= record->history.count; i++) {
        const path_record *path = i < record->history.count ? &record->history.items[i].anchor.path
                                                            : &record->anchor.path;
        course after = course_of(writer, path);
        found = continues(&before, &after) ? found : path;
        before = after;
    }
    return found;
}

/* Returns the IDENT that any vessel of the file has for `body`, or null. */
static const config_entry *known_identity(const ksp_writer *writer, const body_record *body) {
    for (size_t i = 0; i < writer->vessels.count; i++) {
        const config_entry *node = writer->vessels.items[i].node;
        const body_record *own = NULL;
        if (read_body(writer, node, &own, &(error){0}) == STATUS_OK && own == body &&
            config_value(config_node(node, "ORBIT"), "IDENT")) {
            return config_value(config_node(node, "ORBIT"), "IDENT");
        }
    }
    return NULL;
}

/* A planet pack's IDENT need not be the body's name. Where the right one cannot be told, the line
 * goes, which leaves REF to decide. */
static status write_identity(ksp_writer *writer, const config_entry *value, const body_record *from,
                             const body_record *to, error *err) {
    const config_entry *known = known_identity(writer, to);
    const char *text = NULL;
    TRY(config_text(known ? known : value, &text, writer->memory, err));
    if (!known && !text_equal(text, from->name)) {
        return patch_remove(&writer->patch, value, err);
    }
    return patch_text(&writer->patch, value, known ? text : to->name, err);
}

static status write_body(ksp_writer *writer, const config_entry *orbit, const body_record *from,
                         const body_record *to, error *err) {
    const config_entry *identity = config_value(orbit, "IDENT");
    TRY(patch_number(&writer->patch, config_value(orbit, "REF"),
                     (double)(to - writer->system->bodies.items), err));
    return identity && to != from ? write_identity(writer, identity, from, to, err) : STATUS_OK;
}

static status write_course(ksp_writer *writer, const saved_vessel *vessel, const course *saved,
                           error *err) {
    const config_entry *node = config_node(vessel->node, "ORBIT");
    course path = course_of(writer, vessel->new_path);
    if (!path.body) {
        return REFUSE_VESSEL(err, vessel, "is about a body that the system does not have");
    }
    orbital_elements elements = conic_elements_at(&path.orbit, path.orbit.epoch);
    if (isnan(elements.semi_major_axis)) {
        return REFUSE_VESSEL(err, vessel, "is on a parabola");
    }
    const struct {
        const char *name;
        double number;
    } values[] = {{"SMA", elements.semi_major_axis},
                  {"ECC", elements.eccentricity},
                  {"INC", degrees(elements.inclination)},
                  {"LPE", degrees(elements.periapsis_argument)},
                  {"LAN", degrees(elements.ascending_node)},
                  {"MNA", elements.mean_anomaly},
                  {"EPH", path.orbit.epoch}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        TRY(patch_number(&writer->patch, config_value(node, values[i].name), values[i].number,
                         err));
    }
    writer->changes->orbits++;
    return write_body(writer, node, saved->body, path.body, err);
}

/* Returns the distance [m] from the centre at which the air is fatal, or 0 if it nowhere is. */
static double fatal_radius(const body_record *body) {
    atmosphere air = body->atmosphere ? atmosphere_of(body->atmosphere) : (atmosphere){0};
    double low = 0, high = air.top;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(atmosphere_pressure(&air, middle) >= FATAL_PRESSURE ? &low : &high) = middle;
    }
    return low > 0 ? body->radius + low : 0;
}

static bool meets_thick_air(const ksp_writer *writer, const anchor_record *anchor, double end) {
    course path = course_of(writer, &anchor->path);
    double radius = path.body ? fatal_radius(path.body) : 0;
    return radius > 0 &&
           (vec3_length(conic_state_at(&path.orbit, anchor->start).position) < radius ||
            conic_time_of_descent(&path.orbit, radius, anchor->start) <= end);
}

static status warn_of_air(ksp_writer *writer, const saved_vessel *vessel, error *err) {
    const vessel_record *record = &vessel->archived->vessel;
    bool met = meets_thick_air(writer, &record->anchor, writer->now);
    for (size_t i = 0; i < record->history.count && !met; i++) {
        met =
            meets_thick_air(writer, &record->history.items[i].anchor, record->history.items[i].end);
    }
    return met && writer->now > writer->from
               ? vessel_warn(writer, vessel,
                             "has been in air of over 1 kPa, where the game may delete a vessel "
                             "that is not being flown; it was kept",
                             err)
               : STATUS_OK;
}

static status check_site(const ksp_writer *writer, const saved_vessel *vessel, error *err) {
    const path_record *path = &vessel->archived->vessel.anchor.path;
    const body_record *body = NULL;
    vec3 up;
    TRY(read_body(writer, vessel->node, &body, err));
    TRY(ksp_read_vertical(vessel->node, &up, err));
    bool stays = path->type == PATH_PINNED && !path->aloft && text_equal(path->body, body->name) &&
                 body->radius * vec3_distance(up, vec3_unit(path->state.position)) <= LEAST_SHIFT;
    return stays ? STATUS_OK : REFUSE_VESSEL(err, vessel, "has left the place where it stood");
}

/* Left on its conic, a vessel that came down whole would be underground, and lost with its crew. */
static status write_landing(ksp_writer *writer, const saved_vessel *vessel, error *err) {
    static const char *const keys[] = {"lat", "lon", "alt"};
    const path_record *path = &vessel->archived->vessel.anchor.path;
    const body_record *from = NULL, *to = system_find_body(writer->system, path->body);
    if (!to || path->aloft || !vessel_event(vessel, EVENT_LANDED)) {
        return REFUSE_VESSEL(err, vessel, "has been pinned");
    }
    vec3 site = path->state.position;
    const double place[] = {degrees(atan2(site.z, hypot(site.x, site.y))),
                            degrees(atan2(site.y, site.x)), vec3_length(site) - to->radius};
    const config_entry *situation = config_value(vessel->node, "sit");
    const config_entry *flag = config_value(vessel->node, path->afloat ? "splashed" : "landed");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const config_entry *value = config_value(vessel->node, keys[i]);
        if (!value || !situation) {
            return REFUSE_VESSEL(err, vessel, "has landed with no sit, lat, lon or alt to set");
        }
        TRY(patch_number(&writer->patch, value, place[i], err));
    }
    TRY(patch_text(&writer->patch, situation, path->afloat ? "SPLASHED" : "LANDED", err));
    TRY(flag ? patch_text(&writer->patch, flag, "True", err) : STATUS_OK);
    TRY(read_body(writer, vessel->node, &from, err));
    TRY(write_body(writer, config_node(vessel->node, "ORBIT"), from, to, err));
    return vessel_warn(writer, vessel,
                       "came down gently, and is written as at rest at sea level, since the "
                       "terrain's height is not known",
                       err);
}

status orbit_write(ksp_writer *writer, saved_vessel *vessel, error *err) {
    const vessel_record *record = &vessel->archived->vessel;
    if (ksp_is_at_rest(vessel->node)) {
        return check_site(writer, vessel, err);
    }
    if (record->anchor.path.type == PATH_PINNED) {
        return write_landing(writer, vessel, err);
    }
    if (record->anchor.path.type != PATH_CONIC) {
        return REFUSE_VESSEL(err, vessel, "is not coasting on a conic");
    }
    course saved;
    TRY(read_course(writer, vessel->node, &saved, err));
    vessel->new_path = last_departure(writer, record, saved);
    TRY(vessel->new_path ? write_course(writer, vessel, &saved, err) : STATUS_OK);
    return warn_of_air(writer, vessel, err);
}

static bool is_near(vec3 got, vec3 want) {
    return vec3_distance(got, want) <= ELEMENT_TOLERANCE * vec3_length(want);
}

status orbit_verify(const ksp_writer *writer, const saved_vessel *vessel, const config_entry *node,
                    error *err) {
    const path_record *path = vessel->new_path;
    course written;
    TRY(read_course(writer, node, &written, err));
    state_vector state = conic_state_at(&written.orbit, path->time);
    bool agrees = text_equal(written.body->name, path->body) &&
                  is_near(state.position, path->state.position) &&
                  is_near(state.velocity, path->state.velocity);
    return agrees ? STATUS_OK
                  : REFUSE_VESSEL(err, vessel, "is on a path that orbital elements do not capture");
}
