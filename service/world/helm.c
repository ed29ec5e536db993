#include "service/world/helm.h"

#include "physics/math/axes.h"
#include "schema/base/units.h"
#include "service/components/burning.h"
#include "service/motion/dynamics.h"
#include "service/motion/pointing.h"

/* [rad] A vessel that dozes off this near its aim was holding it. */
static const double NEARLY_THERE = 1e-3;

status helm_edit(world *live, vessel *craft, helm_record **helm, error *err) {
    TRY(residents_mark_changed(live, craft, err));
    if (!craft->record.helm) {
        TRY(ARENA_NEW(&craft->memory, craft->record.helm, 1, err));
        record_init(&HELM_RECORD, craft->record.helm);
    }
    *helm = craft->record.helm;
    return STATUS_OK;
}

bool helm_is_firing(const helm_record *helm) {
    return helm && helm->burn.phase == BURN_FIRING;
}

double helm_throttle(const helm_record *helm) {
    return helm_is_firing(helm) ? 1 : helm ? helm->throttle : 0;
}

static bool burn_has_aim(const helm_record *helm) {
    return helm && helm->burn.phase != BURN_NONE && !isnan(helm->burn.delta_v);
}

bool helm_has_aim(const helm_record *helm) {
    return burn_has_aim(helm) || (helm && aim_is_set(&helm->hold));
}

bool helm_has_stick(const helm_record *helm, double time) {
    return helm && time < helm->stick_ends &&
           !(vec3_is_zero(helm->rotate) && vec3_is_zero(helm->translate));
}

/* A burn points the engines, wherever the nose is. */
heading helm_heading(const vessel *craft, const pose *at, vec3 bending) {
    const assembly *built = &craft->detail->built;
    const helm_record *helm = craft->record.helm;
    heading wanted = {.frame = EFFECT_INERTIAL};
    wanted.control = control_frame(built, &wanted.island);
    wanted.axes = wanted.goal = quat_multiply(quat_from_rotation_vector(vec3_scale(-1, bending)),
                                              quat_multiply(at->rotation, wanted.control));
    if (!helm_has_aim(helm)) {
        return wanted;
    }
    aim_record aim = helm->hold;
    vec3 nose = {0, 0, 1};
    if (burn_has_aim(helm)) {
        vec3 thrust = engines_full_thrust(built);
        aim = (aim_record){EFFECT_INERTIAL, helm->burn.direction, NO_ROTATION};
        nose = vec3_is_zero(thrust) ? nose : quat_unrotate(wanted.control, vec3_unit(thrust));
    }
    wanted.frame = aim.frame;
    wanted.goal = pointing_goal(&aim, at, wanted.axes, nose);
    return wanted;
}

vec3 heading_error(const heading *wanted) {
    return quat_to_rotation_vector(quat_multiply(wanted->goal, quat_inverse(wanted->axes)));
}

status helm_end_burn(world *live, vessel *craft, const char *reason, error *err) {
    helm_record *helm = craft->record.helm;
    bool fired = helm_is_firing(helm);
    if (helm) {
        helm->burn = NO_BURN;
    }
    return fired ? journal_log(live, event_of(EVENT_BURN_ENDED, craft->id, live->now), err,
                               "ended its burn%s%s", reason[0] ? ": " : "", reason)
                 : STATUS_OK;
}

status helm_set_throttle(world *live, vessel *craft, double throttle, const char *reason,
                         error *err) {
    helm_record *helm = NULL;
    TRY(helm_edit(live, craft, &helm, err));
    helm->throttle = throttle + 0.0;
    return helm_end_burn(live, craft, reason, err);
}

status helm_starve_burn(world *live, vessel *craft, error *err) {
    burn_record burn = craft->record.helm->burn;
    bool timed = isnan(burn.delta_v);
    TRY(helm_end_burn(live, craft, "no engine can run", err));
    return journal_log(live, event_of(EVENT_COMMAND_FAILED, craft->id, live->now), err,
                       "could not finish its burn: no engine can run, with %.6g %s to go",
                       timed ? burn.ends - live->now : burn.delta_v, timed ? "s" : "m/s");
}

status helm_follow_burn(world *live, vessel *craft, error *err) {
    const anchor_record *anchor = &craft->record.anchor;
    if (!craft->record.helm) {
        return STATUS_OK;
    }
    burn_record *burn = &craft->record.helm->burn;
    if (burn->phase == BURN_TURNING && live->now >= burn->ends) {
        *burn = NO_BURN;
        return journal_log(live, event_of(EVENT_COMMAND_FAILED, craft->id, live->now), err,
                           "could not begin its burn: it had not turned to it after %d s",
                           LONGEST_TURN);
    }
    if (burn->phase == BURN_FIRING && live->now >= burn->ends) {
        return helm_end_burn(live, craft, "", err);
    }
    if (anchor->economy && burn->thrust > 0) {
        burn->delta_v = fmax(0, burn->delta_v - rocket_gain(burn->thrust, anchor->totals.mass,
                                                            anchor_mass_rate(anchor),
                                                            live->now - anchor->economy->time));
    }
    return STATUS_OK;
}

status helm_light_burn(world *live, vessel *craft, error *err) {
    helm_record *helm = craft->record.helm;
    bool is_flown = craft->record.simulation == SIMULATION_PHYSICAL && !live->packed_only &&
                    components_can_turn(&craft->detail->built);
    if (!helm ||
        !(helm->burn.phase == BURN_READY || (helm->burn.phase == BURN_TURNING && !is_flown))) {
        return STATUS_OK;
    }
    burn_record *burn = &helm->burn;
    bool timed = isnan(burn->delta_v);
    burn->phase = BURN_FIRING;
    event_record event = event_of(EVENT_BURN_STARTED, craft->id, live->now);
    return timed ? journal_log(live, event, err, "began a burn of %s",
                               units_duration(burn->ends - live->now).text)
                 : journal_log(live, event, err, "began a burn of %.6g m/s", burn->delta_v);
}

void helm_time_burn(helm_record *helm, const draft *next) {
    burn_record *burn = &helm->burn;
    const anchor_record *anchor = &next->anchor;
    if (isnan(burn->delta_v)) {
        return;
    }
    double now = next->live->now;
    double pressure = drive_pressure(&next->drive, &next->live->planets, &next->at, now);
    burn->thrust = vec3_length(drive_wrench(&next->drive, pressure, (vec3){0, 0, 0}).force);
    burn->ends = now + rocket_time(burn->thrust, anchor->totals.mass, anchor_mass_rate(anchor),
                                   burn->delta_v);
    burn->ends = burn->ends <= 2 * TIME_LIMIT ? burn->ends : NAN;
}

status helm_point(const vessel *craft, draft *next, error *err) {
    const vessel_record *record = &craft->record;
    path_kind type = next->anchor.path.type;
    if (!helm_has_aim(record->helm) || (type != PATH_CONIC && type != PATH_INTEGRATED) ||
        turn_locks(handling_locks(&record->handling)) != 0) {
        return STATUS_OK;
    }
    heading wanted = helm_heading(craft, &next->at, (vec3){0, 0, 0});
    bool sleeps = record->simulation == SIMULATION_PHYSICAL && !next->live->packed_only;
    if (sleeps && !(components_can_turn(&craft->detail->built) &&
                    vec3_length(heading_error(&wanted)) <= NEARLY_THERE)) {
        return STATUS_OK;
    }
    quat design = quat_multiply(wanted.goal, quat_inverse(wanted.control));
    quat from_frame = quat_inverse(dynamics_frame(wanted.frame, &next->at));
    TRY(ARENA_NEW(next->memory, next->anchor.pointing, 1, err));
    *next->anchor.pointing =
        (pointing_record){wanted.frame, quat_tidy(quat_multiply(from_frame, design))};
    return STATUS_OK;
}
