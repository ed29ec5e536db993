/* The subcommands `eclipses` and `approaches`. */
#include "tests/tools/saves.h"

#define WREN "11111111111111111111111111111111"

/* At 100 km over Kerbin the period is 1958.1 s, and asin(6/7) / π of it is dark. */
static void eclipses_come_as_a_table_or_json(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    const char *shown = run_ok(space, "eclipses", "a", "tug").output;
    assert_contains(shown, "DURATION     BODY    STAR\n");
    assert_contains(shown, "10m 41.9");
    json_t *found = run_ok(space, "eclipses", "a", "tug", "--to", "now+2h", "--json").json;
    assert_int_equal(count_at(found, "items"), 4);
    assert_string_equal(run_ok(space, "eclipses", "a", "tug", "--to", "1m").output,
                        "no eclipses\n");
    assert_contains(run_ok(space, "eclipses", KSP_SAVE, WREN).output, "Kerbin  Sun\n");
    assert_contains(
        run_exits(space, 1, "eclipses", "a", "tug", "--from", "2h", "--to", "1h").errors,
        "--to: is before");
    assert_contains(run_exits(space, 2, "eclipses", "a", "../b").errors, "is not a vessel's id");
}

/* Circles of 700 and 900 km, at 2246.1 and 1980.9 m/s, line up every 6234.7 s. */
static void approaches_come_as_a_table_or_json(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "launch", "a", EXAMPLE("tug.json"), "--orbit", "Kerbin:300km", "--id", "high");
    const char *shown = run_ok(space, "approaches", "a", "tug", "high", "--to", "2h").output;
    assert_contains(shown, "1h 43m 54.");
    assert_contains(shown, "200.0 km  265.2 m/s\n");
    json_t *found = run_ok(space, "approaches", "a", "tug", "high", "--to", "1d", "--json").json;
    assert_int_equal(count_at(found, "items"), 13);
    assert_string_equal(run_ok(space, "approaches", "a", "tug", "kerbin").output,
                        "no approaches\n");
    assert_contains(run_ok(space, "approaches", KSP_SAVE, WREN, "Mun", "--to", "now+1h").output,
                    "11.30 Mm");
    assert_contains(run_exits(space, 1, "approaches", "a", "tug", "A&b c").errors, "\"A&b c\"");
    run_exits(space, 2, "approaches", "a", "tug");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(eclipses_come_as_a_table_or_json),
        workspace_test(approaches_come_as_a_table_or_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
