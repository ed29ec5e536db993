#include "storage/ksp/findings.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES_TOLD = 8 };

static const struct {
    const char *key, *message;
} KINDS[FINDING_COUNT] = {
    [FINDING_LEFT_OUT] = {"left_out", "vessels were left out"},
    [FINDING_BROKEN_CONFIG] = {"broken_config", "files of GameData could not be read"},
    [FINDING_MISTYPED] = {"mistyped_rating", "configs have a number that could not be used"},
    [FINDING_LETTER_CASE] = {"letter_case",
                             "blocks in the wrong letter case were passed over, as in the game"},
    [FINDING_NOT_UTF8] = {"not_utf8", "text that is not UTF-8 has U+FFFD for the bytes at fault"},
    [FINDING_PATCH] = {"patch", "ModuleManager patches of parts were not applied, for want of its "
                                "ConfigCache"},
    [FINDING_UNRATED_PART] = {"unrated_part", "parts not in GameData (--gamedata DIR) became small "
                                              "boxes, without engines or other components"},
    [FINDING_PLAIN_VESSEL] = {"plain_vessel",
                              "vessels whose rated form would be refused have plain parts"},
    [FINDING_UNUSABLE_MODULE] = {"unusable_module", "modules with unusable ratings were left out"},
    [FINDING_IGNORED_MODULE] = {"ignored_module", "modules that are not simulated were ignored"},
    [FINDING_RESCALED] = {"rescaled_part",
                          "parts resized by TweakScale have the ratings of their usual size"},
    [FINDING_AIR_BREATHER] = {"air_breather", "jet engines have only the IntakeAir in their tanks"},
    [FINDING_MASSLESS] = {"massless_resource", "resources of unknown density are massless"},
    [FINDING_REDEFINED] = {"redefined_resource",
                           "resources keep the save's density, which is not GameData's"},
    [FINDING_LOOSE_LINK] = {"loose_link",
                            "struts, fuel lines and dockings whose far end is not there were "
                            "left loose"},
    [FINDING_NO_MASS] = {"no_mass", "parts with no usable mass were given 1 g"},
    [FINDING_NO_POSE] = {"no_pose",
                         "parts with no usable position or rotation took the root part's"},
    [FINDING_BAD_AMOUNT] = {"bad_amount", "tanks with a negative or unusable amount were emptied"},
    [FINDING_OVERFULL] = {"overfull",
                          "tanks with too small a capacity, or none, were sized to their amount"},
    [FINDING_NO_ATTITUDE] = {"no_attitude",
                             "vessels with no usable rotation point away from their body"},
    [FINDING_UNFLOWN_NODE] = {"unflown_node", "manoeuvre nodes cannot be flown, and are alarms"},
    [FINDING_UNUSABLE_ENTRY] = {"unusable_entry",
                                "entries of the career with unusable numbers were left out"},
};

void findings_count(findings *report, finding_kind kind, int line) {
    finding *entry = &report->kinds[kind];
    if (entry->count++ == 0) {
        entry->first_line = line;
    }
}

status findings_add(findings *report, finding_kind kind, int line, const char *name, error *err) {
    finding *entry = &report->kinds[kind];
    TRY(ALLOCATED(name, err));
    tally *cases = name_map_get(&entry->by_name, name);
    if (!cases) {
        TRY(ARENA_NEW(report->memory, cases, 1, err));
        TRY(ARENA_GROW(report->memory, entry->tallies, err));
        cases->name = name;
        entry->tallies.items[entry->tallies.count++] = cases;
        TRY(name_map_put(&entry->by_name, name, cases, err));
    }
    cases->count++;
    findings_count(report, kind, line);
    return STATUS_OK;
}

static int commonest_first(const void *left, const void *right) {
    const tally *a = *(tally *const *)left, *b = *(tally *const *)right;
    return a->count == b->count ? strcmp(a->name, b->name) : a->count > b->count ? -1 : 1;
}

static void sort_tallies(finding *entry) {
    if (entry->tallies.count > 0) {
        qsort(entry->tallies.items, entry->tallies.count, sizeof(tally *), commonest_first);
    }
}

static void tell(const finding *entry, const char *message, buffer *line) {
    size_t names = entry->tallies.count;
    buffer_append_text(line, message);
    for (size_t i = 0; i < names && i < MOST_NAMES_TOLD; i++) {
        const tally *cases = entry->tallies.items[i];
        buffer_append_format(line, "%s%s", i == 0 ? ": " : ", ", cases->name);
        if (cases->count > 1) {
            buffer_append_format(line, " ×%zu", cases->count);
        }
    }
    if (names > MOST_NAMES_TOLD) {
        buffer_append_format(line, " and %zu more", names - MOST_NAMES_TOLD);
    }
    buffer_append_format(line, " (%zu", entry->count);
    if (entry->first_line > 0) {
        buffer_append_format(line, ", from line %d", entry->first_line);
    }
    buffer_append_text(line, ")");
}

static status add_note(const buffer *line, text_list *notes, arena *memory, error *err) {
    TRY(buffer_check(line, err));
    TRY(ARENA_GROW(memory, *notes, err));
    return ALLOCATED(notes->items[notes->count++] = arena_text(memory, line->bytes, line->length),
                     err);
}

status findings_notes(findings *report, text_list *notes, error *err) {
    buffer line = {0};
    status result = STATUS_OK;
    for (size_t i = 0; result == STATUS_OK && i < FINDING_COUNT; i++) {
        if (report->kinds[i].count > 0) {
            buffer_clear(&line);
            sort_tallies(&report->kinds[i]);
            tell(&report->kinds[i], KINDS[i].message, &line);
            result = add_note(&line, notes, report->memory, err);
        }
    }
    buffer_release(&line);
    return result;
}

static void write_finding(const finding *entry, finding_kind kind, json_writer *writer) {
    writer_begin_object(writer);
    writer_member(writer, "kind", KINDS[kind].key);
    writer_member(writer, "message", KINDS[kind].message);
    writer_key(writer, "count");
    writer_number(writer, (double)entry->count);
    writer_key(writer, "line");
    writer_number(writer, entry->first_line > 0 ? (double)entry->first_line : NAN);
    writer_key(writer, "items");
    writer_begin_array(writer);
    for (size_t i = 0; i < entry->tallies.count; i++) {
        writer_begin_object(writer);
        writer_member(writer, "name", entry->tallies.items[i]->name);
        writer_key(writer, "count");
        writer_number(writer, (double)entry->tallies.items[i]->count);
        writer_end_object(writer);
    }
    writer_end_array(writer);
    writer_end_object(writer);
}

void findings_write(findings *report, json_writer *writer) {
    writer_key(writer, "report");
    writer_begin_array(writer);
    for (finding_kind kind = 0; kind < FINDING_COUNT; kind++) {
        if (report->kinds[kind].count > 0) {
            sort_tallies(&report->kinds[kind]);
            write_finding(&report->kinds[kind], kind, writer);
        }
    }
    writer_end_array(writer);
}

void findings_release(findings *report) {
    for (size_t i = 0; i < FINDING_COUNT; i++) {
        name_map_release(&report->kinds[i].by_name);
    }
}
