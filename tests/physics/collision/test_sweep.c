/* The broad phase against a test of every pair, worked another way. */
#include "physics/collision/neighbours.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { MOST_BOXES = 2000 };

static void find_crossings(double offset, double travel, double width, double *enter,
                           double *leave) {
    if (travel == 0) {
        *leave = fabs(offset) <= width ? *leave : -1;
        return;
    }
    double one = (-width - offset) / travel, other = (width - offset) / travel;
    *enter = fmax(*enter, fmin(one, other));
    *leave = fmin(*leave, fmax(one, other));
}

static bool is_finite(const swept_box *box) {
    return vec3_is_finite(box->centre) && vec3_is_finite(box->half_size) &&
           vec3_is_finite(box->travel);
}

static bool meet(const swept_box *a, const swept_box *b) {
    vec3 offset = vec3_subtract(b->centre, a->centre), travel = vec3_subtract(b->travel, a->travel);
    vec3 width = vec3_add(a->half_size, b->half_size);
    double enter = 0, leave = 1;
    find_crossings(offset.x, travel.x, width.x, &enter, &leave);
    find_crossings(offset.y, travel.y, width.y, &enter, &leave);
    find_crossings(offset.z, travel.z, width.z, &enter, &leave);
    return enter <= leave && a->owner != b->owner && is_finite(a) && is_finite(b);
}

static void check_pairs(const swept_box *boxes, uint32_t count, const box_pairs *pairs) {
    size_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 1; j < count; j++) {
            if (meet(&boxes[i], &boxes[j])) {
                assert_true(seen < pairs->count);
                assert_int_equal(pairs->items[seen].first, i);
                assert_int_equal(pairs->items[seen++].second, j);
            }
        }
    }
    assert_int_equal(pairs->count, seen);
}

/* Returns how many pairs there are. A second sweep must find the same, and in the same memory. */
static size_t check_sweep(const swept_box *boxes, uint32_t count) {
    sweeper *scratch = sweeper_create();
    box_pairs pairs = {0};
    assert_true(sweep_find_pairs(scratch, boxes, count, &pairs));
    const box_pair *first_items = pairs.items;
    assert_true(sweep_find_pairs(scratch, boxes, count, &pairs));
    assert_ptr_equal(pairs.items, first_items);
    check_pairs(boxes, count, &pairs);
    free(pairs.items);
    sweeper_destroy(scratch);
    return pairs.count;
}

static void test_crowds_far_apart_and_fast(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    static swept_box boxes[MOST_BOXES];
    size_t total = 0;
    for (int trial = 0; trial < 40; trial++) {
        swept_box crowds[5];
        int crowd_count = 1 + random_below(&source, 5);
        for (int i = 0; i < crowd_count; i++) {
            crowds[i].centre = random_vec3(&source, pow(10, random_uniform(&source, 0, 13)));
            crowds[i].travel = random_vec3(&source, trial % 3 ? 600 : 0);
        }
        uint32_t count = (uint32_t)random_below(&source, trial % 2 ? 600 : 30);
        for (uint32_t i = 0; i < count; i++) {
            const swept_box *crowd = &crowds[random_below(&source, crowd_count)];
            double size = random_below(&source, 100) ? random_uniform(&source, 0, 1) : 30;
            vec3 stray = random_vec3(&source, random_below(&source, 50) ? 0.5 : 200);
            boxes[i] = (swept_box){vec3_add(crowd->centre, random_vec3(&source, 10)),
                                   {size, size / 2, size},
                                   vec3_add(crowd->travel, stray),
                                   (uint32_t)random_below(&source, trial % 4 == 1 ? 2 : 1000)};
        }
        total += check_sweep(boxes, count);
    }
    assert_true(total > 100);
}

static void test_a_pile_pairs_each_cube_with_those_that_it_just_touches(void **state) {
    (void)state;
    static swept_box boxes[MOST_BOXES];
    for (uint32_t i = 0; i < MOST_BOXES; i++) {
        uint32_t x = i % 10, y = i / 10 % 10, z = i / 100;
        boxes[i] = (swept_box){{1e13 + x, y, z}, {0.5, 0.5, 0.5}, {600, -35, 0.1}, i};
    }
    /* Along a row of n there are 3n - 2 ordered pairs within one place, counting each with itself.
     */
    assert_int_equal(check_sweep(boxes, MOST_BOXES), (28 * 28 * 58 - MOST_BOXES) / 2);
}

static void test_paths_that_cross_at_different_times_do_not_pair(void **state) {
    (void)state;
    swept_box boxes[] = {{{-50, 0, 0}, {1, 1, 1}, {100, 0, 0}, 0},
                         {{0, -90, 0}, {1, 1, 1}, {0, 100, 0}, 1}};
    assert_int_equal(check_sweep(boxes, 2), 0);
    boxes[1].centre.y = -50;
    assert_int_equal(check_sweep(boxes, 2), 1);
}

static void test_boxes_that_are_vast_or_not_finite_spoil_nothing(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    const double oddities[] = {NAN, INFINITY, 1e307, 1e200, 1e30, 1e-310, 0};
    swept_box boxes[200];
    for (int trial = 0; trial < 60; trial++) {
        for (uint32_t i = 0; i < 200; i++) {
            boxes[i] = (swept_box){random_vec3(&source, trial ? 8 : 0), {1, 1, 1}, {0, 0, 0}, i};
            double *numbers[] = {&boxes[i].centre.x, &boxes[i].half_size.y, &boxes[i].travel.z};
            if (random_below(&source, 40) == 0) {
                *numbers[random_below(&source, 3)] = oddities[random_below(&source, 7)];
            }
        }
        check_sweep(boxes, 200);
    }
    sweeper_destroy(NULL);
}

/* They mostly creep within a crowd that flies, so that old pairs serve for several steps. */
static void stir(random_source *source, swept_box *boxes, uint32_t count) {
    vec3 flight = random_vec3(source, 500), gain = random_vec3(source, 50);
    for (swept_box *box = boxes; box < boxes + count; box++) {
        box->centre = vec3_add(vec3_add(box->centre, flight), random_vec3(source, 0.01));
        box->travel = vec3_add(vec3_add(box->travel, gain), random_vec3(source, 0.01));
    }
    swept_box *odd = &boxes[random_below(source, 3)];
    switch (random_below(source, 24)) {
    case 0:
        odd->half_size.y = isnan(odd->half_size.y) ? 0.5 : NAN;
        break;
    case 1:
        odd->half_size.x += 0.3;
        break;
    case 2:
        odd->travel.z += 1;
        break;
    case 3:
        odd->owner = (uint32_t)random_below(source, 2);
        break;
    default:
        break;
    }
}

static void test_pairs_that_are_kept_from_step_to_step_miss_nothing(void **state) {
    (void)state;
    enum { COUNT = 60 };
    random_source source = random_start(__func__);
    neighbours known = {0};
    box_pairs pairs = {0};
    for (int trial = 0; trial < 40; trial++) {
        swept_box boxes[COUNT];
        uint32_t count = COUNT - (uint32_t)random_below(&source, 2);
        vec3 middle = random_vec3(&source, pow(10, random_uniform(&source, 0, 13)));
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = (swept_box){vec3_add(middle, random_vec3(&source, 2)),
                                   {0.5, 0.5, 0.5},
                                   .owner = (uint32_t)random_below(&source, 4)};
        }
        for (int step = 0; step < 50; step++) {
            stir(&source, boxes, count);
            assert_true(neighbours_find_pairs(&known, boxes, count, &pairs));
            check_pairs(boxes, count, &pairs);
        }
    }
    assert_true(pairs.count > 0);
    free(pairs.items);
    neighbours_release(&known);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_crowds_far_apart_and_fast),
        cmocka_unit_test(test_a_pile_pairs_each_cube_with_those_that_it_just_touches),
        cmocka_unit_test(test_paths_that_cross_at_different_times_do_not_pair),
        cmocka_unit_test(test_boxes_that_are_vast_or_not_finite_spoil_nothing),
        cmocka_unit_test(test_pairs_that_are_kept_from_step_to_step_miss_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
