#include "service/step/forces.h"

#include <string.h>

#include "schema/records/limits.h"
#include "service/motion/stepping.h"
#include "service/vessel/posture.h"
#include "service/vessel/stress.h"

/* Returns the whole's drag, in the main island's design axes about the centre of mass `centre`. */
static drag_shape whole_drag(const assembly *built, const rig *machinery, vec3 centre) {
    drag_shape whole = {0};
    vec3 leverage = {0, 0, 0};
    for (size_t i = 0; i < machinery->island_count; i++) {
        const drag_shape *own = &machinery->islands[i].drag;
        const rigid_motion *link = &built->links[i];
        vec3 offset =
            quat_rotate(link->rotation, vec3_subtract(own->centre, built->island_masses[i].center));
        whole.area += own->area;
        leverage = vec3_add_scaled(leverage, own->area, vec3_add(link->position, offset));
        whole.spread +=
            own->area *
            (own->spread + vec3_dot(link->position, vec3_add_scaled(link->position, 2, offset)));
    }
    double share = whole.area > 0 ? 1 / whole.area : 0;
    leverage = quat_unrotate(built->links[built->main].rotation, leverage);
    return (drag_shape){whole.area, vec3_add_scaled(centre, share, leverage), share * whole.spread};
}

/* The anchor has the postures of when it began, and the joints have moved since. */
static void load_jointed(flyer *moved) {
    const vessel *craft = moved->craft;
    const assembly *built = &craft->detail->built;
    push_record pushes[MOST_EFFECTS];
    transform postures[MOST_EFFECTS];
    anchor_record anchor = craft->record.anchor;
    dynamics_record dynamics = *anchor.dynamics;
    for (size_t i = 0; i < dynamics.pushes.count; i++) {
        pushes[i] = dynamics.pushes.items[i];
        if (pushes[i].at.part != NO_INTEGER) {
            postures[i] = posture_of(built, built->links, built->island_of[pushes[i].at.part]);
            pushes[i].at.posture = &postures[i];
        }
    }
    dynamics.pushes.items = pushes;
    anchor.dynamics = &dynamics;
    anchor.totals.center_of_mass = posture_centre(built);
    drag_shape drag = {0};
    if (dynamics.drag_area > 0) {
        drag = whole_drag(built, craft->detail->machinery, anchor.totals.center_of_mass);
    }
    track path = craft->track;
    path.anchor = &anchor;
    path.drag = &drag;
    stepping_force(&path, &moved->free);
}

void forces_load(flyer *moved) {
    const vessel *craft = moved->craft;
    const rig *machinery = craft->detail->machinery;
    if (!craft->track.anchor->dynamics) {
        return;
    }
    if (machinery->island_count > 1) {
        load_jointed(moved);
    } else {
        track path = craft->track;
        path.drag = &machinery->islands->drag;
        stepping_force(&path, &moved->free);
    }
}

/* Returns what a push that names a part gives its island, as a mean over the step, about the
 * island's centre of mass. */
static wrench island_push(const flyer *moved, push_record push) {
    const assembly *built = &moved->craft->detail->built;
    uint32_t island = built->island_of[push.at.part];
    pose at = moved->start;
    totals_record totals = {.center_of_mass = built->island_masses[island].center};
    at.rotation = moved->links[island].rotation;
    push.at.posture = NULL;
    wrench given = dynamics_wrench(&push, &totals, &at);
    if (push.at.frame == POINT_INERTIAL && !isnan(push.at.point.x)) {
        given.torque =
            vec3_subtract(given.torque, vec3_cross(moved->links[island].position, given.force));
    }
    return (wrench){vec3_scale(moved->share, given.force), vec3_scale(moved->share, given.torque)};
}

/* Likewise. */
static wrench island_blow(const flyer *moved, const blow_record *blow, double duration) {
    vec3 centre = moved->links[moved->craft->detail->built.island_of[blow->part]].position;
    vec3 turning = vec3_subtract(blow->moment, vec3_cross(centre, blow->impulse));
    return (wrench){vec3_scale(1 / duration, blow->impulse), vec3_scale(1 / duration, turning)};
}

/* Likewise. An effort is counted for the whole step, even one that the anchor began inside. */
static wrench island_effort(const flyer *moved, const effort *given) {
    vec3 centre = moved->links[moved->craft->detail->built.island_of[given->part]].position;
    vec3 force = quat_rotate(moved->start.rotation, given->load.force);
    vec3 torque = quat_rotate(moved->start.rotation, given->load.torque);
    return (wrench){force, vec3_subtract(torque, vec3_cross(centre, force))};
}

/* A hand edit may have taken its part away. */
static bool blow_lands(const assembly *built, const blow_record *blow) {
    return (size_t)blow->part < built->structure.parts.count;
}

static vec3 headwind(const flyer *moved) {
    return vec3_scale(moved->air.flux, vec3_subtract(moved->air.wind, moved->start.state.velocity));
}

/* An island that flaps against the whole is slowed too, by no more than would stop it. */
static wrench island_drag(const flyer *moved, size_t island, vec3 whole_spin, double duration) {
    const mass_properties *mass = &moved->craft->detail->built.island_masses[island];
    const drag_shape *drag = &moved->craft->detail->machinery->islands[island].drag;
    const rigid_motion *link = &moved->links[island];
    double resistance = moved->air.flux * drag->area;
    vec3 force = vec3_scale(drag->area, headwind(moved));
    vec3 arm = quat_rotate(link->rotation, vec3_subtract(drag->centre, mass->center));
    vec3 flap = vec3_subtract(link->velocity, vec3_cross(whole_spin, link->position));
    vec3 whirl = mat3_apply(mat3_rotate(link->rotation, mass->inertia),
                            vec3_subtract(link->angular_velocity, whole_spin));
    double whirl_rate =
        fmin(2 * resistance * drag->spread / mat3_trace(mass->inertia), 1 / duration);
    return (wrench){vec3_add_scaled(force, -fmin(resistance, mass->mass / duration), flap),
                    vec3_add_scaled(vec3_cross(arm, force), -whirl_rate, whirl)};
}

void forces_share(const flyer *moved, const step_arrays *step) {
    double duration = step->duration;
    const anchor_record *anchor = &moved->craft->record.anchor;
    const assembly *built = &moved->craft->detail->built;
    rig *machinery = moved->craft->detail->machinery;
    vec3 spin = inertia_velocity(&anchor->totals.inertia, moved->start.rotation,
                                 moved->start.angular_momentum);
    for (size_t i = 0; i < machinery->island_count; i++) {
        machinery->pushes[i] =
            moved->air.flux > 0 ? island_drag(moved, i, spin, duration) : (wrench){0};
    }
    for (size_t i = 0; anchor->dynamics && i < anchor->dynamics->pushes.count; i++) {
        const push_record *push = &anchor->dynamics->pushes.items[i];
        if (push->at.part != NO_INTEGER) {
            wrench *sum = &machinery->pushes[built->island_of[push->at.part]];
            *sum = wrench_add(*sum, island_push(moved, *push));
        }
    }
    for (size_t i = 0; i < moved->craft->flight.blows.count; i++) {
        const blow_record *blow = &moved->craft->flight.blows.items[i];
        if (!blow->kicked && blow_lands(built, blow)) {
            wrench *sum = &machinery->pushes[built->island_of[blow->part]];
            *sum = wrench_add(*sum, island_blow(moved, blow, duration));
        }
    }
    for (size_t i = moved->first_effort; i < moved->first_effort + moved->effort_count; i++) {
        wrench *sum = &machinery->pushes[built->island_of[step->efforts.items[i].part]];
        *sum = wrench_add(*sum, island_effort(moved, &step->efforts.items[i]));
    }
}

static void stress_with_drag(const flyer *moved, const stress_case *stressed) {
    const assembly *built = stressed->built;
    vec3 wind = headwind(moved);
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        uint32_t island = built->island_of[i];
        vec3 force = vec3_scale(assembly_drag_area(built, i), wind);
        vec3 arm =
            vec3_subtract(assembly_centre_of_volume(built, i), built->island_masses[island].center);
        stress_push(
            stressed, i,
            (wrench){force, vec3_cross(quat_rotate(moved->links[island].rotation, arm), force)});
    }
}

void forces_stress(const flyer *moved, const step_arrays *step, simd_level simd) {
    const bearing *bearings = step->bearings.items;
    vessel_detail *detail = moved->craft->detail;
    const dynamics_record *dynamics = moved->craft->record.anchor.dynamics;
    stress_case stressed = {&detail->built, detail->machinery, moved->links};
    stress_clear(&stressed);
    for (size_t i = 0; dynamics && i < dynamics->pushes.count; i++) {
        const push_record *push = &dynamics->pushes.items[i];
        if (push->at.part != NO_INTEGER) {
            stress_push(&stressed, (size_t)push->at.part, island_push(moved, *push));
        }
    }
    for (size_t i = 0; i < moved->craft->flight.blows.count; i++) {
        const blow_record *blow = &moved->craft->flight.blows.items[i];
        if (blow_lands(&detail->built, blow)) {
            stress_push(&stressed, (size_t)blow->part, island_blow(moved, blow, step->duration));
        }
    }
    for (size_t i = moved->first_effort; i < moved->first_effort + moved->effort_count; i++) {
        const effort *given = &step->efforts.items[i];
        stress_push(&stressed, given->part, island_effort(moved, given));
    }
    if (moved->air.flux > 0) {
        stress_with_drag(moved, &stressed);
    }
    for (size_t i = moved->first_bearing; i < moved->first_bearing + moved->bearing_count; i++) {
        stress_push(&stressed, bearings[i].part, bearings[i].load);
    }
    stress_solve(&stressed, simd);
}
