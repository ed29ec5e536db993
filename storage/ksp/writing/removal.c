#include "storage/ksp/writing/removal.h"

#include "storage/ksp/placement.h"
#include "storage/ksp/writing/roster.h"

static bool is_litter(const saved_vessel *vessel) {
    return !vessel_has_crew(vessel) && ksp_is_expendable(vessel->node);
}

static status take_out(ksp_writer *writer, saved_vessel *vessel, error *err) {
    vessel->removed = true;
    writer->changes->vessels++;
    return patch_remove(&writer->patch, vessel->node, err);
}

static status take_out_wreck(ksp_writer *writer, saved_vessel *vessel, error *err) {
    const path_record *path = &vessel->archived->vessel.anchor.path;
    TRY(is_litter(vessel) ? STATUS_OK
                          : vessel_warn(writer, vessel, "was destroyed, and so removed", err));
    TRY(roster_lose_crew(writer, vessel, path->time, err));
    return take_out(writer, vessel, err);
}

static status take_out_deleted(ksp_writer *writer, saved_vessel *vessel, error *err) {
    if (vessel_has_crew(vessel)) {
        return REFUSE_VESSEL(err, vessel, "was deleted with its crew aboard");
    }
    TRY(vessel_warn(writer, vessel, "was deleted from the save, and so removed", err));
    return take_out(writer, vessel, err);
}

status removal_consider(ksp_writer *writer, saved_vessel *vessel, error *err) {
    if (!vessel->archived) {
        return take_out_deleted(writer, vessel, err);
    }
    if (vessel->archived->vessel.anchor.path.type == PATH_WRECK) {
        return take_out_wreck(writer, vessel, err);
    }
    /* The game deletes debris that meets the ground unwatched, however slowly. */
    if (is_litter(vessel) && !ksp_is_at_rest(vessel->node) && vessel_event(vessel, EVENT_LANDED)) {
        TRY(vessel_warn(writer, vessel, "came down gently on unknown terrain, and was removed",
                        err));
        return take_out(writer, vessel, err);
    }
    return STATUS_OK;
}

/* If the active vessel is itself gone, the first that is worth flying takes its place. */
static status mend_active_vessel(ksp_writer *writer, error *err) {
    double active = NAN;
    TRY(config_numbers(writer->flight, "activeVessel", &active, 1, err));
    if (!(active >= 0 && active < (double)writer->vessels.count)) {
        return STATUS_OK;
    }
    const saved_vessel *wanted = &writer->vessels.items[(size_t)active];
    size_t place = 0, found = 0;
    for (size_t i = 0; i < writer->vessels.count; i++) {
        const saved_vessel *vessel = &writer->vessels.items[i];
        bool can_stand_in = !vessel->removed && !vessel->left_out && !is_litter(vessel);
        if (wanted->removed ? can_stand_in : vessel == wanted) {
            found = place;
            break;
        }
        place += !vessel->removed;
    }
    return patch_number(&writer->patch, config_value(writer->flight, "activeVessel"), (double)found,
                        err);
}

/* A target spells a pid as a GUID, with hyphens. */
static bool spells_pid(config_span text, config_span pid) {
    size_t matched = 0;
    for (size_t i = 0; i < text.length && matched < pid.length; i++) {
        if (text.start[i] == pid.start[matched]) {
            matched++;
        } else if (text.start[i] != '-') {
            return false;
        }
    }
    return matched > 0 && matched == pid.length;
}

static bool aims_at(const config_entry *target, const saved_vessel *vessel) {
    const config_entry *pid = config_value(vessel->node, "pid");
    const config_entry *id = config_value(target, "vesselID");
    id = id ? id : config_value(target, "tgtId");
    return pid && id && spells_pid(id->text, pid->text);
}

/* A pid is not unique, so one that a remaining vessel has too is still good. */
static bool is_dangling(const ksp_writer *writer, const config_entry *target) {
    bool is_gone = false;
    for (size_t i = 0; i < writer->vessels.count; i++) {
        const saved_vessel *vessel = &writer->vessels.items[i];
        if (aims_at(target, vessel)) {
            if (!vessel->removed) {
                return false;
            }
            is_gone = true;
        }
    }
    return is_gone;
}

status removal_mend_references(ksp_writer *writer, error *err) {
    if (writer->changes->vessels == 0) {
        return STATUS_OK;
    }
    for (size_t i = 0; i < writer->vessels.count; i++) {
        const saved_vessel *vessel = &writer->vessels.items[i];
        const config_entry *target = config_node(vessel->node, "TARGET");
        if (!vessel->removed && target && is_dangling(writer, target)) {
            TRY(patch_remove(&writer->patch, target, err));
        }
    }
    return mend_active_vessel(writer, err);
}
