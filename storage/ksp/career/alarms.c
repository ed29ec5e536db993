#include "schema/records/limits.h"
#include "storage/ksp/career/career.h"
#include "storage/ksp/ratings.h"

typedef struct alarm_reader {
    ksp_importer *importer;
    name_map ids;
} alarm_reader;

/* A MANEUVER that is still to come. */
typedef struct manoeuvre {
    const config_entry *node;
    size_t index; /* Among its vessel's. */
    double time;
    vec3 delta_v; /* Prograde, normal and radial out. */
} manoeuvre;

static status add_alarm(alarm_reader *work, const config_entry *node, const char *name, double time,
                        alarm_record **alarm, error *err) {
    ksp_importer *importer = work->importer;
    alarm_list *alarms = &importer->archive->alarms;
    if (alarms->count == MOST_ALARMS) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, node->line,
                            "the save is past the limit of %d alarms and manoeuvre nodes",
                            MOST_ALARMS);
    }
    TRY(ALLOCATED(name, err));
    TRY(ARENA_GROW(importer->memory, *alarms, err));
    *alarm = &alarms->items[alarms->count++];
    record_init(&STORED_ALARM, *alarm);
    (*alarm)->time = (moment){time, MOMENT_FROM_EPOCH};
    return importer_new_id(importer, &work->ids, name, "alarm", &(*alarm)->id, err);
}

static bool has_engine(part_list parts) {
    for (const part_record *part = parts.items; part < parts.items + parts.count; part++) {
        for (size_t i = 0; i < part->traits.components.count; i++) {
            const component_record *each = &part->traits.components.items[i];
            if (each->type == COMPONENT_ENGINE &&
                (each->active || (each->stage != NO_INTEGER && !each->staged))) {
                return true;
            }
        }
    }
    return false;
}

/* Returns why the node cannot be flown, or null. */
static const char *obstacle(const archived_vessel *entry, const manoeuvre *planned) {
    if (!(vec3_length(planned->delta_v) <= MOST_SPEED)) {
        return "its dV is unusable";
    }
    if (entry->vessel.anchor.path.type == PATH_PINNED) {
        return "it is on the ground";
    }
    if (entry->vessel.plan.count == MOST_PLANNED) {
        return "its plan is full";
    }
    return has_engine(entry->structure.parts) ? NULL
                                              : "it has no rated engine that is on or in a stage";
}

/* A node is a change of velocity at an instant, so that is how it is flown. */
static status plan_burn(vessel_record *vessel, const manoeuvre *planned, arena *memory,
                        error *err) {
    TRY(ARENA_GROW(memory, vessel->plan, err));
    command_record *burn = &vessel->plan.items[vessel->plan.count++];
    record_init(&COMMAND_RECORD, burn);
    burn->type = COMMAND_BURN;
    burn->at = (moment){planned->time, MOMENT_FROM_EPOCH};
    burn->delta_v = planned->delta_v;
    burn->impulsive = true;
    return ALLOCATED(burn->id = arena_format(memory, "node-%zu", planned->index), err);
}

static status add_manoeuvre(alarm_reader *work, archived_vessel *entry, const manoeuvre *planned,
                            error *err) {
    ksp_importer *importer = work->importer;
    vessel_record *vessel = &entry->vessel;
    if (importer->options->fly_nodes) {
        const char *cause = obstacle(entry, planned);
        if (!cause) {
            return plan_burn(vessel, planned, importer->memory, err);
        }
        TRY(findings_add(&importer->report, FINDING_UNFLOWN_NODE, planned->node->line,
                         arena_format(importer->memory, "%s (%s)",
                                      vessel->name ? vessel->name : vessel->id, cause),
                         err));
    }
    alarm_record *alarm = NULL;
    double size = vec3_length(planned->delta_v);
    TRY(add_alarm(work, planned->node,
                  arena_format(importer->memory, "%s-node-%zu", vessel->id, planned->index),
                  planned->time, &alarm, err));
    alarm->type = ALARM_MANEUVER;
    alarm->vessel = vessel->id;
    alarm->name = isfinite(size) ? arena_format(importer->memory, "manoeuvre of %.1f m/s", size)
                                 : "manoeuvre";
    return ALLOCATED(alarm->name, err);
}

/* A time that cannot be read is refused, since an advance would otherwise run past it. */
static status read_manoeuvres(alarm_reader *work, const config_entry *vessel,
                              archived_vessel *entry, error *err) {
    const config_entry *node = rating_node(config_node(vessel, "FLIGHTPLAN"), "MANEUVER");
    for (size_t index = 0; node; node = config_next(node), index++) {
        double time = NAN, change[3];
        TRY(config_required_number(node, "UT", &time, err));
        TRY(config_numbers(node, "dV", change, COUNT_OF(change), err));
        manoeuvre planned = {node, index, time, vec3_tidy((vec3){change[2], change[1], change[0]})};
        TRY(importer_is_ahead(work->importer, time) ? add_manoeuvre(work, entry, &planned, err)
                                                    : STATUS_OK);
    }
    return STATUS_OK;
}

/* `vesselId` is a persistentId, or 0. */
static const char *vessel_of(const ksp_importer *importer, const config_entry *alarm) {
    const config_entry *wanted = config_value(alarm, "vesselId");
    if (!wanted || config_span_is(wanted->text, "0")) {
        return NULL;
    }
    for (size_t i = 0; i < importer->archive->vessels.count; i++) {
        if (rating_same(wanted, config_value(importer->vessel_nodes[i], "persistentId"))) {
            return importer->archive->vessels.items[i].vessel.id;
        }
    }
    return NULL;
}

static status read_alarm(alarm_reader *work, const config_entry *node, size_t index, error *err) {
    ksp_importer *importer = work->importer;
    alarm_record *alarm = NULL;
    double time = NAN;
    TRY(config_numbers(node, "ut", &time, 1, err));
    if (isnan(time)) {
        return findings_add(&importer->report, FINDING_UNUSABLE_ENTRY, node->line, "ALARM", err);
    }
    if (!importer_is_ahead(importer, time)) {
        return STATUS_OK;
    }
    TRY(add_alarm(work, node, arena_format(importer->memory, "ksp-%zu", index), time, &alarm, err));
    alarm->vessel = vessel_of(importer, node);
    return config_text(config_value(node, "title"), &alarm->name, importer->memory, err);
}

static status read_all(alarm_reader *work, const config_entry *game, error *err) {
    ksp_importer *importer = work->importer;
    const config_entry *all = rating_node(ksp_scenario(game, "AlarmClockScenario"), "ALARMS");
    size_t index = 0;
    for (const config_entry *node = all ? all->first : NULL; node; node = node->next) {
        TRY(node->is_node ? read_alarm(work, node, index++, err) : STATUS_OK);
    }
    for (size_t i = 0; i < importer->archive->vessels.count; i++) {
        TRY(read_manoeuvres(work, importer->vessel_nodes[i], &importer->archive->vessels.items[i],
                            err));
    }
    return STATUS_OK;
}

status ksp_read_alarms(ksp_importer *importer, const config_entry *game, error *err) {
    alarm_reader work = {.importer = importer};
    status result = read_all(&work, game, err);
    name_map_release(&work.ids);
    return result;
}
