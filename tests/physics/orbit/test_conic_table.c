/* A table of conics, against single calls, which test_conic.c holds to its references. */
#include "physics/orbit/conic_table.h"
#include "tests/physics/orbit/samples.h"
#include "tests/support/check.h"

enum { COUNT = 1003, MOST_BLOCKS = COUNT / ROWS_A_BLOCK + 2 };

typedef struct crowd {
    conic orbits[COUNT];
    conic_entry entries[COUNT];
    conic_table table;
} crowd;

static void put_sample(crowd *all, size_t index, random_source *random) {
    all->orbits[index] = sample_conic(random, index % 50 ? KERBIN_GM : 0,
                                      sample_decades(random, 5, 9), random_uniform(random, 1, 1e6));
    assert_true(conic_table_put(&all->table, &all->entries[index], &all->orbits[index]));
}

static void check_rows(const crowd *all, simd_level level, shelf_kind shelf, size_t first,
                       size_t count, double time) {
    state_block states[MOST_BLOCKS] = {0};
    conic_table_states(level, &all->table, shelf, first, count, time, states);
    for (size_t i = 0; i < count; i++) {
        const conic_entry *entry = all->table.shelves[shelf].entries.items[first + i];
        assert_true(entry->listed && entry->shelf == shelf && entry->row == first + i);
        state_vector want = conic_state_at(&all->orbits[entry - all->entries], time);
        state_vector got = state_in_blocks(states, i);
        assert_memory_equal(&got, &want, sizeof got);
    }
    size_t beyond = blocks_for_rows(count) * ROWS_A_BLOCK;
    assert_true(vec3_is_zero(state_in_blocks(states, beyond).position));
}

static void check_table(const crowd *all, double time) {
    size_t listed = 0;
    for (size_t i = 0; i < COUNT; i++) {
        listed += all->entries[i].listed;
    }
    assert_int_equal(conic_table_count(&all->table), listed);
    for (simd_level level = SIMD_SCALAR; level <= simd_best_level(); level++) {
        for (shelf_kind shelf = 0; shelf < SHELF_COUNT; shelf++) {
            size_t rows = all->table.shelves[shelf].entries.count;
            size_t middle = rows / 2 / ROWS_A_BLOCK * ROWS_A_BLOCK;
            check_rows(all, level, shelf, 0, rows, time);
            check_rows(all, level, shelf, middle, (rows - middle) / 2, time);
        }
    }
}

static void gives_the_bits_of_single_calls_at_every_level(void **state) {
    (void)state;
    static crowd all;
    random_source random = random_start(__func__);
    check_table(&all, 0);
    for (size_t i = 0; i < COUNT; i++) {
        put_sample(&all, i, &random);
    }
    for (shelf_kind shelf = 0; shelf < SHELF_COUNT; shelf++) {
        assert_true(all.table.shelves[shelf].entries.count > 100);
    }
    for (int decade = 0; decade <= 13; decade++) {
        check_table(&all, pow(-10, decade));
    }
    conic_table_release(&all.table);
}

static void entries_follow_their_conics_as_others_come_and_go(void **state) {
    (void)state;
    static crowd all;
    random_source random = random_start(__func__);
    for (int round = 0; round < 12; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            double choice = random_uniform(&random, 0, 3);
            if (choice < 1) {
                put_sample(&all, i, &random);
            } else if (choice < 2 || round % 4 == 3) {
                conic_table_remove(&all.table, &all.entries[i]);
                assert_false(all.entries[i].listed);
            }
        }
        check_table(&all, -50);
    }
    for (size_t i = 0; i < COUNT; i++) {
        conic_table_remove(&all.table, &all.entries[i]);
    }
    assert_int_equal(conic_table_count(&all.table), 0);
    conic_table_release(&all.table);
}

static void at_the_epoch_it_gives_the_start_to_round_off(void **state) {
    (void)state;
    state_vector start = {{7e5, 1e4, -3e4}, {100, 2300, -7}};
    conic orbit = conic_from_state(KERBIN_GM, start, 12.5);
    conic_table table = {0};
    conic_entry entry = {0};
    state_block states;
    assert_true(conic_table_put(&table, &entry, &orbit));
    conic_table_states(simd_best_level(), &table, SHELF_ELLIPSES, 0, 1, 12.5, &states);
    assert_vec3_near(state_in_blocks(&states, 0).position, start.position, 1e-8);
    assert_vec3_near(state_in_blocks(&states, 0).velocity, start.velocity, 1e-11);
    conic_table_release(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_bits_of_single_calls_at_every_level),
        cmocka_unit_test(entries_follow_their_conics_as_others_come_and_go),
        cmocka_unit_test(at_the_epoch_it_gives_the_start_to_round_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
