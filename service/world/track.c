#include "service/world/track.h"

#include "physics/rigid/tumble.h"
#include "schema/records/limits.h"

track track_about(const body *centre, const anchor_record *anchor) {
    track result = {.anchor = anchor, .body = centre};
    if (anchor->path.type == PATH_CONIC) {
        result.orbit = conic_from_state(centre->gm, anchor->path.state, anchor->path.time);
    }
    return result;
}

status track_of(const planets *all, const anchor_record *anchor, track *result, error *err) {
    const body *centre = NULL;
    TRY_UNDER(planets_find(all, anchor->path.body, &centre, err), err, "/path/body");
    *result = track_about(centre, anchor);
    return STATUS_OK;
}

state_vector track_state(const track *path, double time) {
    state_vector anchored = path->anchor->path.state;
    switch (path->anchor->path.type) {
    case PATH_CONIC:
        return conic_state_at(&path->orbit, time);
    case PATH_PINNED:
        return body_from_fixed(path->body, (state_vector){.position = anchored.position}, time);
    default:
        return anchored;
    }
}

attitude track_attitude(const track *path, double time) {
    const spin_record *spin = &path->anchor->spin;
    const principal_inertia *inertia = &path->anchor->totals.inertia;
    attitude result = {spin->rotation, spin->angular_momentum};
    if (path->anchor->path.type == PATH_CONIC) {
        result.rotation =
            tumble_rotation(inertia, spin->rotation, spin->angular_momentum, time - spin->time);
    } else if (path->anchor->path.type == PATH_PINNED) {
        result.rotation = quat_multiply(body_rotation(path->body, time), spin->rotation);
        result.angular_momentum = inertia_momentum(inertia, result.rotation, path->body->spin);
    }
    return result;
}

shell track_shell(const track *path) {
    if (path->anchor->path.type != PATH_CONIC) {
        double radius = vec3_length(path->anchor->path.state.position);
        return (shell){radius, radius};
    }
    /* An imported vessel may start under the surface, or outside the sphere. */
    double anchored = vec3_length(path->orbit.start.position);
    return (shell){fmin(anchored, fmax(conic_periapsis(&path->orbit), path->body->radius)),
                   fmax(anchored, fmin(conic_apoapsis(&path->orbit), path->body->soi))};
}

path_record path_through(const body *centre, state_vector state, double time) {
    return (path_record){.type = PATH_CONIC, .body = centre->name, .time = time, .state = state};
}

path_record path_pinned(const body *centre, vec3 position, double ground_altitude, double time) {
    return (path_record){.type = PATH_PINNED,
                         .body = centre->name,
                         .time = time,
                         .state.position = position,
                         .ground_altitude = ground_altitude};
}

status state_check(const body *centre, state_vector state, error *err) {
    double radius = vec3_length(state.position);
    /* Twice, because the limits on input are for each component. */
    if (!(radius <= 2 * MOST_DISTANCE && vec3_length(state.velocity) <= 2.0 * MOST_SPEED)) {
        return INVALID(err, "", "this is past the limit of 1e20 m, or of the speed of light");
    }
    if (radius < centre->radius) {
        return INVALID(err, "", "this is under the surface of %s", centre->name);
    }
    if (radius == 0 && centre->gm > 0) {
        return INVALID(err, "", "this is the very centre of %s", centre->name);
    }
    return STATUS_OK;
}

static void normalise_vector(vec3 *v) {
    *v = vec3_add(*v, (vec3){0, 0, 0});
}

static void normalise_rotation(quat *q) {
    *q = quat_normalise((quat){q->x + 0.0, q->y + 0.0, q->z + 0.0, q->w + 0.0});
}

void anchor_normalise(anchor_record *anchor) {
    normalise_vector(&anchor->path.state.position);
    normalise_vector(&anchor->path.state.velocity);
    normalise_rotation(&anchor->spin.rotation);
    normalise_vector(&anchor->spin.angular_momentum);
    normalise_vector(&anchor->totals.center_of_mass);
    normalise_rotation(&anchor->totals.inertia.frame);
}
