#include <stdio.h>
#include <stdlib.h>

#include "schema/base/text.h"
#include "service/world/plan_store.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { COMMANDS = 600, TIMES = 20 };

/* By the order in which commands were posted: the time of each, or -1 once it has left. */
typedef int timetable[COMMANDS];

static void check_order(command_list plan, const timetable times, int posted) {
    size_t next = 0;
    for (int time = 0; time < TIMES; time++) {
        for (int i = 0; i < posted; i++) {
            if (times[i] == time) {
                assert_true(next < plan.count);
                assert_int_equal(strtol(plan.items[next++].id, NULL, 10), i);
            }
        }
    }
    assert_int_equal(plan.count, next);
    assert_true((plan.items == NULL) == (next == 0));
}

static void a_plan_stays_in_order_of_time_and_then_of_posting(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    plan_store held = {0};
    command_list plan = {0};
    timetable times;
    for (int i = 0; i < COMMANDS; i++) {
        char id[ID_SIZE]; /* Written over each time, so the store must have its own copy. */
        snprintf(id, sizeof id, "%d", i);
        times[i] = random_below(&source, TIMES);
        command_record command = {.id = id, .at.seconds = times[i]};
        assert_int_equal(plan_store_insert(&held, &plan, command, &(error){0}), STATUS_OK);
        /* It grows for the first half, and then tends to shrink. */
        for (int n = random_below(&source, i < COMMANDS / 2 ? 2 : 5); n > 0 && plan.count; n--) {
            size_t index = (size_t)random_below(&source, (int)plan.count);
            times[strtol(plan.items[index].id, NULL, 10)] = -1;
            plan_store_remove(&held, &plan, index);
        }
        check_order(plan, times, i + 1);
    }
    arena_release(&held.memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_stays_in_order_of_time_and_then_of_posting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
