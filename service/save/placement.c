#include "service/save/placement.h"

#include "service/motion/dynamics.h"
#include "service/world/carry.h"
#include "service/world/propagators.h"
#include "service/world/snapshot.h"
#include "storage/sql/vessels.h"

/* Where a placement puts a vessel, before it is carried to now. */
typedef struct given_state {
    const body *centre;
    state_vector state;
    double time;
} given_state;

static status find_origin(const world *live, const char *name, moment when, given_state *given,
                          error *err) {
    TRY_UNDER(planets_find(&live->planets, name, &given->centre, err), err, "/body");
    TRY_UNDER(world_resolve_time(live, when, &given->time, err), err, "/time");
    return STATUS_OK;
}

static status read_orbit(const world *live, const orbit_placement *place, given_state *given,
                         error *err) {
    conic orbit;
    TRY(find_origin(live, place->body, place->time, given, err));
    const body *centre = given->centre;
    TRY(body_conic(centre, &place->orbit, given->time, &orbit, err));
    /* Elements would silently come to mean an orbit about some other body. */
    if (vec3_length(orbit.start.position) > centre->soi) {
        return INVALID(err, "", "this is outside the sphere of influence of %s, which ends at %g m",
                       centre->name, centre->soi);
    }
    given->state = orbit.start;
    return STATUS_OK;
}

static status read_near(world *live, const near_placement *place, given_state *given, arena *memory,
                        error *err) {
    vessel *other = NULL;
    status found = residents_find(live, place->vessel, &other, err);
    if (found == STATUS_NOT_FOUND) {
        return INVALID(err, "/vessel", "there is no vessel \"%s\"", place->vessel);
    }
    TRY(found);
    snapshot taken;
    TRY(snapshot_take(live, &other->record, live->now, &taken, memory, err));
    if (taken.track.anchor->path.type == PATH_WRECK) {
        return FAIL_AT(err, STATUS_CONFLICT, "/vessel", "\"%s\" was destroyed", place->vessel);
    }
    TRY_UNDER(snapshot_require_place(&taken, place->vessel, err), err, "/vessel");
    *given = (given_state){taken.track.body,
                           state_vector_add(snapshot_state(&taken), place->relative), live->now};
    return STATUS_OK;
}

static status place_in_flight(world *live, const launch_record *launch, path_record *path,
                              arena *memory, error *err) {
    given_state given;
    if (launch->orbit) {
        TRY(read_orbit(live, launch->orbit, &given, err));
    } else if (launch->state) {
        TRY(find_origin(live, launch->state->body, launch->state->time, &given, err));
        given.state = launch->state->state;
    } else {
        TRY(read_near(live, launch->near, &given, memory, err));
    }
    *path = path_through(given.centre, given.state, given.time);
    return carry_to_now(live, propagator_gravity(live, &launch->handling), given.centre, path, err);
}

/* Returns the rotation from east, north and up at the site to the body's turning axes. */
static quat site_axes(const surface_placement *site) {
    quat east = quat_about((vec3){0, 0, 1}, radians(site->longitude_deg + 90));
    return quat_multiply(east, quat_about((vec3){1, 0, 0}, radians(90 - site->latitude_deg)));
}

/* It stands on its lowest point: upright, unless the launch has a rotation. */
static status place_on_surface(world *live, const launch_record *launch, const assembly *built,
                               vessel_record *stub, arena *memory, error *err) {
    const surface_placement *site = launch->surface;
    const body *centre = NULL;
    TRY_UNDER(planets_find(&live->planets, site->body, &centre, err), err, "/body");
    if (centre->radius == 0) {
        return INVALID(err, "/body", "%s has no surface", centre->name);
    }
    quat rotation = site_axes(site);
    vec3 up = quat_rotate(rotation, (vec3){0, 0, 1});
    if (!isnan(launch->rotation.w)) {
        rotation = quat_multiply(quat_inverse(body_rotation(centre, live->now)), launch->rotation);
    }
    double height = assembly_extent(built, quat_unrotate(rotation, vec3_scale(-1, up)));
    double radius = centre->radius + site->altitude + height;
    if (radius >= centre->soi) {
        return INVALID(err, "/altitude", "is outside the sphere of influence of %s", centre->name);
    }
    const char *other = NULL;
    vec3 position = vec3_scale(radius, up);
    TRY(store_find_standing(live->records, centre->name, position, stub->reach, &other, memory,
                            err));
    if (other) {
        return FAIL(err, STATUS_OCCUPIED, "the vessel \"%s\" stands there", other);
    }
    stub->anchor.path = path_pinned(centre, position, site->altitude, live->now);
    stub->anchor.spin = (spin_record){.time = live->now, .rotation = rotation};
    return STATUS_OK;
}

status placement_apply(world *live, const launch_record *launch, const assembly *built,
                       vessel_record *stub, arena *memory, error *err) {
    anchor_record *anchor = &stub->anchor;
    quat rotation = isnan(launch->rotation.w) ? QUAT_IDENTITY : launch->rotation;
    anchor->start = live->now;
    vec3 spin =
        locks_clear(turn_locks(handling_locks(&launch->handling)), launch->angular_velocity);
    anchor->spin = (spin_record){live->now, rotation,
                                 inertia_momentum(&anchor->totals.inertia, rotation, spin)};
    if (launch->surface) {
        TRY_UNDER(place_on_surface(live, launch, built, stub, memory, err), err, "/surface");
    } else if (launch->orbit || launch->state || launch->near) {
        const char *key = launch->orbit ? "orbit" : "state";
        TRY_UNDER(place_in_flight(live, launch, &anchor->path, memory, err), err, "/%s",
                  launch->near ? "near" : key);
    } else {
        anchor->path = path_through(live->planets.descent[0], (state_vector){0}, live->now);
        anchor->path.type = anchor->path.was = PATH_NOWHERE;
    }
    return STATUS_OK;
}
