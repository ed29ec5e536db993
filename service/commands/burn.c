/* `burn` runs the active engines at full throttle, for a change of velocity or for a time. An
 * impulsive one is worked out and takes no time; any other is left to the helm. */
#include "service/commands/order.h"
#include "service/components/burning.h"
#include "service/components/stages.h"
#include "service/motion/dynamics.h"
#include "service/world/helm.h"
#include "service/world/restart.h"
#include "service/world/tanks.h"

/* Of a burn: one that the propellant falls short of by no more is complete. */
static const double SHORTFALL_TOLERANCE = 1e-12;

static bool has_engine(const assembly *built, bool staged_later) {
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *component = assembly_component(built, i);
        bool waits = component->type == COMPONENT_ENGINE && component->stage != NO_INTEGER &&
                     !component->staged;
        if (staged_later ? waits : engine_is_ready(component)) {
            return true;
        }
    }
    return false;
}

static status stage_to_an_engine(const order *given, error *err) {
    const vessel *craft = given->craft;
    while (!has_engine(&craft->detail->built, false)) {
        if (!has_engine(&craft->detail->built, true)) {
            return FAIL(err, STATUS_CONFLICT,
                        "\"%s\" has no active engine with an ignition left, and none to stage",
                        craft->id);
        }
        TRY(order_stage(given, err));
    }
    return STATUS_OK;
}

static status open_burn(const order *given, const pose *at, burning *burn, error *err) {
    vessel *craft = given->craft;
    const mass_override *override = craft->record.mass_override;
    model_list air = propagator_models(given->live, "air_pressure");
    *burn =
        (burning){.pressure = thruster_pressure(air, &given->live->planets, at, given->live->now),
                  .weightless = override && !isnan(override->mass),
                  .mass = craft->record.anchor.totals.mass};
    TRY(tanks_connect(given->live, craft, err));
    return burning_open(burn, &craft->detail->built, craft->detail->pipes, NULL, false,
                        given->memory, err);
}

static status use_ignitions(vessel *craft, const burning *burn, error *err) {
    for (size_t i = 0; i < burn->thrusters.count; i++) {
        component_record *engine = NULL;
        TRY(detail_edit_component(craft->detail, (size_t)burn->thrusters.items[i].fitting, &engine,
                                  err));
        engine_set_lit(engine, true); /* Until the restart finds the throttle shut. */
    }
    return STATUS_OK;
}

static status check_reach(const command_record *command, const burning *burn, error *err) {
    bool timed = isnan(command->delta_v.x);
    double wanted = timed ? command->duration : vec3_length(command->delta_v);
    double reached = timed ? burn->time : burn->delta_v;
    return reached >= wanted * (1 - SHORTFALL_TOLERANCE)
               ? STATUS_OK
               : FAIL(err, STATUS_CONFLICT, "the propellant is enough for only %.6g of %.6g %s",
                      reached, wanted, timed ? "s" : "m/s");
}

static status kick(const order *given, pose *at, const burning *burn, vec3 gained, error *err) {
    world *live = given->live;
    vessel *craft = given->craft;
    at->state.velocity = vec3_add(at->state.velocity, gained);
    if (!state_is_within_limits(at->state)) {
        return FAIL(err, STATUS_CONFLICT, "that would take it past the speed of light");
    }
    TRY(helm_set_throttle(live, craft, 0, "another has begun", err));
    TRY(journal_log(live, event_of(EVENT_BURN_STARTED, craft->id, live->now), err,
                    "began an impulsive burn of %.6g m/s", burn->delta_v));
    TRY(use_ignitions(craft, burn, err));
    TRY(tanks_pour(live, craft, burn->page.pools, err));
    craft->detail->tanks = TANKS_SHIFTED;
    TRY(journal_log(live, event_of(EVENT_BURN_ENDED, craft->id, live->now), err, "ended its burn"));
    return restart_vessel(live, craft, at, RESTART_DISTURBED, err);
}

static status burn_at_once(const order *given, pose *at, vec3 delta_v, error *err) {
    const command_record *command = given->command;
    bool timed = isnan(delta_v.x);
    burning burn;
    if (given->craft->record.anchor.path.type == PATH_PINNED) {
        return FAIL(err, STATUS_CONFLICT, "\"%s\" is pinned, and an impulse would not move it",
                    given->craft->id);
    }
    TRY(open_burn(given, at, &burn, err));
    vec3 along = quat_rotate(at->rotation, vec3_unit(burning_thrust(&burn)));
    while (burning_go_on(&burn, timed ? INFINITY : vec3_length(delta_v),
                         timed ? command->duration : INFINITY)) {
    }
    TRY(check_reach(command, &burn, err));
    return kick(given, at, &burn, timed ? vec3_scale(burn.delta_v, along) : delta_v, err);
}

static status burn_in_time(const order *given, const pose *at, vec3 delta_v, error *err) {
    world *live = given->live;
    vessel *craft = given->craft;
    TRY(helm_set_throttle(live, craft, 0, "another has begun", err));
    helm_record *helm = craft->record.helm;
    helm->burn.phase = BURN_READY;
    helm->burn.ends = live->now + given->command->duration;
    if (!isnan(delta_v.x)) {
        helm->burn.delta_v = vec3_length(delta_v);
        helm->burn.direction = vec3_tidy(vec3_unit(delta_v));
        heading wanted = helm_heading(craft, at, (vec3){0, 0, 0});
        bool aligned = vec3_length(heading_error(&wanted)) <= ALIGNED_ANGLE;
        helm->burn.phase = aligned ? BURN_READY : BURN_TURNING;
        helm->burn.ends = live->now + LONGEST_TURN;
    }
    return restart_vessel(live, craft, NULL, RESTART_DISTURBED, err);
}

status order_burn(const order *given, error *err) {
    const command_record *command = given->command;
    if (vec3_length(command->delta_v) == 0) {
        return STATUS_OK;
    }
    TRY(stage_to_an_engine(given, err));
    pose at = present_pose(given->live, given->craft);
    vec3 delta_v = quat_rotate(dynamics_frame(EFFECT_ORBITAL, &at), command->delta_v);
    return command->impulsive ? burn_at_once(given, &at, delta_v, err)
                              : burn_in_time(given, &at, delta_v, err);
}
