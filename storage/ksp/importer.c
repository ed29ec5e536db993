#include "storage/ksp/importer.h"

#include <string.h>

#include "storage/ksp/ratings.h"

/* An id's stem leaves room for a suffix. */
enum { STEM_MOST_BYTES = ID_MOST_BYTES - 10 };

ksp_importer importer_start(const ksp_options *options, save_record *save, arena *memory) {
    return (ksp_importer){
        .options = options, .save = save, .memory = memory, .report.memory = memory};
}

void importer_release(ksp_importer *importer) {
    gamedata_release(&importer->configs);
    findings_release(&importer->report);
    name_map_release(&importer->vessel_ids);
    name_map_release(&importer->resource_ids);
    name_map_release(&importer->resources);
    buffer_release(&importer->meta);
}

status importer_read_gamedata(ksp_importer *importer, error *err) {
    const char *path = importer->options->gamedata;
    return path ? gamedata_read(&importer->configs, path, &importer->report, err) : STATUS_OK;
}

bool importer_is_ahead(const ksp_importer *importer, double time) {
    return time > importer->time && time <= TIME_LIMIT;
}

const config_entry *ksp_scenario(const config_entry *game, const char *name) {
    return config_find_named(config_node(game, "SCENARIO"), name);
}

bool ksp_is_expendable(const config_entry *vessel) {
    return rating_is(vessel, "type", "Debris") || rating_is(vessel, "type", "SpaceObject") ||
           rating_is(vessel, "type", "Flag");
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
