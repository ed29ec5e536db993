#include "service/save/steering.h"

#include <string.h>

#include "physics/math/axes.h"
#include "schema/base/number.h"
#include "schema/records/limits.h"
#include "service/save/effect_setup.h"
#include "service/save/paging.h"
#include "service/world/damage.h"
#include "service/world/effects.h"
#include "service/world/propagators.h"
#include "service/world/restart.h"

status steering_list_effects(world *live, const char *id, page_query query, page *effects,
                             arena *memory, error *err) {
    vessel_record *record = NULL;
    TRY(world_read_stub(live, id, &record, memory, err));
    effect_list rest = record->effects;
    while (query.cursor && rest.count > 0 && strcmp(rest.items->name, query.cursor) <= 0) {
        rest = (effect_list){rest.items + 1, rest.count - 1};
    }
    *effects = PAGE_BY_ID(rest, effect_record, name, query);
    return STATUS_OK;
}

status steering_check_undocked(const vessel *craft, error *err) {
    const char *carrier = craft->record.docked_to;
    TRY(damage_refuse(&craft->record, err));
    return carrier ? FAIL(err, STATUS_CONFLICT,
                          "the vessel \"%s\" is docked to \"%s\", which acts for it", craft->id,
                          carrier)
                   : STATUS_OK;
}

status steering_find(world *live, const char *id, vessel **craft, error *err) {
    TRY(residents_find(live, id, craft, err));
    if ((*craft)->record.anchor.path.type == PATH_WRECK) {
        return FAIL(err, STATUS_CONFLICT, "the vessel \"%s\" was destroyed", id);
    }
    return steering_check_undocked(*craft, err);
}

static status refuse_propagator(const vessel *craft, const char *what, error *err) {
    return FAIL(err, STATUS_CONFLICT, "\"%s\" has the %s propagator, which takes no %s",
                craft->record.id, PROPAGATOR_CHOICE.choices[craft->record.handling.propagator],
                what);
}

static status complete_effect(world *live, const vessel *craft, effect_record *effect,
                              arena *memory, error *err) {
    TRY(effect_set_times(live, effect, err));
    if (effect->end.seconds <= live->now) {
        return INVALID(err, "/end", "is already past: the save's time is %s s",
                       number_format(live->now).text);
    }
    assembly built = craft->detail ? craft->detail->built : assembly_of_nothing();
    if (!craft->detail && effect_needs_parts(effect)) {
        TRY(residents_assemble(live, &craft->record, &built, memory, err));
    }
    return effect_set_place(&built, effect, err);
}

/* Takes the effect called `name` out of the list, and returns whether it was there. */
static bool take_out(effect_list *effects, const char *name) {
    for (size_t i = 0; i < effects->count; i++) {
        if (strcmp(effects->items[i].name, name) == 0) {
            memmove(&effects->items[i], &effects->items[i + 1],
                    (--effects->count - i) * sizeof *effects->items);
            effects->items = effects->count > 0 ? effects->items : NULL;
            return true;
        }
    }
    return false;
}

/* A propagator that only holds effects leaves them for its client. */
static status effects_changed(world *live, vessel *craft, bool refuses, error *err) {
    TRY(residents_mark_changed(live, craft, err));
    TRY(vessel_refresh(craft, &live->planets, craft->track.body, err));
    return propagator_of(&craft->record)->feels_forces ? effects_run(live, craft, refuses, err)
                                                       : STATUS_OK;
}

status steering_put_effect(world *live, const char *id, effect_record *effect, bool *replaced,
                           arena *memory, error *err) {
    vessel *craft = NULL;
    TRY(steering_find(live, id, &craft, err));
    if (!propagator_of(&craft->record)->holds_effects) {
        return refuse_propagator(craft, "effects", err);
    }
    TRY(complete_effect(live, craft, effect, memory, err));
    effect_list before = craft->record.effects;
    effect_list after = {0};
    TRY(ARENA_NEW(memory, after.items, before.count + 1, err));
    for (size_t i = 0; i < before.count; i++) {
        if (strcmp(before.items[i].name, effect->name) != 0) {
            after.items[after.count++] = before.items[i];
        }
    }
    *replaced = after.count < before.count;
    if (after.count == MOST_EFFECTS) {
        return INVALID(err, "", "the vessel is at the limit of %d effects", MOST_EFFECTS);
    }
    after.items[after.count++] = *effect;
    effects_sort(after);
    craft->record.effects = after;
    TRY_UNDER(effects_changed(live, craft, true, err), err, "/value");
    return STATUS_OK;
}

status steering_remove_effect(world *live, const char *id, const char *name, error *err) {
    vessel *craft = NULL;
    TRY(residents_find(live, id, &craft, err));
    TRY(steering_check_undocked(craft, err));
    if (!take_out(&craft->record.effects, name)) {
        return FAIL(err, STATUS_NOT_FOUND, "the vessel \"%s\" has no effect \"%s\"", id, name);
    }
    return effects_changed(live, craft, false, err);
}

static status check_lease(const vessel *craft, const char *client, error *err) {
    const vessel_record *record = &craft->record;
    if (!client) {
        return INVALID(err, "/client", "is required by a pawn, to tell who holds its lease");
    }
    if (record->lease_holder && strcmp(record->lease_holder, client) != 0) {
        return FAIL_AT(err, STATUS_CONFLICT, "/client", "\"%s\" holds the lease until %s s",
                       record->lease_holder, number_format(record->lease_ends).text);
    }
    return STATUS_OK;
}

/* Telemetry from another time is moved on at its velocities, as the vessel would have been. */
static status read_telemetry(const world *live, const vessel *craft, const telemetry_record *given,
                             pose *at, error *err) {
    double time = 0;
    const body *centre = NULL;
    TRY_UNDER(planets_find(&live->planets, given->body, &centre, err), err, "/body");
    TRY_UNDER(world_resolve_time(live, given->time, &time, err), err, "/time");
    bool fixed = given->frame == FRAME_FIXED;
    bool stays = craft->record.handling.propagator == PROPAGATOR_STATIC;
    time = stays && fixed ? live->now : time;
    quat axes = fixed ? body_rotation(centre, time) : QUAT_IDENTITY;
    state_vector state = fixed ? body_from_fixed(centre, given->state, time) : given->state;
    vec3 spin = vec3_add_scaled(quat_rotate(axes, given->angular_velocity), fixed, centre->spin);
    double elapsed = live->now - time;
    quat turn = stays ? quat_from_rotation_vector(vec3_scale(elapsed, centre->spin))
                      : quat_from_rotation_vector(vec3_scale(elapsed, spin));
    state.position = stays ? quat_rotate(turn, state.position)
                           : vec3_add_scaled(state.position, elapsed, state.velocity);
    quat rotation = isnan(given->rotation.w)
                        ? present_pose(live, craft).rotation
                        : quat_multiply(turn, quat_multiply(axes, given->rotation));
    centre = body_holding(centre, &state, live->now);
    *at = (pose){centre, state, rotation,
                 inertia_momentum(&craft->record.anchor.totals.inertia, rotation, spin)};
    TRY_UNDER(state_check(centre, state, err), err, "/position");
    return STATUS_OK;
}

status steering_put_state(world *live, const char *id, const telemetry_record *telemetry,
                          error *err) {
    vessel *craft = NULL;
    TRY(steering_find(live, id, &craft, err));
    vessel_record *record = &craft->record;
    if (!propagator_of(record)->takes_telemetry) {
        return refuse_propagator(craft, "telemetry", err);
    }
    bool is_pawn = record->handling.propagator == PROPAGATOR_PAWN;
    pose at;
    TRY(is_pawn ? check_lease(craft, telemetry->client, err) : STATUS_OK);
    TRY(read_telemetry(live, craft, telemetry, &at, err));
    TRY(residents_mark_changed(live, craft, err));
    if (is_pawn) {
        record->lease_holder = telemetry->client;
        lease_renew(live, record);
    }
    if (record->anchor.path.type != PATH_NOWHERE) {
        TRY(journal_log_sphere_change(live, craft, at.body, err));
    }
    return restart_vessel(live, craft, &at, RESTART_CHANGED, err);
}
