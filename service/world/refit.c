#include "service/world/refit.h"

#include "physics/joints/whole.h"
#include "service/motion/dynamics.h"
#include "service/motion/lookahead.h"
#include "service/vessel/placing.h"
#include "service/vessel/posture.h"
#include "service/world/helm.h"
#include "service/world/pinning.h"
#include "service/world/restart.h"
#include "service/world/watch.h"

static status copy_site(const path_record *site, path_record **copy, arena *memory, error *err) {
    *copy = NULL;
    if (site) {
        TRY(ARENA_NEW(memory, *copy, 1, err));
        **copy = *site;
    }
    return STATUS_OK;
}

status refit_read(world *live, vessel *craft, vessel_motion *motion, arena *memory, error *err) {
    TRY(restart_catch_up(live, craft, err));
    TRY(residents_load_detail(live, craft, err));
    detail_record_loads(craft->detail);
    const assembly *built = &craft->detail->built;
    const vessel_record *record = &craft->record;
    pose at = pinning_released_pose(live, craft);
    rigid_motion *links = NULL;
    *motion = (vessel_motion){.body = at.body,
                              .origin = at.state,
                              .path = record->anchor.path,
                              .stands_on = anchor_footing(&record->anchor),
                              .simulation = record->simulation};
    TRY(copy_site(motion->path.type == PATH_PINNED ? &motion->path : record->site, &motion->site,
                  memory, err));
    TRY(ARENA_NEW(memory, links, built->structure.islands.count, err));
    TRY(ARENA_NEW(memory, motion->parts, built->structure.parts.count, err));
    posture_links(built, at.rotation, at.angular_momentum, links);
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        uint32_t island = built->island_of[i];
        motion->parts[i] =
            rigid_motion_at(&links[island], vec3_scale(-1, built->island_masses[island].center));
    }
    if (motion->site) {
        motion->site->body = at.body->name;
    }
    return STATUS_OK;
}

static status free_id(world *live, const char **id, error *err) {
    status found = STATUS_OK;
    while (found == STATUS_OK) {
        vessel *holder = NULL;
        TRY(world_generate_id(live, "vessel", id, err));
        found = residents_find(live, *id, &holder, err);
    }
    return found == STATUS_NOT_FOUND ? STATUS_OK : found;
}

static anchor_record anchor_of_nothing(const world *live, const body *centre) {
    assembly nothing = assembly_of_nothing();
    anchor_record anchor = {.start = live->now,
                            .path = path_through(centre, (state_vector){0}, live->now),
                            .spin = {.time = live->now, .rotation = QUAT_IDENTITY},
                            .totals = assembly_totals(&nothing)};
    anchor.path.type = anchor.path.was = PATH_NOWHERE;
    return anchor;
}

/* A kernel or a client can move only the vessel that it knows. */
status refit_spawn(world *live, const vessel *parent, const char *name, vessel **spawned,
                   error *err) {
    vessel_record stub;
    record_init(&VESSEL_STUB, &stub);
    TRY(free_id(live, &stub.id, err));
    stub.name = name;
    stub.handling = parent->record.handling;
    if (stub.handling.propagator == PROPAGATOR_SPICE ||
        stub.handling.propagator == PROPAGATOR_PAWN) {
        stub.handling.propagator = PROPAGATOR_PHYSICS;
        stub.handling.spice_id = NO_INTEGER;
    }
    stub.launched = stub.searched_from = live->now;
    stub.anchor = anchor_of_nothing(live, parent->track.body);
    stub.next = NO_MILESTONE;
    stub.reach = stub.drag_area = 0;
    TRY(residents_admit(live, &stub, spawned, err));
    return residents_mark_changed(live, *spawned, err);
}

/* Sets the links from the parts' motions, and gives the momenta of them all. The parts are sorted
 * by island, so that each island is one run of the arrays. */
static status move_islands(assembly *built, const rigid_motion *parts, whole_motion *whole,
                           arena *scratch, error *err) {
    island_list islands = built->structure.islands;
    size_t count = built->structure.parts.count;
    mass_properties *masses = NULL;
    rigid_motion *motions = NULL;
    size_t *next = NULL;
    TRY(ARENA_NEW(scratch, masses, count, err));
    TRY(ARENA_NEW(scratch, motions, count, err));
    TRY(ARENA_NEW(scratch, next, islands.count, err));
    for (size_t i = 1; i < islands.count; i++) {
        next[i] = next[i - 1] + islands.items[i - 1].parts.count;
    }
    for (size_t i = 0; i < count; i++) {
        size_t slot = next[built->island_of[i]]++;
        masses[slot] = built->masses[i];
        motions[slot] = rigid_motion_at(&parts[i], built->masses[i].center);
    }
    for (size_t i = 0, first = 0; i < islands.count; first = next[i++]) {
        const mass_properties *mass = &built->island_masses[i];
        whole_motion sum = whole_of(masses + first, motions + first, next[i] - first);
        rigid_motion *link = &built->links[i];
        *link = rigid_motion_at(&motions[first], vec3_subtract(mass->center, masses[first].center));
        mat3 yielding = mat3_inverse_symmetric(mat3_rotate(link->rotation, mass->inertia));
        link->velocity = sum.velocity;
        link->angular_velocity = mat3_apply(yielding, sum.angular_momentum);
    }
    *whole = whole_of(masses, motions, count);
    whole_conform(built->island_masses, built->links, islands.count, whole->angular_momentum);
    return STATUS_OK;
}

static status pose_detail(vessel_detail *detail, const vessel_motion *motion, pose *at,
                          error *err) {
    assembly *built = &detail->built;
    arena scratch = {0};
    whole_motion whole;
    status result = move_islands(built, motion->parts, &whole, &scratch, err);
    arena_release(&scratch);
    TRY(result);
    posture_take(built, built->links);
    posture_set_moving(built, true);
    *at =
        (pose){motion->body,
               state_vector_add(motion->origin, (state_vector){whole.mass.center, whole.velocity}),
               quat_normalise(built->links[built->main].rotation), whole.angular_momentum};
    return STATUS_OK;
}

static void place_effects(const assembly *built, effect_list *effects) {
    size_t kept = 0;
    for (size_t i = 0; i < effects->count; i++) {
        if (effect_set_place(built, &effects->items[i], &(error){0}) == STATUS_OK) {
            effects->items[kept++] = effects->items[i];
        }
    }
    *effects = (effect_list){kept > 0 ? effects->items : NULL, kept};
}

/* Ends the vessel's anchor and flight. Until it is restarted it has only `anchor`. */
static status strip(world *live, vessel *craft, anchor_record anchor, const body *centre,
                    error *err) {
    TRY(journal_close_anchor(live, craft, live->now, err));
    vessel_array_remove(&live->awake, craft);
    craft->record.flight = NULL;
    craft->record.mass_override = NULL;
    craft->record.anchor = anchor;
    return vessel_refresh(craft, &live->planets, centre, err);
}

/* Only the vessel that was pinned by command still is; what comes loose from it falls. */
static status pin_piece(world *live, vessel *craft, const vessel_motion *motion, const pose *at,
                        bool clamped, error *err) {
    draft next = {.live = live,
                  .craft = craft,
                  .at = *at,
                  .anchor = craft->record.anchor,
                  .stands_on = motion->stands_on};
    pinning_hold(&next);
    next.anchor.path.clamped = clamped;
    TRY(restart_settle(live, craft, next.anchor.path, next.anchor.spin, err));
    bool falls = motion->path.clamped && motion->path.aloft && !clamped;
    return restart_vessel(live, craft, falls ? at : NULL, RESTART_DISTURBED, err);
}

status refit_vessel(world *live, vessel *craft, const structure_record *structure,
                    const vessel_motion *motion, error *err) {
    vessel_record *record = &craft->record;
    structure_record unposed = {.parts = structure->parts, .graph = structure->graph};
    vessel_detail *detail = NULL;
    pose at;
    TRY(detail_create(world_part_source(live), &unposed, NULL, &detail, err));
    residents_replace_detail(live, craft, detail);
    TRY(residents_mark_changed(live, craft, err));
    TRY(pose_detail(detail, motion, &at, err));
    bool clamped = record->anchor.path.type == PATH_PINNED && record->anchor.path.clamped;
    anchor_record anchor = {.start = live->now,
                            .path = path_through(at.body, at.state, live->now),
                            .spin = {live->now, at.rotation, at.angular_momentum},
                            .totals = assembly_totals(&detail->built)};
    place_effects(&detail->built, &record->effects);
    record->site = motion->site && !motion->site->aloft ? motion->site : NULL;
    bool was_docked = record->docked_to != NULL;
    record->docked_to = NULL;
    TRY(strip(live, craft, anchor, at.body, err));
    assembly_summarise(&detail->built, record);
    record->searched_from = live->now;
    TRY(watch_admit(live, craft, motion->simulation, err));
    TRY(motion->path.type == PATH_PINNED
            ? pin_piece(live, craft, motion, &at, clamped, err)
            : restart_standing(live, craft, &at, RESTART_DISTURBED, motion->stands_on, err));
    /* The restart compared the new path with itself, and so told nobody of it. */
    TRY(watch_path_changed(live, craft, err));
    return was_docked ? watch_docking_changed(live, craft, err) : STATUS_OK;
}

status refit_absorb(world *live, vessel *craft, const char *carrier, error *err) {
    vessel_record *record = &craft->record;
    assembly nothing = assembly_of_nothing();
    TRY(helm_end_burn(live, craft, "it has docked", err));
    record->helm = NULL;
    record->docked_to = carrier;
    record->effects = (effect_list){0};
    residents_replace_detail(live, craft, NULL);
    TRY(strip(live, craft, anchor_of_nothing(live, craft->track.body), craft->track.body, err));
    assembly_summarise(&nothing, record);
    TRY(restart_settle(live, craft, record->anchor.path, record->anchor.spin, err));
    return watch_docking_changed(live, craft, err);
}

status refit_wreck(world *live, vessel *craft, error *err) {
    pose at = present_pose(live, craft);
    path_record path = path_through(at.body, at.state, live->now);
    path.type = PATH_WRECK;
    craft->record.effects = (effect_list){0};
    return restart_settle(live, craft, path,
                          (spin_record){live->now, at.rotation, at.angular_momentum}, err);
}
