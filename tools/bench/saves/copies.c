#include "tools/bench/saves/copies.h"

#include "physics/math/vector.h"
#include "storage/sql/query.h"
#include "storage/sql/store.h"

/* A copy that fails is thrown away, so it needs no journal. */
static const char *const BEFORE[] = {
    "PRAGMA journal_mode = OFF",
    "PRAGMA foreign_keys = OFF",
    "PRAGMA cache_size = -200000",
    "PRAGMA temp_store = MEMORY",
    "CREATE TEMP TABLE next_vessels AS SELECT * FROM vessels",
    "CREATE TEMP TABLE next_islands AS SELECT * FROM islands",
    "CREATE TEMP TABLE next_parts AS SELECT * FROM parts",
    "CREATE TEMP TABLE next_edges AS SELECT * FROM edges",
    "BEGIN",
};

#define RENUMBER(column) column " = printf('relay-%07d', substr(" column ", 7) + ?1)"
#define TURN(vector)                                                                               \
    vector "_x = ?2 * " vector "_x - ?3 * " vector "_y, " vector "_y = ?3 * " vector               \
           "_x + ?2 * " vector "_y"

static const char NEXT_VESSELS[] =
    "UPDATE next_vessels SET " RENUMBER("id") ", " TURN("path_position") ", " TURN("path_velocity");

static const char *const RENUMBERINGS[] = {
    "UPDATE next_islands SET " RENUMBER("vessel"),
    "UPDATE next_parts SET " RENUMBER("vessel"),
    "UPDATE next_edges SET " RENUMBER("vessel"),
};

static const char *const INSERTS[] = {
    "INSERT INTO vessels SELECT * FROM next_vessels",
    "INSERT INTO islands SELECT * FROM next_islands",
    "INSERT INTO parts SELECT * FROM next_parts",
    "INSERT INTO edges SELECT * FROM next_edges",
};

static const char *const AFTER[] = {"COMMIT", "PRAGMA journal_mode = WAL"};

static status run_all(store *save, const char *const *statements, size_t count, error *err) {
    for (size_t i = 0; i < count; i++) {
        TRY(query_run(save, &(query){.text = statements[i]}, NULL, err));
    }
    return STATUS_OK;
}

static status multiply(store *save, size_t count, size_t factor, error *err) {
    double angle = TAU / (double)factor;
    sql_value offset = sql_integer((int64_t)count);
    const query turn = {NEXT_VESSELS, WITH(offset, sql_real(cos(angle)), sql_real(sin(angle)))};
    TRY(run_all(save, BEFORE, COUNT_OF(BEFORE), err));
    for (size_t copy = 1; copy < factor; copy++) {
        TRY(query_run(save, &turn, NULL, err));
        for (size_t i = 0; i < COUNT_OF(RENUMBERINGS); i++) {
            TRY(query_run(save, &(query){RENUMBERINGS[i], WITH(offset)}, NULL, err));
        }
        TRY(run_all(save, INSERTS, COUNT_OF(INSERTS), err));
    }
    return run_all(save, AFTER, COUNT_OF(AFTER), err);
}

status copies_multiply(scratch_saves *scratch, const char *id, size_t count, size_t factor,
                       error *err) {
    char path[PATH_MAX];
    store *save = NULL;
    host_let_go(scratch->saves);
    TRY(path_format(path, err, "%s/%s.db", scratch->folder, id));
    TRY(store_open(path, SQL_WRITE, &save, err));
    status result = multiply(save, count, factor, err);
    store_close(save);
    return result;
}
