#include "service/save/placement.h"

#include "service/world/rails.h"
#include "service/world/snapshot.h"
#include "storage/sql/vessels.h"

static status start_on_conic(world *live, const body *centre, state_vector state, double time,
                             path_record *path, error *err) {
    *path = path_through(centre, state, time);
    return rails_carry(live, &centre, path, err);
}

static status find_origin(const world *live, const char *name, moment when, const body **centre,
                          double *time, error *err) {
    TRY_UNDER(planets_find(&live->planets, name, centre, err), err, "/body");
    TRY_UNDER(moment_resolve(when, live->now, time, err), err, "/time");
    return STATUS_OK;
}

static status place_in_orbit(world *live, const orbit_placement *place, path_record *path,
                             error *err) {
    const body *centre = NULL;
    double time = 0;
    conic orbit;
    TRY(find_origin(live, place->body, place->time, &centre, &time, err));
    TRY(body_conic(centre, &place->orbit, time, &orbit, err));
    /* Elements would silently come to mean an orbit about some other body. */
    if (vec3_length(orbit.start.position) > centre->soi) {
        return INVALID(err, "", "this is outside the sphere of influence of %s, which ends at %g m",
                       centre->name, centre->soi);
    }
    return start_on_conic(live, centre, orbit.start, time, path, err);
}

static status place_at_state(world *live, const state_placement *place, path_record *path,
                             error *err) {
    const body *centre = NULL;
    double time = 0;
    TRY(find_origin(live, place->body, place->time, &centre, &time, err));
    return start_on_conic(live, centre, place->state, time, path, err);
}

static status place_near(world *live, const near_placement *place, path_record *path, arena *memory,
                         error *err) {
    vessel *other = NULL;
    status found = residents_find(live, place->vessel, &other, err);
    if (found == STATUS_NOT_FOUND) {
        return INVALID(err, "/vessel", "there is no vessel \"%s\"", place->vessel);
    }
    TRY(found);
    if (other->record.anchor.path.type == PATH_WRECK) {
        return FAIL_AT(err, STATUS_CONFLICT, "/vessel", "\"%s\" was destroyed", place->vessel);
    }
    snapshot taken;
    TRY(snapshot_take(live, &other->record, live->now, &taken, memory, err));
    state_vector state = state_vector_add(snapshot_state(&taken), place->relative);
    return start_on_conic(live, taken.track.body, state, live->now, path, err);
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
    vessel_record *other = NULL;
    vec3 position = vec3_scale(radius, up);
    TRY(store_find_standing(live->records, centre->name, position, stub->reach, &other, memory,
                            err));
    if (other) {
        return FAIL(err, STATUS_OCCUPIED, "the vessel \"%s\" stands there", other->id);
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
    anchor->spin = (spin_record){
        live->now, rotation,
        inertia_momentum(&anchor->totals.inertia, rotation, launch->angular_velocity)};
    if (launch->orbit) {
        TRY_UNDER(place_in_orbit(live, launch->orbit, &anchor->path, err), err, "/orbit");
    } else if (launch->state) {
        TRY_UNDER(place_at_state(live, launch->state, &anchor->path, err), err, "/state");
    } else if (launch->near) {
        TRY_UNDER(place_near(live, launch->near, &anchor->path, memory, err), err, "/near");
    } else {
        TRY_UNDER(place_on_surface(live, launch, built, stub, memory, err), err, "/surface");
    }
    return STATUS_OK;
}
