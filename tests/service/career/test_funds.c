/* Funds, and the ledger that adds up to them. */
#include "service/career/funds.h"
#include "service/host/access.h"
#include "tests/service/career/careers.h"

#define PRICED                                                                                     \
    "{'parts': [{'id': 'a', 'cost': 300.1, " CUBE "}, {'id': 'b', 'ref': 'bolt', 'position': "     \
    "[0, 0, 1]}], 'edges': [{'parent': 'a', 'child': 'b'}]}"

static json_t *ledger_column(game *save, const char *key) {
    return tree_column(save->space, game_list(save, "/career/ledger?limit=2"), key);
}

static void test_a_save_without_funds_pays_nothing(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", "{'cost': 5000, 'parts': [{" CUBE "}]}", IN_THE_VOID);
    game_advance(save, 10 * DAY);
    assert_json(game_get(save, "/career"), "", "{'funds': null, 'reputation': 0, 'science': 0}");
    assert_json(ledger_column(save, "seq"), "", "[]");
    assert_json(workspace_parse(save->space, game_export(save)), "",
                "{'career': null, 'ledger': null, 'contracts': null, 'crew': null}");
    game_refuses(save, 422, "/funds", "PATCH", "/career", "{'upkeep': 5}");
}

static void test_entries_add_up_exactly(void **state) {
    game *save = game_new(state, VOID);
    create(save, "/career/ledger", "{'amount': 0.1}");
    assert_json(create(save, "/career/ledger", "{'amount': 0.2, 'memo': 'tip', 'type': 'reward'}"),
                "", "{'seq': 2, 'type': 'manual', 'balance': 0.3, 'memo': 'tip'}");
    patch(save, "/career", "{'funds': 1000.004, 'science': 12.5}");
    create(save, "/career/ledger", "{'amount': -999.99}");
    assert_json(ledger_column(save, "amount"), "", "[0.1, 0.2, 999.7, -999.99]");
    assert_json(game_get(save, "/career"), "", "{'funds': 0.01, 'science': 12.5}");
    game_refuses(save, 409, "/amount", "POST", "/career/ledger", "{'amount': -0.02}");
    game_refuses(save, 422, "/amount", "POST", "/career/ledger", "{'amount': 0.001}");
    game_refuses(save, 422, "/amount", "POST", "/career/ledger", "{'amount': 1e13}");
    game_refuses(save, 422, "/funds", "PATCH", "/career", "{'funds': null}");
    assert_round_trip(save);
}

static void test_a_launch_is_paid_for_or_refused_whole(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 1000}");
    game_send(save, 201, "PUT", "/parts/bolt", "{'cost': 100.2, " CUBE "}");
    assert_json(game_send(save, 201, "PUT", "/designs/d", PRICED), "computed/cost", "400.3");
    game_launch(save, "v", "'d'", IN_THE_VOID);
    assert_json(game_list(save, "/career/ledger"), "1",
                "{'type': 'launch', 'vessel': 'v', 'amount': -400.3, 'balance': 599.7}");
    const char *one = "{'design': 'd', " IN_THE_VOID "}";
    assert_contains(game_refuses(save, 409, "/1", "POST", "/vessels", "[%s, %s]", one, one),
                    "costs 400.30, and the funds are 199.40");
    game_launch(save, "w", "{'cost': 599.7, 'parts': [{'cost': 1, " CUBE "}]}", IN_THE_VOID);
    assert_json(events_of(save, "funds_empty"), "", "[{'time': 0, 'amount': 0}]");
    game_launch(save, "free", PROBE, IN_THE_VOID);
}

static void test_days_are_one_entry_until_another_follows(void **state) {
    game *save = game_new(state, VOID);
    game_advance(save, 0.5 * DAY);
    patch(save, "/career", "{'funds': 100, 'income': 10.5, 'upkeep': 4}");
    game_advance(save, DAY - 1);
    assert_json(game_get(save, "/career"), "funds", "100");
    game_advance(save, DAY);
    assert_json(game_get(save, "/career"), "funds", "106.5");
    game_advance(save, 10.5 * DAY);
    assert_round_trip(save);
    patch(save, "/career", "{'income': 0, 'day': '1kd'}");
    game_advance(save, 11.5 * DAY);
    assert_json(
        game_list(save, "/career/ledger?limit=1"), "",
        "[{'amount': 100}, {'type': 'daily', 'days': 10, 'first_day': 86400, 'time': 864000,"
        "'amount': 65}, {'seq': 3, 'days': 4, 'amount': -16, 'balance': 149}]");
}

static status check_past_funds(world *live, void *memory, error *err) {
    static const double days[] = {0, 0.9, 1, 3.5, 9.99, 10, 12, 14};
    static const double balances[] = {100, 100, 107, 121, 163, 171, 185, 199};
    double funds = 0;
    for (size_t i = 0; i < COUNT_OF(days); i++) {
        TRY(funds_at(live, days[i] * DAY, &funds, memory, err));
        assert_near(funds, balances[i], 0);
    }
    TRY(funds_at(live, -1, &funds, memory, err));
    assert_true(isnan(funds));
    return STATUS_OK;
}

static void test_a_past_balance_is_exact_within_a_daily_entry(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 100, 'income': 7}");
    game_advance(save, 10 * DAY);
    create(save, "/career/ledger", "{'amount': 1}");
    game_advance(save, 14 * DAY);
    assert_int_equal(
        host_read(save->saves, GAME_ID, check_past_funds, &save->space->memory, &(error){0}),
        STATUS_OK);
}

/* 1e13 s hold 115,740,740 whole days, and 1000 lasts until the 334th at 3 a day. */
static void test_the_longest_advance_takes_two_entries(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 1000, 'upkeep': 3}");
    game_advance(save, 1e13);
    assert_json(events_of(save, "funds_empty"), "", "[{'time': 28857600, 'amount': -2}]");
    assert_json(ledger_column(save, "balance"), "", "[1000, -2, -347221220]");
}

static void test_funds_stop_at_their_limit(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': -1e13, 'income': 1e13, 'day': 1}");
    game_advance(save, 1e13);
    patch(save, "/career", "{'income': 0}");
    assert_json(ledger_column(save, "amount"), "", "[-1e13, 2e13]");
    assert_round_trip(save);
}

static void test_funds_edited_by_hand_get_an_entry(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 50}");
    json_t *archive = workspace_parse(save->space, game_export(save));
    tree_set(save->space, archive, "career/funds", "80");
    game_import(save, tree_text(save->space, archive));
    assert_json(ledger_column(save, "amount"), "", "[50, 30]");
    tree_set(save->space, archive, "career/booked", "5");
    game_refuses(save, 422, "/booked", "POST", "/import?replace", "%s",
                 tree_text(save->space, archive));
}

static void test_an_import_keeps_the_log_and_the_ledger_in_order(void **state) {
    static const struct {
        const char *list, *fields;
    } LISTS[] = {{"events", "'type': 'staged', 'message': 'm'"}, {"ledger", "'amount': 1"}};
    static const double WRONG_TIMES[] = {4, 10};
    game *save = game_new(state, VOID);
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        for (size_t k = 0; k < COUNT_OF(WRONG_TIMES); k++) {
            game_refuses(save, 422, "/time", "POST", "/import?replace",
                         "{'save': {'time': 9}, '%s': [{'time': 5, %s}, {'time': %g, %s}]}",
                         LISTS[i].list, LISTS[i].fields, WRONG_TIMES[k], LISTS[i].fields);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(test_a_save_without_funds_pays_nothing),
        game_test(test_entries_add_up_exactly),
        game_test(test_a_launch_is_paid_for_or_refused_whole),
        game_test(test_days_are_one_entry_until_another_follows),
        game_test(test_a_past_balance_is_exact_within_a_daily_entry),
        game_test(test_the_longest_advance_takes_two_entries),
        game_test(test_funds_stop_at_their_limit),
        game_test(test_funds_edited_by_hand_get_an_entry),
        game_test(test_an_import_keeps_the_log_and_the_ledger_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
