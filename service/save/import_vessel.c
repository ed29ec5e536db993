#include "service/save/import_vessel.h"

#include "service/commands/plan.h"
#include "service/fields/fields.h"
#include "service/motion/lookahead.h"
#include "service/save/effect_setup.h"
#include "service/vessel/posture.h"
#include "service/vessel/rig.h"
#include "service/world/damage.h"
#include "service/world/effects.h"
#include "service/world/ground.h"
#include "service/world/islands.h"
#include "service/world/propagators.h"
#include "service/world/restart.h"
#include "service/world/works.h"
#include "storage/sql/history.h"
#include "storage/sql/structures.h"
#include "storage/sql/vessels.h"

static status check_anchor(const world *live, anchor_record *anchor, error *err) {
    const body *centre = NULL;
    const dynamics_record *dynamics = anchor->dynamics;
    TRY_UNDER(planets_find(&live->planets, anchor->path.body, &centre, err), err, "/path/body");
    anchor->path.body = centre->name;
    if (anchor->path.type == PATH_PINNED && !anchor->path.aloft &&
        !(vec3_length(anchor->path.state.position) > centre->radius / 2)) {
        return INVALID(err, "/path/position", "is deep inside %s", centre->name);
    }
    if (anchor->economy) {
        TRY_UNDER(
            fields_check_models(&live->planets, anchor->economy->light_models, KIND_SCALAR, err),
            err, "/economy/light_models");
    }
    if (dynamics) {
        TRY_UNDER(
            fields_check_models(&live->planets, dynamics->drive.pressure_models, KIND_SCALAR, err),
            err, "/dynamics/pressure_models");
        TRY_UNDER(fields_check_models(&live->planets, dynamics->gravity_models, KIND_VECTOR, err),
                  err, "/dynamics/gravity_models");
        TRY_UNDER(fields_check_models(&live->planets, dynamics->air_models, KIND_SCALAR, err), err,
                  "/dynamics/air_models");
    }
    return STATUS_OK;
}

static status import_history(world *live, const vessel_record *stub, error *err) {
    double end = -INFINITY;
    for (size_t i = 0; i < stub->history.count; i++) {
        segment_record *segment = &stub->history.items[i];
        TRY_UNDER(check_anchor(live, &segment->anchor, err), err, "/history/%zu", i);
        if (segment->anchor.start < end || segment->end > stub->anchor.start) {
            TRY_UNDER(INVALID(err, "", "overlaps the segment before, or the present anchor"), err,
                      "/history/%zu", i);
        }
        TRY_UNDER(damage_check_anchor(live, &segment->anchor, err), err, "/history/%zu", i);
        end = segment->end;
        TRY(store_add_segment(live->records, stub->id, segment, err));
    }
    return STATUS_OK;
}

static status complete_effect(const world *live, const assembly *built, effect_record *effect,
                              error *err) {
    if (!effect->name) {
        return INVALID(err, "/name", "is required");
    }
    TRY(effect_set_times(live, effect, err));
    return effect_set_place(built, effect, err);
}

static status complete_effects(const world *live, const assembly *built, effect_list effects,
                               error *err) {
    for (size_t i = 0; i < effects.count; i++) {
        TRY_UNDER(complete_effect(live, built, &effects.items[i], err), err, "/effects/%zu", i);
    }
    effects_sort(effects);
    for (size_t i = 1; i < effects.count; i++) {
        if (text_equal(effects.items[i - 1].name, effects.items[i].name)) {
            return INVALID(err, "/effects", "two are called \"%s\"", effects.items[i].name);
        }
    }
    return STATUS_OK;
}

/* A plan that was written by hand may be in any order. One with no parts has no helm. */
static status complete_plan(world *live, vessel_record *stub, error *err) {
    command_record *plan = stub->plan.items;
    for (size_t i = 0; i < stub->plan.count; i++) {
        TRY_UNDER(plan_complete(live, &plan[i], err), err, "/plan/%zu", i);
        TRY(plan[i].id ? STATUS_OK : world_generate_id(live, "command", &plan[i].id, err));
        command_record next = plan[i];
        size_t place = i;
        for (; place > 0 && plan[place - 1].at.seconds > next.at.seconds; place--) {
            plan[place] = plan[place - 1];
        }
        plan[place] = next;
    }
    stub->helm = isnan(stub->anchor.totals.mass) ? NULL : stub->helm;
    return STATUS_OK;
}

/* One that is at rest is not inside its ground. */
static status complete_ground(const world *live, const assembly *built, anchor_record *anchor,
                              error *err) {
    const body *centre = NULL;
    TRY(planets_find(&live->planets, anchor->path.body, &centre, err));
    if (anchor->path.type == PATH_PINNED && anchor->path.settled &&
        built->structure.parts.count > 0) {
        ground_make_room(built, centre, anchor->spin.rotation, &anchor->path);
    }
    return STATUS_OK;
}

static status complete_handling(world *live, vessel_record *stub, error *err) {
    const path_record *path = &stub->anchor.path;

    if (propagator_of(stub)->feels_forces && !stub->docked_to &&
        (path_was_never_placed(path) || path->type == PATH_KERNEL)) {
        return INVALID(err, "/path", "needs a state of its own, for forces to act on");
    }
    if (stub->handling.propagator != PROPAGATOR_PAWN) {
        stub->lease_holder = NULL;
        stub->lease_ends = NAN;
    } else if (isnan(stub->lease_ends)) {
        lease_renew(live, stub);
    }
    return stub->handling.propagator == PROPAGATOR_SPICE
               ? world_pin_kernels(live, stub->handling.spice_id, err)
               : STATUS_OK;
}

static status complete_times(const world *live, vessel_record *stub, error *err) {
    const anchor_record *anchor = &stub->anchor;

    if (anchor->start > live->now) {
        return INVALID(err, "/start", "is after the save's time");
    }
    if (anchor->economy && anchor->economy->time != anchor->start) {
        return INVALID(err, "/economy/time", "must be the anchor's start");
    }
    double first = stub->history.count > 0 ? stub->history.items->anchor.start : anchor->start;
    stub->launched = stub->launched <= first ? stub->launched : first;
    if (!(stub->searched_from >= stub->launched && stub->searched_from <= live->now)) {
        stub->searched_from = live->now;
    }
    bool falls = anchor->path.type == PATH_CONIC || anchor->dynamics;
    if (stub->flight && (stub->simulation != SIMULATION_PHYSICAL || !falls ||
                         stub->flight->spin.time > live->now)) {
        stub->flight = NULL;
    }
    if (stub->flight && !anchor->dynamics) {
        stub->flight->offset = stub->flight->momentum = (vec3){0, 0, 0};
    }
    if (stub->site &&
        !(stub->site->type == PATH_PINNED && text_equal(stub->site->body, anchor->path.body))) {
        stub->site = NULL;
    }
    stub->next = NO_MILESTONE;
    return STATUS_OK;
}

/* If something is due before now, the path was edited or the save's time was. */
static status plan(world *live, vessel *craft, error *err) {
    TRY(restart_reconcile(live, craft, err));
    if (craft->record.next.time >= live->now) {
        return STATUS_OK;
    }
    craft->record.searched_from = live->now;
    if (!state_is_within_limits(track_state(&craft->track, live->now))) {
        return INVALID(err, "/path",
                       "by the save's time it is past the limits on distance or speed");
    }
    return restart_vessel(live, craft, NULL, RESTART_CHANGED, err);
}

status import_vessel(world *live, archived_vessel *archived, arena *scratch, error *err) {
    vessel_record stub = archived->vessel;
    vessel_record *twin = NULL;
    TRY(store_find_vessel(live->records, stub.id, &twin, scratch, err));
    if (twin) {
        return INVALID(err, "/id", "another vessel has this id");
    }
    assembly built = assembly_of_nothing();
    if (archived->structure.parts.count > 0 ||
        (propagator_of(&stub)->feels_forces && !stub.docked_to) || stub.anchor.dynamics) {
        TRY(assembly_build(world_part_source(live), &archived->structure, stub.mass_override,
                           &built, scratch, err));
        TRY(rig_check(&built, err));
    }
    assembly_summarise(&built, &stub);
    stub.working = components_work(&built);
    TRY(check_anchor(live, &stub.anchor, err));
    TRY(complete_ground(live, &built, &stub.anchor, err));
    TRY(complete_effects(live, &built, stub.effects, err));
    TRY(complete_plan(live, &stub, err));
    TRY(complete_handling(live, &stub, err));
    TRY(complete_times(live, &stub, err));
    TRY(damage_check_anchor(live, &stub.anchor, err));
    vessel *craft = NULL;
    TRY(residents_admit(live, &stub, &craft, err));
    if (built.structure.parts.count > 0 && (stub.simulation == SIMULATION_PHYSICAL ||
                                            posture_is_moving(&built) || works_are_in_use(&stub))) {
        TRY(detail_create(world_part_source(live), &built.structure, stub.mass_override,
                          &craft->detail, err));
        TRY(posture_is_moving(&built) == (stub.flight != NULL)
                ? STATUS_OK
                : islands_follow_flight(live, craft, err));
    }
    TRY(plan(live, craft, err));
    TRY(store_write_vessel(live->records, &craft->record, err));
    craft->changed = false;
    const assembly *latest = craft->detail ? &craft->detail->built : &built;
    TRY(store_write_structure(live->records, stub.id, &latest->structure, err));
    return import_history(live, &stub, err);
}
