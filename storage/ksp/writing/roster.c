#include "storage/ksp/writing/roster.h"

#include "storage/ksp/ratings.h"
#include "storage/ksp/writing/matching.h"

/* [s] For saves from before RespawnTimer was a setting. */
static const double DEFAULT_RESPAWN = 7200;

/* Up to 0.23 a state is a number. */
typedef struct fate {
    const char *word, *number;
} fate;

static const fate MISSING = {"Missing", "3"}, DEAD = {"Dead", "2"};

/* Returns the section of PARAMETERS that says whether crews come back, or null. */
static const config_entry *respawn_settings(const config_entry *game) {
    const config_entry *parameters = config_node(game, "PARAMETERS");
    const config_entry *section = parameters ? parameters->first : NULL;
    while (section && !config_value(section, "MissingCrewsRespawn")) {
        section = section->next;
    }
    return section;
}

/* A part names a KERBAL, or up to 0.23 gives the index of a CREW. */
static const config_entry *find_member(const config_entry *game, const char *crew) {
    const config_entry *roster = config_node(game, "ROSTER");
    size_t index = index_in_id(crew, ""), place = 0;
    for (const config_entry *node = roster ? roster->first : NULL; node; node = node->next) {
        bool is_indexed = node->is_node && config_span_is(node->name, "CREW");
        if (config_value_is(node, "name", crew) || (is_indexed && place++ == index)) {
            return node;
        }
    }
    return NULL;
}

/* ToD is when the dead died, and when the missing return. */
static status lose_member(ksp_writer *writer, const saved_vessel *vessel,
                          const config_entry *member, double time, error *err) {
    const config_entry *settings = respawn_settings(writer->game);
    const config_entry *state = config_value(member, "state");
    const config_entry *when = config_value(member, "ToD");
    bool returns = !settings || rating_is(settings, "MissingCrewsRespawn", "True");
    const fate *end = returns ? &MISSING : &DEAD;
    const char *name = NULL;
    double wait = NAN;
    TRY(settings ? config_numbers(settings, "RespawnTimer", &wait, 1, err) : STATUS_OK);
    wait = isfinite(wait) ? wait : DEFAULT_RESPAWN;
    bool is_numbered = state->text.length == 1;
    TRY(patch_text(&writer->patch, state, is_numbered ? end->number : end->word, err));
    TRY(when ? patch_number(&writer->patch, when, time + (returns ? wait : 0), err) : STATUS_OK);
    TRY(config_text(config_value(member, "name"), &name, writer->memory, err));
    return vessel_warn(writer, vessel,
                       arena_format(writer->memory, "had %s aboard, who is now %s",
                                    name ? name : "someone", returns ? "missing" : "dead"),
                       err);
}

/* Damaged saves seat one kerbal twice, and a value can be set only once. */
static bool is_patched(const config_patch *patch, const config_entry *value) {
    for (size_t i = 0; i < patch->edits.count; i++) {
        if (patch->edits.items[i].old.start == value->text.start) {
            return true;
        }
    }
    return false;
}

status roster_lose_crew(ksp_writer *writer, const saved_vessel *vessel, double time, error *err) {
    const config_entry *part = config_node(vessel->node, "PART");
    for (; part; part = config_next(part)) {
        for (const config_entry *seat = config_value(part, "crew"); seat;
             seat = config_next(seat)) {
            const char *crew = arena_text(writer->memory, seat->text.start, seat->text.length);
            TRY(ALLOCATED(crew, err));
            const config_entry *member = find_member(writer->game, crew);
            const config_entry *state = member ? config_value(member, "state") : NULL;
            if (state && !is_patched(&writer->patch, state)) {
                TRY(lose_member(writer, vessel, member, time, err));
            }
        }
    }
    return STATUS_OK;
}
