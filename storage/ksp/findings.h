/* The import report: what was mended or passed over, grouped by kind and counted by name. */
#ifndef STORAGE_KSP_FINDINGS_H
#define STORAGE_KSP_FINDINGS_H

#include "schema/base/name_map.h"
#include "schema/codec/field.h"
#include "schema/codec/writer.h"

/* In the order in which they are told. */
typedef enum finding_kind {
    FINDING_LEFT_OUT,
    FINDING_BROKEN_CONFIG,
    FINDING_MISTYPED,
    FINDING_LETTER_CASE,
    FINDING_NOT_UTF8,
    FINDING_PATCH,
    FINDING_UNRATED_PART,
    FINDING_PLAIN_VESSEL,
    FINDING_UNUSABLE_MODULE,
    FINDING_IGNORED_MODULE,
    FINDING_RESCALED,
    FINDING_AIR_BREATHER,
    FINDING_MASSLESS,
    FINDING_REDEFINED,
    FINDING_LOOSE_LINK,
    FINDING_NO_MASS,
    FINDING_NO_POSE,
    FINDING_BAD_AMOUNT,
    FINDING_OVERFULL,
    FINDING_NO_ATTITUDE,
    FINDING_UNFLOWN_NODE,
    FINDING_UNUSABLE_ENTRY,
    FINDING_COUNT
} finding_kind;

typedef struct tally {
    const char *name;
    size_t count;
} tally;

typedef struct finding {
    size_t count;
    int first_line; /* In the imported file, or 0. */
    LIST_OF(tally *) tallies;
    name_map by_name;
} finding;

/* Start one as (findings){.memory = ...}. */
typedef struct findings {
    finding kinds[FINDING_COUNT];
    arena *memory;
} findings;

/* Counts one case, at a line of the imported file or at 0. */
void findings_count(findings *report, finding_kind kind, int line);

/* The same under `name`, which must outlive the report. Null means that memory has run out. */
status findings_add(findings *report, finding_kind kind, int line, const char *name, error *err);

/* Gives a line for people for each kind, with its commonest names. */
status findings_notes(findings *report, text_list *notes, error *err);

/* Writes the member `report`: an object for each kind, with all of its names. */
void findings_write(findings *report, json_writer *writer);

void findings_release(findings *report);

#endif
