#include "service/save/fleet.h"

#include <string.h>

#include "schema/records/limits.h"
#include "service/save/placement.h"
#include "service/world/flight.h"
#include "service/world/rails.h"
#include "service/world/state.h"
#include "service/world/watch.h"
#include "storage/sql/library.h"
#include "storage/sql/vessels.h"

/* The design of the last launch, which the next one of a batch often shares. */
typedef struct blueprint {
    const design_record *design;
    bool stored;
    assembly built;
} blueprint;

static status choose_design(world *live, const launch_record *launch, blueprint *plan,
                            arena *memory, error *err) {
    const char *id = launch->design.name;
    if (id && plan->stored && strcmp(plan->design->id, id) == 0) {
        return STATUS_OK;
    }
    design_record *design = launch->design.record;
    TRY(id ? store_find_design(live->records, id, &design, memory, err) : STATUS_OK);
    if (!design) {
        return INVALID(err, "", "there is no design \"%s\"", id);
    }
    *plan = (blueprint){.design = design, .stored = id != NULL};
    return assembly_of_design(world_part_source(live), design, &plan->built, memory, err);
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
    TRY(rails_plan(live, craft, err));
    TRY(store_write_vessel(live->records, &craft->record, err));
    TRY(store_write_structure(live->records, stub->id, &built->structure, err));
    craft->changed = false;
    event_record event = event_of(EVENT_LAUNCHED, stub->id, live->now);
    event.body = craft->track.body->name;
    TRY(journal_log(live, event, err, "was launched at %s", event.body));
    return watch_look(live, craft, err);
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
    stub.mass_override = design->mass_override;
    stub.design = plan->stored ? design->id : NULL;
    stub.design_revision = plan->stored ? design->revision : NO_INTEGER;
    stub.launched = stub.searched_from = live->now;
    assembly_summarise(&plan->built, &stub);
    TRY(placement_apply(live, launch, &plan->built, &stub, memory, err));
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

static bool same_totals(const totals_record *a, const totals_record *b) {
    mat3 first = inertia_tensor(&a->inertia);
    mat3 second = inertia_tensor(&b->inertia);
    return a->mass == b->mass && vec3_distance(a->center_of_mass, b->center_of_mass) == 0 &&
           vec3_distance(first.x, second.x) == 0 && vec3_distance(first.y, second.y) == 0 &&
           vec3_distance(first.z, second.z) == 0;
}

/* Starts a new anchor, in which the same moving parts have the totals `after`. */
static status change_totals(world *live, vessel *craft, const totals_record *after, error *err) {
    TRY(craft->record.flight ? flight_rest(live, craft, err) : STATUS_OK);
    anchor_record *anchor = &craft->record.anchor;
    const body *centre = craft->track.body;
    attitude pose = track_attitude(&craft->track, live->now);
    vec3 spin = inertia_velocity(&anchor->totals.inertia, pose.rotation, pose.angular_momentum);
    vec3 shift = vec3_subtract(after->center_of_mass, anchor->totals.center_of_mass);
    TRY(journal_close_anchor(live, craft, live->now, err));
    anchor->totals = *after;
    path_record path = anchor->path;
    if (path.type == PATH_CONIC) {
        vec3 arm = quat_rotate(pose.rotation, shift);
        state_vector moved = state_vector_add(track_state(&craft->track, live->now),
                                              (state_vector){arm, vec3_cross(spin, arm)});
        TRY_UNDER(vec3_is_zero(shift) ? STATUS_OK : state_check(centre, moved, err), err,
                  "/mass_override/center_of_mass");
        path = path_through(centre, moved, live->now);
        anchor->spin = (spin_record){live->now, pose.rotation,
                                     inertia_momentum(&after->inertia, pose.rotation, spin)};
    } else {
        path.state.position =
            vec3_add(path.state.position, quat_rotate(anchor->spin.rotation, shift));
    }
    anchor_normalise(anchor);
    TRY(vec3_is_zero(shift) ? STATUS_OK : rails_set_path(live, craft, centre, path, err));
    bool physical = craft->record.simulation == SIMULATION_PHYSICAL;
    return physical ? flight_wake(live, craft, err) : STATUS_OK;
}

static status apply_override(world *live, vessel *craft, arena *memory, error *err) {
    vessel_record after = craft->record;
    assembly built;
    TRY(residents_assemble(live, &after, &built, memory, err));
    assembly_summarise(&built, &after);
    if (same_totals(&after.anchor.totals, &craft->record.anchor.totals)) {
        return STATUS_OK;
    }
    if (after.anchor.path.type == PATH_WRECK) {
        return FAIL_AT(err, STATUS_CONFLICT, "/mass_override", "\"%s\" was destroyed", after.id);
    }
    craft->record.reach = after.reach;
    TRY(store_write_structure(live->records, after.id, &built.structure, err));
    return change_totals(live, craft, &after.anchor.totals, err);
}

status fleet_edit(world *live, const char *id, const vessel_record *edits, arena *memory,
                  error *err) {
    vessel *craft = NULL;
    TRY(residents_find(live, id, &craft, err));
    bool overridden = craft->record.mass_override || edits->mass_override;
    craft->record.name = edits->name;
    craft->record.meta = edits->meta;
    craft->record.mass_override = edits->mass_override;
    TRY(vessel_adopt_edits(craft, err));
    TRY(residents_mark_changed(live, craft, err));
    return overridden ? apply_override(live, craft, memory, err) : STATUS_OK;
}

status fleet_remove(world *live, const char *id, error *err) {
    vessel *craft = NULL;
    TRY(residents_find(live, id, &craft, err));
    TRY(journal_log(live, event_of(EVENT_REMOVED, id, live->now), err, "was removed"));
    live->altered = true;
    residents_evict(live, craft);
    TRY(store_delete_vessel(live->records, id, err));
    text_list *observers = &live->save.observers;
    for (size_t i = 0; i < observers->count; i++) {
        if (strcmp(observers->items[i], id) == 0) {
            memmove(&observers->items[i], &observers->items[i + 1],
                    (--observers->count - i) * sizeof *observers->items);
            return watch_refresh(live, err);
        }
    }
    return STATUS_OK;
}

status fleet_describe(world *live, const char *id, vessel_view *view, arena *memory, error *err) {
    vessel *craft = NULL;
    snapshot taken;
    TRY(residents_find(live, id, &craft, err));
    view->vessel = craft->record;
    TRY(snapshot_take(live, &view->vessel, live->now, &taken, memory, err));
    return state_describe(&taken, snapshot_state(&taken), (view_frame){0}, &view->state, memory,
                          err);
}
