/* The tables in PostgreSQL are those of SQLite, and no save's rows are another's. */
#include "tests/support/database.h"
#include "tests/support/json.h"
#include "tests/support/postgres.h"
#include "tests/support/process.h"

#define KERNEL "--kernel", (SOURCE_DIR "/tests/data/spk/types.bsp")

/* Each gives a line for each column: its table, name, type, and whether it may be NULL. Only
 * PostgreSQL has `save_key`, and the `generation` by which a reader knows that its bodies are still
 * good. */
#define FILE_COLUMNS                                                                               \
    "SELECT group_concat(line, char(10)) FROM (SELECT t.name || '.' || c.name || ' ' || c.type "   \
    "|| iif(c.\"notnull\" OR c.pk, '', '?') AS line "                                              \
    "FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY 1)"
#define SERVER_COLUMNS                                                                             \
    "SELECT string_agg(line, chr(10) ORDER BY line COLLATE \"C\") FROM (SELECT table_name || '.' " \
    "|| column_name || ' ' || CASE c.udt_name WHEN 'int8' THEN 'INTEGER' WHEN 'float8' THEN "      \
    "'REAL' WHEN 'text' THEN 'TEXT' ELSE c.udt_name END || CASE c.is_nullable WHEN 'YES' THEN "    \
    "'?' ELSE '' END AS line FROM information_schema.columns c JOIN information_schema.columns v " \
    "USING (table_name, column_name) WHERE c.table_schema = 'vesseld' "                            \
    "AND v.table_schema = 'vesseld_chosen' AND column_name NOT IN ('save_key', 'generation')) "    \
    "lines"

#define TABLES_OF_SAVES                                                                            \
    "FROM information_schema.columns WHERE table_schema = 'vesseld' AND column_name = 'save_key'"

static void both_have_the_same_columns(void **state) {
    const char *url = postgres_borrow_database(*state);
    run_ok(*state, "new", "a", "--data", url);
    run_ok(*state, "new", "./a.db");
    const char *wanted = database_run(*state, "a.db", FILE_COLUMNS);
    assert_contains(wanted, "\nvessels.due REAL?\n");
    assert_same_text(postgres_run(*state, url, SERVER_COLUMNS), wanted);
}

/* Rows are listed by their keys, and so must not depend on the database's locale. */
static void text_in_an_index_sorts_by_bytes(void **state) {
    const char *url = postgres_borrow_database(*state);
    run_ok(*state, "new", "a", "--data", url);
    assert_string_equal(
        postgres_run(
            *state, url,
            "SELECT string_agg(indexrelid::regclass::text, ' ') FROM pg_index JOIN pg_class c "
            "ON c.oid = indrelid WHERE relnamespace = 'vesseld'::regnamespace AND "
            "(SELECT oid FROM pg_collation WHERE collname = 'default') = ANY (indcollation)"),
        "");
}

/* Otherwise, deleting many rows of a vessel takes time by the square of their number. */
static void each_foreign_key_starts_an_index(void **state) {
    const char *url = postgres_borrow_database(*state);
    run_ok(*state, "new", "a", "--data", url);
    assert_string_equal(
        postgres_run(
            *state, url,
            "SELECT string_agg(conname, ' ') FROM pg_constraint WHERE contype = 'f' AND NOT EXISTS "
            "(SELECT FROM pg_index WHERE indrelid = conrelid "
            "AND (indkey::int2[])[0:cardinality(conkey) - 1] @> conkey)"),
        "");
}

/* Gives a line for each table that has rows, with a hash of them. */
static const char *digest(workspace *space, const char *url) {
    const char *query = postgres_run(
        space, url,
        "SELECT string_agg(format('SELECT %1$L || md5(string_agg(t::text, '''' ORDER BY t::text)) "
        "AS line FROM vesseld.%2$I t', table_name || ' ', table_name), ' UNION ALL "
        "') " TABLES_OF_SAVES);
    return postgres_run(
        space, url,
        workspace_format(space, "SELECT string_agg(line, chr(10) ORDER BY line) FROM (%s) lines",
                         query));
}

static void import_with_a_row_in_every_table(workspace *space, const char *url, const char *id) {
    run_ok(space, "import", "./format-1", id, "--data", url, KERNEL);
    database_run(space, database_of(space, url, id),
                 "INSERT INTO outbox (webhook, delivered, attempts) VALUES ('hook', 1, 0);"
                 "INSERT INTO receipts (key, request, settled, status, body, position) "
                 "VALUES ('key', 'request', 1, 200, '{}', 1)");
}

static size_t count_lines(const char *text) {
    size_t count = 1;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

static void a_deleted_save_leaves_no_row_and_touches_no_other(void **state) {
    workspace *space = *state;
    const char *url = postgres_borrow_database(space);
    shell_exits(space, 0, ("cp -r '" SOURCE_DIR "/tests/fixtures/format-1' . && chmod -R u+w ."));
    import_with_a_row_in_every_table(space, url, "kept");
    const char *before = digest(space, url);
    assert_string_equal(workspace_format(space, "%zu", count_lines(before)),
                        postgres_run(space, url, "SELECT count(*) " TABLES_OF_SAVES));
    import_with_a_row_in_every_table(space, url, "gone");
    run_ok(space, "advance", "gone", "--by", "1", "--data", url, KERNEL);
    run_ok(space, "api", "DELETE", "/v1/saves/gone", "--data", url);
    assert_same_text(digest(space, url), before);
    assert_string_equal(
        postgres_run(space, url,
                     "SELECT string_agg(id, ' ') FROM (SELECT id FROM vesseld.saves UNION "
                     "SELECT save FROM vesseld.leases) known"),
        "kept");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(both_have_the_same_columns),
        workspace_test(text_in_an_index_sorts_by_bytes),
        workspace_test(each_foreign_key_starts_an_index),
        workspace_test(a_deleted_save_leaves_no_row_and_touches_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
