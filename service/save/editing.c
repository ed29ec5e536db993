#include "service/save/editing.h"

#include "schema/codec/encode.h"
#include "service/save/steering.h"
#include "service/world/damage.h"
#include "service/world/effects.h"
#include "service/world/propagators.h"
#include "service/world/restart.h"
#include "service/world/snapshot.h"

/* Checks the place of a vessel that is fixed to `centre`, or that remembers one about it. */
static status check_held_centre(const body *centre, const path_record *path, error *err) {
    path_kind type = path->type == PATH_NOWHERE ? path->was : path->type;
    if (type != PATH_PINNED) {
        return type == PATH_NOWHERE ? STATUS_OK : state_check(centre, path->state, err);
    }
    if (vec3_length(path->state.position) < centre->radius + path->ground_altitude) {
        return INVALID(err, "", "this is under the surface of %s", centre->name);
    }
    return STATUS_OK;
}

/* Starts a new anchor, in which the same moving parts have the totals `after`. */
static status change_totals(world *live, vessel *craft, const totals_record *after, error *err) {
    anchor_record *anchor = &craft->record.anchor;
    vec3 shift = vec3_subtract(after->center_of_mass, anchor->totals.center_of_mass);
    pose at = present_pose(live, craft);
    vec3 spin = track_spin(&craft->track, &at);
    TRY(journal_close_anchor(live, craft, live->now, err));
    anchor->totals = *after;
    at.angular_momentum = inertia_momentum(&after->inertia, at.rotation, spin);
    if (path_turns_with_body(&anchor->path) || anchor->path.type == PATH_NOWHERE) {
        path_record path = anchor->path;
        path.state.position =
            vec3_add(path.state.position, quat_rotate(anchor->spin.rotation, shift));
        TRY_UNDER(vec3_is_zero(shift) ? STATUS_OK : check_held_centre(at.body, &path, err), err,
                  "/mass_override/center_of_mass");
        spin_record kept = anchor->spin;
        kept.angular_momentum =
            vec3_is_zero(kept.angular_momentum) ? kept.angular_momentum : at.angular_momentum;
        return restart_settle(live, craft, path, kept, err);
    }
    if (!vec3_is_zero(shift) && anchor->path.type != PATH_KERNEL) {
        vec3 arm = quat_rotate(at.rotation, shift);
        at.state = state_vector_add(at.state, (state_vector){arm, vec3_cross(spin, arm)});
        TRY_UNDER(state_check(at.body, at.state, err), err, "/mass_override/center_of_mass");
    }
    return restart_vessel(live, craft, &at, RESTART_DISTURBED, err);
}

static status apply_override(world *live, vessel *craft, mass_override *override, error *err) {
    TRY(restart_catch_up(live, craft, err));
    vessel_record after = craft->record;
    if (isnan(after.anchor.totals.mass)) {
        return FAIL_AT(err, STATUS_CONFLICT, "/mass_override", "\"%s\" has no parts", after.id);
    }
    vessel_detail *detail = NULL;
    TRY(residents_load_detail(live, craft, err));
    detail_record_loads(craft->detail);
    TRY(detail_create(world_part_source(live), &craft->detail->built.structure, override, &detail,
                      err));
    residents_replace_detail(live, craft, detail);
    assembly_summarise(&detail->built, &after);
    craft->record.mass_override = override;
    craft->record.reach = after.reach;
    return change_totals(live, craft, &after.anchor.totals, err);
}

static status check_handling(world *live, const vessel *craft, const vessel_record *edits,
                             error *err) {
    const vessel_record *record = &craft->record;
    const path_record *path = &record->anchor.path;
    propagator_kind to = edits->handling.propagator;
    if (to == PROPAGATOR_SPICE) {
        return world_pin_kernels(live, edits->handling.spice_id, err);
    }
    if (propagator_of(edits)->feels_forces && isnan(record->anchor.totals.mass)) {
        return FAIL_AT(err, STATUS_CONFLICT, "/propagator",
                       "\"%s\" has no design, and so no mass for forces to act on", record->id);
    }
    if (propagator_of(edits)->feels_forces && path_was_never_placed(path)) {
        return FAIL_AT(err, STATUS_CONFLICT, "/propagator",
                       "\"%s\" has never had a place; make it custom, and PUT its state first",
                       record->id);
    }
    if (path->type == PATH_KERNEL && to != PROPAGATOR_NONE) {
        snapshot taken = snapshot_of(craft->track, live->now);
        TRY_UNDER(snapshot_require_place(&taken, record->id, err), err, "/propagator");
    }
    return STATUS_OK;
}

static status apply_handling(world *live, vessel *craft, const vessel_record *edits, error *err) {
    TRY(check_handling(live, craft, edits, err));
    propagator_kind from = craft->record.handling.propagator;
    propagator_kind to = edits->handling.propagator;
    craft->record.handling = edits->handling;
    craft->record.handling.propagator = from;
    if (to == from) {
        return restart_vessel(live, craft, NULL, RESTART_DISTURBED, err);
    }
    TRY_UNDER(restart_hand_over(live, craft, to, "", err), err, "/propagator");
    if (propagator_of(&craft->record)->feels_forces && craft->record.effects.count > 0) {
        TRY_UNDER(effects_run(live, craft, true, err), err,
                  "/propagator"); /* They lay idle until now. */
    }
    return STATUS_OK;
}

status editing_apply(world *live, const char *id, const vessel_record *edits, error *err) {
    static const field handling = {FIELD(vessel_record, handling, HANDLING_RECORD, "")};
    vessel *craft = NULL;
    bool same_override = false;
    bool same_handling = false;
    TRY(residents_find(live, id, &craft, err));
    TRY(damage_refuse(&craft->record, err));
    TRY(encode_compare(field_find(&VESSEL_EDITS, "mass_override"), &craft->record, edits,
                       &same_override, err));
    TRY(encode_compare(&handling, &craft->record, edits, &same_handling, err));
    if (craft->record.anchor.path.type == PATH_WRECK && !(same_override && same_handling)) {
        return FAIL_AT(err, STATUS_CONFLICT, same_override ? "" : "/mass_override",
                       "\"%s\" was destroyed", id);
    }
    TRY(same_override && same_handling ? STATUS_OK : steering_check_undocked(craft, err));
    TRY(residents_mark_changed(live, craft, err));
    craft->record.name = edits->name;
    craft->record.meta = edits->meta;
    craft->record.expendable = edits->expendable;
    TRY(same_override ? STATUS_OK : apply_override(live, craft, edits->mass_override, err));
    TRY(same_handling ? STATUS_OK : apply_handling(live, craft, edits, err));
    return vessel_refresh(craft, &live->planets, craft->track.body, err);
}
