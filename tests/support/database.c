#include "tests/support/database.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/text.h"
#include "storage/depot/depot.h"
#include "storage/files.h"
#include "tests/support/postgres.h"
#include "tests/support/process.h"

bool on_postgres(void) {
    return text_equal(getenv("VESSELD_TEST_STORE"), "postgres");
}

const char *data_place(workspace *space, const char *name) {
    return on_postgres() ? postgres_borrow_database(space)
                         : workspace_format(space, "%s/%s", space->folder, name);
}

const char *database_of(workspace *space, const char *data, const char *id) {
    return workspace_format(space, cluster_is_url(data) ? "%s#%s" : "%s/%s.db", data, id);
}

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

static const char *run_on_file(workspace *space, const char *path, const char *script) {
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

/* SQLite tells its readers of any commit. Here the save's revision must. */
static const char *run_on_server(workspace *space, const char *database, const char *script) {
    const char *id = strchr(database, '#') + 1;
    bool writes = strncmp(script, "SELECT", strlen("SELECT")) != 0;
    const char *whole = workspace_format(
        space,
        "SET search_path = vesseld_chosen, vesseld; SET session_replication_role = replica;"
        "SELECT set_config('vesseld.save', key::text, true) FROM saves WHERE id = '%s';"
        "UPDATE saves SET revision = revision + 1, author = 0 WHERE id = '%s' AND %s; %s",
        id, id, writes ? "true" : "false", script);
    const char *url = workspace_format(space, "%.*s", (int)(id - 1 - database), database);
    return postgres_run(space, url, whole);
}

const char *database_run(workspace *space, const char *database, const char *script) {
    return (cluster_is_url(database) ? run_on_server : run_on_file)(space, database, script);
}

struct save_hold {
    depot saves;
    tenure right;
};

struct save_hold *save_hold(workspace *space, const char *id) {
    struct save_hold *held = calloc(1, sizeof *held);
    error err;
    assert_non_null(held);
    assert_int_equal(depot_open(space->data, DEFAULT_LEASE, &held->saves, &err), STATUS_OK);
    assert_int_equal(held->saves.kind->own(&held->saves, id, "", 0, &held->right, &err), STATUS_OK);
    return held;
}

void save_let_go(struct save_hold *held) {
    tenure_release(&held->right);
    depot_close(&held->saves);
    free(held);
}

void save_make_unreadable(workspace *space, const char *id) {
    if (on_postgres()) {
        run_ok(space, "new", id);
        save_run(space, id, "DELETE FROM save");
    } else {
        assert_int_equal(folder_create(space->data, &(error){0}), STATUS_OK);
        workspace_write(database_of(space, space->data, id), NO_DATABASE);
    }
}

void database_fail(workspace *space, const char *database, const char *verb, const char *table,
                   const char *condition) {
    const char *script = workspace_format(
        space,
        cluster_is_url(database)
            ? "CREATE SCHEMA tampering; CREATE FUNCTION tampering.fail() RETURNS trigger "
              "LANGUAGE plpgsql AS $$ BEGIN RAISE 'fault'; END $$; CREATE TRIGGER fault BEFORE %s "
              "ON vesseld.%s FOR EACH ROW WHEN (%s) EXECUTE FUNCTION tampering.fail()"
            : "CREATE TRIGGER fault BEFORE %s ON %s WHEN %s BEGIN SELECT RAISE(ABORT, 'fault'); "
              "END",
        verb, table, condition);
    database_run(space, database, script);
}

void database_mend(workspace *space, const char *database) {
    database_run(space, database,
                 cluster_is_url(database) ? "DROP SCHEMA tampering CASCADE" : "DROP TRIGGER fault");
}
