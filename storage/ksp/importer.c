#include "storage/ksp/importer.h"

#include <string.h>

#include "schema/base/text.h"

/* An id's stem leaves room for a suffix. */
enum { STEM_MOST_BYTES = ID_MOST_BYTES - 10 };

void importer_remark(ksp_importer *importer, remark_kind kind, const config_entry *place) {
    remark *entry = &importer->remarks[kind];
    if (entry->count++ == 0) {
        entry->first_line = place->line;
    }
}

static status add_note(text_list *notes, const char *note, arena *memory, error *err) {
    TRY(ALLOCATED(note, err));
    TRY(ARENA_GROW(memory, *notes, err));
    notes->items[notes->count++] = note;
    return STATUS_OK;
}

static status note_remarks(const ksp_importer *importer, text_list *notes, error *err) {
    static const char *const texts[REMARK_COUNT] = {
        [REMARK_BOXED_PART] = "parts became small boxes, without engines or other components",
        [REMARK_NO_MASS] = "parts with no usable mass were given 1 g",
        [REMARK_NO_POSE] = "parts with no usable position or rotation took the root part's",
        [REMARK_BAD_AMOUNT] = "tanks with a negative or unusable amount were emptied",
        [REMARK_OVERFULL] = "tanks with too small a capacity, or none, were sized to their amount",
        [REMARK_NO_ATTITUDE] = "vessels with no usable rotation point away from their body",
        [REMARK_MANOEUVRE] = "manoeuvre nodes will not be flown",
    };
    for (size_t i = 0; i < REMARK_COUNT; i++) {
        remark entry = importer->remarks[i];
        if (entry.count > 0) {
            const char *note = arena_format(importer->memory, "%s (%zu, from line %d)", texts[i],
                                            entry.count, entry.first_line);
            TRY(add_note(notes, note, importer->memory, err));
        }
    }
    return STATUS_OK;
}

status importer_notes(const ksp_importer *importer, text_list *notes, error *err) {
    arena *memory = importer->memory;
    for (size_t i = 0; i < importer->set_aside.count; i++) {
        const set_aside_vessel *vessel = &importer->set_aside.items[i];
        const char *note =
            arena_format(memory, "vessel %s (\"%s\", line %d) was left out: %s", vessel->id,
                         vessel->name ? vessel->name : "", vessel->line, vessel->cause);
        TRY(add_note(notes, note, memory, err));
    }
    TRY(buffer_check(&importer->massless, err));
    if (importer->massless.length > 0) {
        const char *note = arena_format(memory, "resources of unknown density are massless: %s",
                                        importer->massless.bytes);
        TRY(add_note(notes, note, memory, err));
    }
    return note_remarks(importer, notes, err);
}

static void make_stem(const char *name, char stem[ID_SIZE]) {
    size_t length = 0;
    for (; *name && length < STEM_MOST_BYTES; name++) {
        stem[length] = *name;
        stem[length + 1] = '\0';
        if (!text_is_id(stem)) {
            stem[length] = '_';
        }
        length += text_is_id(stem);
    }
    stem[length] = '\0';
}

/* Each id maps to how often it has been asked for, so that a thousand flags with one pid do not
 * each try every suffix. */
status importer_new_id(ksp_importer *importer, name_map *taken, const char *name,
                       const char *fallback, const char **id, error *err) {
    char stem[ID_SIZE];
    make_stem(name ? name : "", stem);
    const char *wanted = stem[0] ? stem : fallback;
    size_t *uses = name_map_get(taken, wanted);
    TRY(ALLOCATED(*id = arena_text(importer->memory, wanted, strlen(wanted)), err));
    while (uses && name_map_get(taken, *id)) {
        TRY(ALLOCATED(*id = arena_format(importer->memory, "%s-%zu", wanted, ++*uses), err));
    }
    TRY(ARENA_NEW(importer->memory, uses, 1, err));
    *uses = 1;
    return name_map_put(taken, *id, uses, err);
}

json_writer importer_begin_meta(ksp_importer *importer) {
    buffer_clear(&importer->meta);
    json_writer writer = {.out = &importer->meta};
    writer_begin_object(&writer);
    writer_key(&writer, "ksp");
    writer_begin_object(&writer);
    return writer;
}

status importer_end_meta(ksp_importer *importer, json_writer *writer, const char **meta,
                         error *err) {
    writer_end_object(writer);
    writer_end_object(writer);
    TRY(buffer_check(writer->out, err));
    return ALLOCATED(*meta = arena_text(importer->memory, writer->out->bytes, writer->out->length),
                     err);
}

status importer_copy_values(ksp_importer *importer, json_writer *writer, const config_entry *node,
                            const char *const *names, error *err) {
    for (; *names; names++) {
        const char *text = NULL;
        TRY(config_text(config_value(node, *names), &text, importer->memory, err));
        if (text) {
            writer_member(writer, *names, text);
        }
    }
    return STATUS_OK;
}
