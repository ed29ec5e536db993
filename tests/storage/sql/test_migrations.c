/* The machinery of formats, with later ones that these tests make up. */
#include "storage/sql/driver.h"
#include "storage/sql/sqlite/backups.h"
#include "storage/sql/sqlite/files.h"
#include "tests/support/database.h"
#include "tests/support/game.h"

extern const embedded_file SQLITE_MIGRATIONS[];

#define RENAME "UPDATE vessels SET name = 'renamed'; CREATE TABLE later (word TEXT) STRICT;"
#define FILL "INSERT INTO later VALUES ('three');"

#define sql(save, script) database_run((save)->space, (save)->database, script)
#define FACTS                                                                                      \
    "SELECT user_version || ' ' || name || ' ' || (SELECT count(*) FROM sqlite_schema "            \
    "WHERE name = 'later') FROM pragma_user_version, vessels"

static game *in_format_one(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT ", 'name': 'first'", "[0, 0, 0]", "[1, 0, 0]");
    game_restart(save);
    save->is_damaged = true;
    return save;
}

static status open_in_format_three(game *save, sql_access access, const char *last_script,
                                   sql_connection **opened, error *err) {
    const embedded_file scripts[] = {SQLITE_MIGRATIONS[0],
                                     {.name = "002", .text = RENAME},
                                     {.name = "003", .text = last_script},
                                     {0}};
    return sqlite_open_with(save->database, access, scripts, opened, err);
}

static backup_records backups_of(game *save) {
    backup_records backups = {0};
    assert_int_equal(
        sqlite_backups_list(save->database, &backups, &save->space->memory, &(error){0}),
        STATUS_OK);
    return backups;
}

static void a_writer_migrates_once_after_a_backup(void **state) {
    game *save = in_format_one(state);
    const char *before = game_export(save);
    for (int i = 0; i < 2; i++) {
        sql_connection *writer = NULL;
        assert_int_equal(open_in_format_three(save, SQL_WRITE, FILL, &writer, &(error){0}),
                         STATUS_OK);
        sql_close(writer);
    }
    assert_string_equal(sql(save, FACTS), "3 renamed 1");
    assert_string_equal(sql(save, "SELECT group_concat(word) FROM later"), "three");
    backup_records backups = backups_of(save);
    assert_int_equal(backups.count, 1);
    assert_contains(backups.items->name, "-format-1.db");

    assert_contains(game_request(save, "GET", "", NULL).text, "format 3, from a later vesseld");
    assert_int_equal(game_request(save, "POST", "/restore", NULL).head.status, 409);
    assert_int_equal(game_request(save, "POST", "/backups", NULL).head.status, 409);
    assert_int_equal(game_request(save, "GET", "/check", NULL).head.status, 409);
    assert_string_equal(sql(save, FACTS), "3 renamed 1");
    game_delete(save, "%s", "");
    game_send(save, 200, "POST", "/restore", "{}");
    assert_same_text(game_export(save), before);
}

static void a_migration_that_fails_halfway_changes_nothing(void **state) {
    static const char *const scripts[][2] = {{FILL "DROP TABLE absent;", "absent"},
                                             {"DELETE FROM islands;", "break 1 references"}};
    game *save = in_format_one(state);
    const char *before = game_export(save);
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        sql_connection *writer = NULL;
        error err = {0};
        assert_int_equal(open_in_format_three(save, SQL_WRITE, scripts[i][0], &writer, &err),
                         STATUS_STORAGE);
        assert_contains(err.detail, "stays in format 1");
        assert_contains(err.detail, scripts[i][1]);
        assert_string_equal(sql(save, FACTS), "1 first 0");
        assert_same_text(game_export(save), before);
    }
}

static void without_a_backup_there_is_no_migration(void **state) {
    game *save = in_format_one(state);
    sql_connection *writer = NULL;
    workspace_write(workspace_format(save->space, "%s.backups", save->database), "in the way");
    assert_int_not_equal(open_in_format_three(save, SQL_WRITE, FILL, &writer, &(error){0}),
                         STATUS_OK);
    assert_string_equal(sql(save, FACTS), "1 first 0");
}

static void a_reader_sees_the_new_format_and_leaves_the_old(void **state) {
    game *save = in_format_one(state);
    sql_connection *reader = NULL;
    sql_statement *select = NULL;
    bool has_row = false;
    error err = {0};
    assert_int_equal(open_in_format_three(save, SQL_READ, FILL, &reader, &err), STATUS_OK);
    assert_true(reader->is_copy);
    assert_int_equal(sql_prepare(reader, "SELECT name || word FROM vessels, later", &select, &err),
                     STATUS_OK);
    assert_int_equal(sql_step(select, &has_row, &err), STATUS_OK);
    assert_string_equal(sql_column(select, 0).text, "renamedthree");
    sql_close(reader);
    assert_string_equal(sql(save, FACTS), "1 first 0");
    assert_int_equal(backups_of(save).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_writer_migrates_once_after_a_backup),
        game_test(a_migration_that_fails_halfway_changes_nothing),
        game_test(without_a_backup_there_is_no_migration),
        game_test(a_reader_sees_the_new_format_and_leaves_the_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
