#include "storage/ksp/proofread.h"

#include <string.h>
#include <strings.h>

#include "schema/base/text.h"

enum { LONGEST_CHARACTER = 4 };

/* What a MODULE holds is a mod's own, in any case that it likes. */
static const struct {
    const char *name;
    bool is_entered;
} BLOCKS[] = {
    {"VESSEL", true}, {"PART", true}, {"ORBIT", false}, {"RESOURCE", false}, {"MODULE", false}};

static bool is_utf8(config_span text) {
    for (size_t at = 0, length = 1; at < text.length; at += length) {
        char character[LONGEST_CHARACTER + 1] = {0};
        size_t left = text.length - at;
        memcpy(character, text.start + at, left < LONGEST_CHARACTER ? left : LONGEST_CHARACTER);
        if ((length = text_utf8_length(character)) == 0) {
            return false;
        }
    }
    return true;
}

static status proofread_block(const config_entry *block, findings *report, error *err) {
    for (size_t i = 0; i < COUNT_OF(BLOCKS); i++) {
        const char *name = BLOCKS[i].name;
        if (config_span_is(block->name, name)) {
            return BLOCKS[i].is_entered ? ksp_proofread(block, report, err) : STATUS_OK;
        }
        if (block->name.length == strlen(name) &&
            strncasecmp(block->name.start, name, block->name.length) == 0) {
            return findings_add(report, FINDING_LETTER_CASE, block->line, name, err);
        }
    }
    return STATUS_OK;
}

/* It goes no deeper than the parser does. */
status ksp_proofread(const config_entry *node, findings *report, error *err) {
    for (const config_entry *entry = node->first; entry; entry = entry->next) {
        if (entry->is_node) {
            TRY(proofread_block(entry, report, err));
        } else if (!is_utf8(entry->text)) {
            findings_count(report, FINDING_NOT_UTF8, entry->line);
        }
    }
    return STATUS_OK;
}
