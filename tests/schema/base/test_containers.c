/* The name map, against a plain array; and the arena and buffer as they grow. */
#include <stdio.h>

#include "schema/base/arena.h"
#include "schema/base/buffer.h"
#include "schema/base/name_map.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { NAMES = 200, STEPS = 5000 };

static void name_map_agrees_with_an_array(void **state) {
    (void)state;
    char names[NAMES][16];
    void *model[NAMES] = {0};
    name_map map = {0};
    error err;
    random_source source = random_start(__func__);
    for (int i = 0; i < NAMES; i++) {
        snprintf(names[i], sizeof names[i], "v%d", i);
    }
    for (int step = 0; step < STEPS; step++) {
        int chosen = random_below(&source, NAMES);
        model[chosen] = random_below(&source, 2) ? names[step % NAMES] : NULL;
        if (model[chosen]) {
            assert_int_equal(name_map_put(&map, names[chosen], model[chosen], &err), STATUS_OK);
        } else {
            name_map_remove(&map, names[chosen]);
        }
        size_t count = 0;
        for (int i = 0; i < NAMES; i++) {
            assert_ptr_equal(name_map_get(&map, names[i]), model[i]);
            count += model[i] != NULL;
        }
        assert_int_equal(map.count, count);
    }
    name_map_release(&map);
}

static void a_list_keeps_its_items_as_it_grows(void **state) {
    (void)state;
    arena memory = {0};
    LIST_OF(const char *) list = {0};
    error err;
    for (int i = 0; i < STEPS; i++) {
        assert_int_equal(ARENA_GROW(&memory, list, &err), STATUS_OK);
        list.items[list.count++] = arena_format(&memory, "%d", i);
    }
    for (int i = 0; i < STEPS; i++) {
        assert_string_equal(list.items[i], arena_format(&memory, "%d", i));
    }
    assert_null(arena_allocate(&memory, SIZE_MAX / 2, 4));
    arena_release(&memory);
}

static void a_buffer_remembers_a_refused_append(void **state) {
    (void)state;
    buffer text = {0};
    error err;
    buffer_append_format(&text, "%1000s", "end");
    volatile size_t too_many = BUFFER_MOST_BYTES; /* Or the compiler warns of the copy. */
    buffer_append(&text, "", too_many);
    buffer_append_text(&text, "more");
    assert_int_not_equal(buffer_check(&text, &err), STATUS_OK);
    assert_string_equal(text.bytes + 997, "end");
    buffer_release(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(name_map_agrees_with_an_array),
        cmocka_unit_test(a_list_keeps_its_items_as_it_grows),
        cmocka_unit_test(a_buffer_remembers_a_refused_append),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
