#include "service/save/fleet.h"

#include <string.h>

#include "schema/records/limits.h"
#include "service/career/funds.h"
#include "service/career/roster.h"
#include "service/components/component.h"
#include "service/save/placement.h"
#include "service/vessel/homes.h"
#include "service/world/pinning.h"
#include "service/world/radar.h"
#include "service/world/restart.h"
#include "service/world/state.h"
#include "service/world/watch.h"
#include "storage/sql/damage.h"
#include "storage/sql/library.h"
#include "storage/sql/structures.h"
#include "storage/sql/vessels.h"

/* The design of the last launch, which the next one of a batch often shares. */
typedef struct blueprint {
    const design_record *design;
    bool stored;
    assembly built;
    double cost;
} blueprint;

static status choose_design(world *live, const launch_record *launch, blueprint *plan,
                            arena *memory, error *err) {
    const char *id = launch->design.name;
    if (id && plan->stored && strcmp(plan->design->id, id) == 0) {
        return STATUS_OK;
    }
    design_record *design = launch->design.record;
    if (!id && !design) {
        static const design_record none = {0};
        *plan = (blueprint){.design = &none, .built = assembly_of_nothing()};
        return STATUS_OK;
    }
    TRY(id ? store_find_design(live->records, id, &design, memory, err) : STATUS_OK);
    if (!design) {
        return INVALID(err, "", "there is no design \"%s\"", id);
    }
    *plan = (blueprint){.design = design, .stored = id != NULL};
    TRY(assembly_of_design(world_part_source(live), design, &plan->built, memory, err));
    plan->cost = funds_cost_of(design, &plan->built);
    return rig_check(&plan->built, err);
}

static status choose_id(world *live, const char *wanted, const char **id, arena *memory,
                        error *err) {
    vessel_record *existing = NULL;
    *id = wanted;
    do {
        TRY(wanted ? STATUS_OK : world_generate_id(live, "vessel", id, err));
        TRY(store_find_vessel(live->records, *id, &existing, memory, err));
    } while (!wanted && existing);
    return existing ? FAIL_AT(err, STATUS_CONFLICT, "/id", "there is already a vessel \"%s\"", *id)
                    : STATUS_OK;
}

/* The rows are written at once, for the launches that follow to find. */
static status enter(world *live, const vessel_record *stub, const assembly *built, error *err) {
    vessel *craft = NULL;
    TRY(residents_admit(live, stub, &craft, err));
    if (components_work(built)) {
        TRY(detail_create(world_part_source(live), &built->structure, stub->mass_override,
                          &craft->detail, err));
        built = &craft->detail->built;
    }
    TRY(restart_vessel(live, craft, NULL, RESTART_CHANGED, err));
    TRY(store_write_vessel(live->records, &craft->record, err));
    live->parts_pending = true;
    TRY(store_add_structure(live->records, stub->id, &built->structure, err));
    craft->changed = false;
    event_record event = event_of(EVENT_LAUNCHED, stub->id, live->now);
    event.body = craft->record.anchor.path.type == PATH_NOWHERE
                     ? NULL
                     : present_pose(live, craft).body->name;
    TRY(journal_log(live, event, err, "was launched%s%s", event.body ? " at " : "",
                    event.body ? event.body : ""));
    TRY(watch_look(live, craft, err));
    if (craft->record.simulation == SIMULATION_BACKGROUND && !craft->changed) {
        vessel_drop_detail(craft); /* The next of a batch can use its memory. */
    }
    return STATUS_OK;
}

static status launch_one(world *live, const launch_record *launch, blueprint *plan,
                         vessel_view *view, arena *memory, error *err) {
    vessel_record stub;
    record_init(&VESSEL_STUB, &stub);
    TRY_UNDER(choose_design(live, launch, plan, memory, err), err, "/design");
    TRY(choose_id(live, launch->id, &stub.id, memory, err));
    const design_record *design = plan->design;
    stub.name = launch->name ? launch->name : design->name;
    stub.meta = launch->meta;
    stub.expendable = launch->expendable;
    stub.handling = launch->handling;
    stub.mass_override = design->mass_override;
    stub.design = plan->stored ? design->id : NULL;
    stub.design_revision = plan->stored ? design->revision : NO_INTEGER;
    stub.launched = stub.searched_from = live->now;
    if (stub.handling.propagator == PROPAGATOR_PAWN) {
        lease_renew(live, &stub);
    } else if (stub.handling.propagator == PROPAGATOR_SPICE) {
        TRY(world_pin_kernels(live, stub.handling.spice_id, err));
    }
    assembly_summarise(&plan->built, &stub);
    TRY(placement_apply(live, launch, &plan->built, &stub, memory, err));
    TRY(funds_pay_launch(live, stub.id, plan->cost, err));
    TRY(enter(live, &stub, &plan->built, err));
    return fleet_describe(live, stub.id, view, memory, err);
}

/* Sixty bytes can name a design of 10,000 parts, so the size of a request is no bound. */
static status check_work(world *live, const launch_record *launches, size_t count, size_t *failed,
                         arena *memory, error *err) {
    design_record *stored = NULL;
    size_t parts = 0;
    for (*failed = 0; count > 1 && *failed < count; ++*failed) {
        const char *id = launches[*failed].design.name;
        if (id && !(stored && strcmp(stored->id, id) == 0)) {
            TRY(store_find_design(live->records, id, &stored, memory, err));
        }
        const design_record *design = id ? stored : launches[*failed].design.record;
        parts += design ? design->parts.count : 0;
        if (parts > MOST_LAUNCHED_PARTS) {
            return FAIL(err, STATUS_TOO_COSTLY, "this takes the request past the limit of %d parts",
                        MOST_LAUNCHED_PARTS);
        }
    }
    return STATUS_OK;
}

status fleet_launch(world *live, const launch_record *launches, size_t count, vessel_view *views,
                    size_t *failed, arena *memory, error *err) {
    blueprint plan = {0};
    TRY(check_work(live, launches, count, failed, memory, err));
    for (*failed = 0; *failed < count; ++*failed) {
        TRY(launch_one(live, &launches[*failed], &plan, &views[*failed], memory, err));
    }
    return STATUS_OK;
}

static status remove_one(world *live, const char *id, error *err) {
    vessel *craft = NULL;
    TRY(residents_find(live, id, &craft, err));
    TRY(journal_log(live, event_of(EVENT_REMOVED, id, live->now), err, "was removed"));
    TRY(pinning_wake_near(live, craft, err));
    live->altered = true;
    radar_forget(live, craft);
    residents_evict(live, craft);
    save_drop_observer(&live->save, id);
    return store_delete_vessel(live->records, id, err);
}

/* Where there is damage, the carrier may be missing, or have no parts to read. */
static status leave_parts(world *live, const char *id, const char *carrier_id, error *err) {
    vessel *carrier = NULL;
    status found = residents_find(live, carrier_id, &carrier, err);
    TRY(found == STATUS_OK ? residents_load_detail(live, carrier, err) : STATUS_OK);
    if (found != STATUS_OK || !carrier->detail) {
        return found == STATUS_NOT_FOUND ? STATUS_OK : found;
    }
    homes_forget(&carrier->detail->built.structure, id);
    carrier->detail->structure_changed = true;
    return residents_mark_changed(live, carrier, err);
}

/* A stand-in knows nothing of dockings, so they are asked of the store. */
static status untie_damaged(world *live, const char *id, text_list *docked, arena *memory,
                            error *err) {
    vessel_ties *own = NULL;
    ties_list passengers;
    TRY(store_find_ties(live->records, id, &own, memory, err));
    TRY(own && own->docked_to ? leave_parts(live, id, own->docked_to, err) : STATUS_OK);
    TRY(store_list_passengers(live->records, id, &passengers, memory, err));
    TRY(ARENA_NEW(memory, docked->items, passengers.count, err));
    for (size_t i = 0; i < passengers.count; i++) {
        if (!text_equal(passengers.items[i].id, id)) {
            docked->items[docked->count++] = passengers.items[i].id;
        }
    }
    return STATUS_OK;
}

/* Gives the vessels that are docked to it. */
static status untie(world *live, vessel *craft, text_list *docked, arena *memory, error *err) {
    if (craft->record.damage) {
        return untie_damaged(live, craft->id, docked, memory, err);
    }
    TRY(craft->record.docked_to ? leave_parts(live, craft->id, craft->record.docked_to, err)
                                : residents_load_detail(live, craft, err));
    return craft->detail ? homes_list(craft->detail->built.structure.parts, docked, memory, err)
                         : STATUS_OK;
}

status fleet_remove(world *live, const char *id, arena *memory, error *err) {
    vessel *craft = NULL;
    text_list docked = {0};
    size_t observer_count = live->save.observers.count;
    TRY(residents_find(live, id, &craft, err));
    TRY(untie(live, craft, &docked, memory, err));
    TRY(roster_recall(live, craft, err));
    TRY(remove_one(live, id, err));
    for (size_t i = 0; i < docked.count; i++) {
        TRY(remove_one(live, docked.items[i], err));
    }
    return live->save.observers.count < observer_count ? watch_refresh(live, err) : STATUS_OK;
}

status fleet_describe(world *live, const char *id, vessel_view *view, arena *memory, error *err) {
    vessel *craft = NULL;
    snapshot taken;
    TRY(residents_find(live, id, &craft, err));
    view->vessel = craft->record;
    TRY(record_adopt(&VESSEL_STUB, &view->vessel, memory, err));
    TRY(snapshot_take(live, &view->vessel, live->now, &taken, memory, err));
    return state_describe(&taken, snapshot_state(&taken), view_frame_default(live), &view->state,
                          memory, err);
}
