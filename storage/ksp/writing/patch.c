#include "storage/ksp/writing/patch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/number.h"

static const char *end_of(config_span span) {
    return span.start + span.length;
}

static status add_edit(config_patch *patch, config_span old, const char *text, error *err) {
    TRY(ALLOCATED(text, err));
    TRY(ARENA_GROW(patch->memory, patch->edits, err));
    patch->edits.items[patch->edits.count++] = (patch_edit){old, text};
    return STATUS_OK;
}

status patch_text(config_patch *patch, const config_entry *value, const char *text, error *err) {
    if (strpbrk(text, "{}\r\n") || strstr(text, "//")) {
        return FAIL_ON_LINE(err, STATUS_INVALID, value->line,
                            "%.*s cannot become \"%.80s\": a KSP file has no way to hold braces, "
                            "\"//\" or a line break",
                            CONFIG_QUOTE(value->name), text);
    }
    return add_edit(patch, value->text, arena_text(patch->memory, text, strlen(text)), err);
}

static bool spells(config_span span, double number) {
    char text[2 * NUMBER_TEXT_SIZE] = "";
    double read = NAN;
    if (span.length >= sizeof text) {
        return false;
    }
    memcpy(text, span.start, span.length);
    return number_parse(text, &read) == span.length && read == number;
}

status patch_number(config_patch *patch, const config_entry *value, double number, error *err) {
    if (!isfinite(number)) {
        return FAIL_ON_LINE(err, STATUS_INVALID, value->line, "%.*s would not be a finite number",
                            CONFIG_QUOTE(value->name));
    }
    return spells(value->text, number)
               ? STATUS_OK
               : patch_text(patch, value, number_format(number + 0.0).text, err);
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static config_span with_own_lines(config_span source, config_span span) {
    const char *start = span.start;
    const char *end = end_of(span);
    while (start > source.start && is_blank(start[-1])) {
        start--;
    }
    while (end < end_of(source) && is_blank(*end)) {
        end++;
    }
    bool is_alone =
        start > source.start && start[-1] == '\n' && end < end_of(source) && *end == '\n';
    return is_alone ? (config_span){start, (size_t)(end + 1 - start)} : span;
}

status patch_remove(config_patch *patch, const config_entry *entry, error *err) {
    config_span whole = {entry->name.start, (size_t)(end_of(entry->text) - entry->name.start)};
    return add_edit(patch, with_own_lines(patch->source, whole), "", err);
}

static int compare_edits(const void *a, const void *b) {
    const char *first = ((const patch_edit *)a)->old.start;
    const char *second = ((const patch_edit *)b)->old.start;
    return (first > second) - (first < second);
}

status patch_apply(config_patch *patch, buffer *out, error *err) {
    const char *copied = patch->source.start;
    if (patch->edits.count > 0) {
        qsort(patch->edits.items, patch->edits.count, sizeof(patch_edit), compare_edits);
    }
    for (size_t i = 0; i < patch->edits.count; i++) {
        const patch_edit *edit = &patch->edits.items[i];
        if (edit->old.start < copied) {
            return FAIL(err, STATUS_CONFLICT, "two changes to the file overlap at byte %td",
                        edit->old.start - patch->source.start);
        }
        buffer_append(out, copied, (size_t)(edit->old.start - copied));
        buffer_append_text(out, edit->text);
        copied = end_of(edit->old);
    }
    buffer_append(out, copied, (size_t)(end_of(patch->source) - copied));
    return buffer_check(out, err);
}
