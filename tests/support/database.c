#include "tests/support/database.h"

#include <sqlite3.h>

typedef struct last_value {
    workspace *space;
    const char *text;
} last_value;

static int note_row(void *context, int count, char **values, char **names) {
    (void)names;
    last_value *last = context;
    last->text = workspace_format(last->space, "%s", count > 0 && values[0] ? values[0] : "");
    return 0;
}

const char *database_run(workspace *space, const char *path, const char *script) {
    sqlite3 *database = NULL;
    last_value last = {space, ""};
    int code = sqlite3_open(path, &database);
    if (code == SQLITE_OK) {
        code = sqlite3_exec(database, script, note_row, &last, NULL);
    }
    const char *cause = workspace_format(space, "%s", sqlite3_errmsg(database));
    sqlite3_close(database);
    if (code != SQLITE_OK) {
        fail_msg("%s: %s", script, cause);
    }
    return last.text;
}
