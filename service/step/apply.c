#include "service/step/apply.h"

#include <string.h>

#include "physics/joints/whole.h"
#include "schema/records/limits.h"
#include "service/motion/stepping.h"
#include "service/step/ahead.h"
#include "service/step/crowd.h"
#include "service/step/damage.h"
#include "service/world/islands.h"
#include "service/world/rails.h"
#include "service/world/restart.h"
#include "service/world/work.h"
#include "service/world/works.h"

/* A vessel in contact, or being steered, leaves a sample this often, since its anchor knows nothing
 * of that. */
enum { STEPS_PER_CONTACT_SAMPLE = 50 };

/* Of its mass. Once this much has gone, its islands are weighed again. */
static const double MOST_STALE_MASS = 0.002;

/* [m/s] No point of a vessel at rest on the ground moves faster over it. */
static const double RESTING_SPEED = 0.005;

/* Joints are steady if no island moves faster [m/s] against the whole, or than this share of what
 * its spin gives. */
static const double STEADY_SPEED = 1e-4, STEADY_SHARE = 2e-3;

/* [m or rad] A motor this near its position has arrived. */
static const double MOTOR_TOLERANCE = 1e-6;

static pose pose_at_end(const flyer *moved, const mechanism *thing, double duration) {
    const vessel *craft = moved->craft;
    pose end = stepping_pose(&craft->track, &moved->free, moved->reference);
    if (thing->result.pushed) {
        state_vector start = moved->start.state;
        end.state =
            (state_vector){vec3_add(start.position, vec3_add_scaled(thing->result.travel, duration,
                                                                    start.velocity)),
                           vec3_add(start.velocity, thing->result.kick)};
    }
    if (thing->result.pushed || craft->detail->machinery->island_count > 1) {
        end.rotation = moved->moving[craft->detail->built.main].rotation;
        end.angular_momentum = thing->angular_momentum;
        end.angular_momentum =
            dynamics_constrain(thing->turn_locks, &craft->record.anchor.totals, &end);
    }
    return end;
}

static bool is_sound(const flyer *moved, const pose *end) {
    const vessel *craft = moved->craft;
    bool sound = state_is_within_limits(end->state) && isfinite(end->rotation.w) &&
                 vec3_length(track_spin(&craft->track, end)) <= 2 * MOST_SPIN;
    for (size_t i = 0; i < craft->detail->machinery->island_count; i++) {
        const rigid_motion *link = &moved->moving[i];
        sound = sound && vec3_length(link->position) <= MOST_DISTANCE &&
                vec3_length(link->velocity) <= MOST_SPEED &&
                vec3_length(link->angular_velocity) <= 2 * MOST_SPIN;
    }
    return sound;
}

static bool motor_is_running(const edge_record *edge, const joint_state *state) {
    const joint_motor *motor = edge->joint->motor;
    if (!motor || state->hold == AXIS_AT_LOWER || state->hold == AXIS_AT_UPPER ||
        motor->speed == 0) {
        return false;
    }
    return isnan(motor->position) ? !isnan(motor->speed)
                                  : fabs(motor->position - state->travel) > MOTOR_TOLERANCE;
}

static bool joints_are_steady(const vessel *craft, double tolerance) {
    const assembly *built = &craft->detail->built;
    const rig *machinery = craft->detail->machinery;
    for (size_t i = 0; i < machinery->joint_edges.count; i++) {
        if (motor_is_running(&built->structure.graph.edges.items[machinery->joint_edges.items[i]],
                             &machinery->joints[i])) {
            return false;
        }
    }
    return machinery->island_count == 1 ||
           whole_unrest(built->island_masses, built->links, machinery->island_count) <= tolerance;
}

static bool is_calm(const flyer *moved, const pose *at, footing support) {
    const vessel *craft = moved->craft;
    const dynamics_record *dynamics = craft->record.anchor.dynamics;
    if (moved->steering || (dynamics && dynamics_is_pushed(dynamics))) {
        return false;
    }
    vec3 spin = track_spin(&craft->track, at);
    if (footing_is_firm(support)) {
        vec3 ground = vec3_cross(at->body->spin, at->state.position);
        return vec3_distance(at->state.velocity, ground) <= RESTING_SPEED &&
               vec3_distance(spin, at->body->spin) * craft->record.reach <= RESTING_SPEED &&
               joints_are_steady(craft, RESTING_SPEED);
    }
    return support == FOOTING_NONE && vec3_length(at->state.position) >= at->body->air_radius &&
           joints_are_steady(craft,
                             STEADY_SPEED + STEADY_SHARE * vec3_length(spin) * craft->record.reach);
}

static bool is_jolted(const flyer *moved, const pose *end, double duration) {
    const track *path = &moved->craft->track;
    pose told = footing_is_firm(anchor_footing(path->anchor))
                    ? track_glide(path, &moved->start, duration)
                    : stepping_pose(path, &moved->free, moved->reference);
    return vec3_distance(told.state.velocity, end->state.velocity) > MOST_QUIET_JOLT * duration ||
           vec3_distance(told.state.position, end->state.position) >
               MOST_QUIET_JOLT * duration * duration;
}

static void write_back(world *live, flyer *moved, mechanism *thing) {
    vessel *craft = moved->craft;
    vessel_detail *detail = craft->detail;
    flight_record *flight = &craft->flight;
    pose end = pose_at_end(moved, thing, live->step->duration);
    live->work_left -= work_of_physics_step(&craft->track, live->save.settings.step) +
                       work_of_rig(detail, moved->bearing_count);
    if (!moved->has_rigid_edges && !thing->result.unstable) {
        detail->machinery->has_loads = true; /* Its joints have them all. */
    }
    bool solved = thing->result.pushed || detail->machinery->island_count > 1;
    /* Contacts outlast a kick that has parted them, and that is no landing. */
    if (!thing->result.pushed && !footing_is_firm(anchor_footing(&craft->record.anchor))) {
        thing->result.support = FOOTING_NONE;
    }
    thing->result.unstable = thing->result.unstable || (solved && !is_sound(moved, &end));
    if (thing->result.unstable) {
        return;
    }
    moved->jolted =
        thing->result.support != FOOTING_NONE && is_jolted(moved, &end, live->step->duration);
    state_vector offset = state_vector_subtract(end.state, moved->reference);
    flight->spin = (spin_record){live->now, end.rotation, end.angular_momentum};
    flight->offset = thing->result.pushed ? offset.position : moved->free.position;
    flight->momentum = thing->result.pushed
                           ? vec3_scale(craft->record.anchor.totals.mass, offset.velocity)
                           : moved->free.momentum;
    flight->fresh = false;
    flight->blows = (blow_list){0};
    flight->owed_velocity = flight->owed_momentum = (vec3){0, 0, 0};
    flight_normalise(flight);
    if (detail->machinery->island_count > 1) {
        memcpy(detail->built.links, moved->moving,
               detail->machinery->island_count * sizeof *moved->moving);
        islands_publish(craft);
    }
    detail->state_changed = true;
    bool calm = live->save.settings.sleep && is_calm(moved, &end, thing->result.support);
    flight->calm_steps = calm ? flight->calm_steps + 1 : 0;
}

static void remember(const step_arrays *step, const contact_memory *memory, contact_store *kept) {
    grip_record grips[MOST_TOUCH_POINTS];
    uint32_t other = memory->key.mechanisms[1];
    contact_record record = {other == CONTACT_GROUND ? NULL : step->flyers.items[other].craft->id,
                             memory->key.parts[0],
                             memory->key.parts[1],
                             memory->ignored,
                             memory->met,
                             {grips, 0}};
    for (uint32_t i = 0; i < memory->count; i++) {
        if (!vec3_is_zero(memory->impulses[i])) {
            grips[record.grips.count++] = (grip_record){memory->features[i], memory->impulses[i]};
        }
    }
    if (record.ignored || record.met || record.grips.count > 0) {
        contact_store_add(kept, &record);
    }
}

/* `*next` is the first of the step's contacts that no earlier vessel has taken. */
static status remember_contacts(const step_arrays *step, size_t index, size_t *next, error *err) {
    const contact *contacts = step->report.contacts;
    vessel *craft = step->flyers.items[index].craft;
    size_t first = *next, end = first;
    while (end < step->report.contact_count && contacts[end].memory.key.mechanisms[0] == index &&
           !contacts[end].on_water) {
        end++;
    }
    *next = end;
    TRY(contact_store_reset(&craft->contacts, end - first, err));
    for (; first < end && !step->mechanisms.items[index].result.unstable; first++) {
        remember(step, &contacts[first].memory, &craft->contacts);
    }
    craft->flight.contacts = contact_store_list(&craft->contacts);
    return STATUS_OK;
}

/* Having touched another vessel is forgotten only at a sample, since such touches come and go. */
static bool has_changed(const vessel *craft, footing support) {
    footing before = anchor_footing(&craft->record.anchor);
    const helm_record *helm = craft->record.helm;
    return (support != before && !(before == FOOTING_OTHERS && support == FOOTING_NONE)) ||
           (helm && helm->burn.phase == BURN_READY);
}

static bool is_due_a_sample(const world *live, const flyer *moved) {
    const vessel_record *record = &moved->craft->record;
    bool foreseen = anchor_footing(&record->anchor) == FOOTING_NONE && !moved->steering;
    int64_t period = foreseen ? STEPS_PER_SAMPLE : STEPS_PER_CONTACT_SAMPLE;
    return moved->jolted || moved->runs_low || live->step->index % period == 0 ||
           works_mass_drift(record, live->now) > MOST_STALE_MASS;
}

static status renew_anchor(world *live, const flyer *moved, footing support, error *err) {
    vessel *craft = moved->craft;
    if (has_changed(craft, support)) {
        return restart_standing(live, craft, NULL, RESTART_CHANGED, support, err);
    }
    if (is_due_a_sample(live, moved)) {
        return restart_standing(live, craft, NULL, RESTART_ROUTINE, support, err);
    }
    return rails_plan_step(live, craft, err);
}

/* Most vessels only coast. Finishing with those while they are in cache spares a second visit. */
static status pass_if_coasting(world *live, flyer *moved, const outcome *result, error *err) {
    vessel *craft = moved->craft;
    craft->roused = false;
    moved->coasts = !result->unstable && !craft->record.anchor.dynamics &&
                    !has_changed(craft, result->support) && !is_due_a_sample(live, moved);
    return moved->coasts ? residents_mark_changed(live, craft, err) : STATUS_OK;
}

static status stop_unstable(world *live, vessel *craft, error *err) {
    pose last = stepping_last_pose(&craft->track);
    if (footing_is_firm(anchor_footing(&craft->record.anchor))) {
        last = track_glide(&craft->track, &last, live->now - craft->flight.spin.time);
    }
    return restart_stop_at(live, craft, last, "its joints or contacts could not be solved", err);
}

status step_apply(world *live, error *err) {
    step_arrays *step = live->step;
    for (size_t i = 0, next_contact = 0; i < step->awake_count; i++) {
        fetch_vessel_ahead(step, i);
        write_back(live, &step->flyers.items[i], &step->mechanisms.items[i]);
        fetch_flyer_ahead(step, i);
        TRY(remember_contacts(step, i, &next_contact, err));
        TRY(pass_if_coasting(live, &step->flyers.items[i], &step->mechanisms.items[i].result, err));
    }
    TRY(damage_log_meetings(live, err));
    for (size_t i = 0; i < step->awake_count; i++) {
        const flyer *moved = &step->flyers.items[i];
        const outcome *result = &step->mechanisms.items[i].result;
        if (moved->coasts) {
            continue;
        }
        TRY(result->unstable ? stop_unstable(live, moved->craft, err)
                             : renew_anchor(live, moved, result->support, err));
    }
    TRY(damage_inflict(live, err));
    TRY(crowd_dock(live, err));
    return crowd_sleep(live, err);
}
