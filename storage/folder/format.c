/* Keeps an export from writing over what a later vesseld wrote. */
#include "schema/codec/document.h"
#include "schema/records/limits.h"
#include "storage/files.h"
#include "storage/folder/folder.h"
#include "storage/folder/layout.h"

status folder_refuse_later(const char *path, error *err) {
    char file[PATH_MAX];
    buffer text = {0};
    json_t *tree = NULL;
    TRY(path_format(file, err, "%s/" SAVE_FILE_NAME, path));
    status result = file_read(file, MOST_IMPORT_BYTES, &text, err);
    if (result == STATUS_OK) {
        result = document_parse(text.bytes, text.length, &tree, err);
    }
    json_int_t format =
        result == STATUS_OK ? json_integer_value(json_object_get(tree, "format")) : 0;
    json_decref(tree);
    buffer_release(&text);
    TRY(result == STATUS_NO_MEMORY ? result : STATUS_OK);
    result = format > SAVE_FORMAT ? format_check(format, err) : STATUS_OK;
    if (result != STATUS_OK) {
        error_in(err, "%s", file);
    }
    return result;
}
