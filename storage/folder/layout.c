#include "storage/folder/layout.h"

#include <string.h>

static bool json_stem(const char *name, char stem[ID_SIZE]) {
    if (!text_ends_with(name, JSON_SUFFIX) || strlen(name) - strlen(JSON_SUFFIX) > ID_MOST_BYTES) {
        return false;
    }
    size_t length = strlen(name) - strlen(JSON_SUFFIX);
    memcpy(stem, name, length);
    stem[length] = '\0';
    return true;
}

bool layout_design_id(const char *name, char id[ID_SIZE]) {
    return json_stem(name, id) && text_is_id(id);
}

bool layout_is_vessel_file(const char *name) {
    char stem[ID_SIZE];
    return strcmp(name, VESSEL_FILE_NAME) == 0 ||
           (json_stem(name, stem) && field_find(&STRUCTURE_RECORD, stem));
}

const field *layout_archive_field(const char *name) {
    char stem[ID_SIZE];
    return json_stem(name, stem) ? field_find(&ARCHIVE_RECORD, stem) : NULL;
}
