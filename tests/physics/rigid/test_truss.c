/* Edge loads against statics worked on paper, against Newton's and Euler's laws for each part, and
 * against a dense model of the springs. */
#include "physics/rigid/truss.h"
#include "tests/physics/sparse/dense.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { MOST_PARTS = 10648, MOST_EDGES = 3 * MOST_PARTS, FEW = DENSE_MOST_ROWS / BLOCK_SIZE };

static const double ANGULAR_STIFFNESS = 0.5 * 0.5;

typedef struct model {
    uint32_t part_count, edge_count;
    mass_properties masses[MOST_PARTS];
    wrench pushes[MOST_PARTS]; /* About each part's centre. */
    truss_edge edges[MOST_EDGES];
    vec3 spin;
    wrench loads[MOST_EDGES];
    wrench lacking[MOST_PARTS]; /* What its edges must give each part, about its centre. */
} model;

static int make_model(void **state) {
    *state = test_calloc(1, sizeof(model));
    return 0;
}

static int free_model(void **state) {
    test_free(*state);
    return 0;
}

static uint32_t add_part(model *body, double mass, vec3 centre) {
    body->masses[body->part_count] =
        (mass_properties){mass, centre, mat3_diagonal((vec3){mass, mass, mass})};
    return body->part_count++;
}

static void join_at(model *body, uint32_t first, uint32_t second, vec3 anchor) {
    body->edges[body->edge_count++] = (truss_edge){{first, second}, anchor};
}

static void join(model *body, uint32_t first, uint32_t second) {
    join_at(body, first, second,
            vec3_scale(0.5, vec3_add(body->masses[first].center, body->masses[second].center)));
}

static build_result create(const model *body, truss **frame) {
    return truss_create(&(truss_def){body->masses, body->part_count, body->edges, body->edge_count},
                        frame);
}

static void load(truss *frame, const model *body) {
    truss_begin(frame, &(rigid_motion){.rotation = QUAT_IDENTITY, .angular_velocity = body->spin});
    for (size_t i = 0; i < body->part_count; i++) {
        truss_push(frame, i, &body->pushes[i], &body->masses[i].center);
    }
}

/* Solves at every level, each time after another solution, and twice. */
static void solve(model *body) {
    truss *frame = NULL;
    assert_int_equal(create(body, &frame), BUILD_DONE);
    for (simd_level level = SIMD_SCALAR; level <= simd_best_level(); level++) {
        truss_begin(frame,
                    &(rigid_motion){.rotation = QUAT_IDENTITY, .angular_velocity = {1, 2, 3}});
        truss_push(frame, body->part_count - 1, &(wrench){{1, 2, 3}, {4, 5, 6}}, &(vec3){7, 8, 9});
        truss_solve(frame, level);
        load(frame, body);
        for (int round = 0; round < 2; round++) {
            truss_solve(frame, level);
            for (size_t i = 0; i < body->edge_count; i++) {
                wrench got = truss_load(frame, i);
                body->loads[i] = level == SIMD_SCALAR && round == 0 ? got : body->loads[i];
                assert_memory_equal(&got, &body->loads[i], sizeof got);
            }
        }
    }
    truss_destroy(frame);
}

static void assert_wrench_near(wrench got, wrench want, double tolerance) {
    assert_vec3_near(got.force, want.force, tolerance);
    assert_vec3_near(got.torque, want.torque, tolerance);
}

static void add_load(wrench *sum, vec3 about, double sign, wrench load, vec3 at) {
    vec3 torque = vec3_add(load.torque, vec3_cross(vec3_subtract(at, about), load.force));
    *sum = (wrench){vec3_add_scaled(sum->force, sign, load.force),
                    vec3_add_scaled(sum->torque, sign, torque)};
}

static void find_lacking(model *body) {
    mass_properties whole = mass_sum(body->masses, body->part_count);
    wrench total = {0};
    for (size_t i = 0; i < body->part_count; i++) {
        add_load(&total, whole.center, 1, body->pushes[i], body->masses[i].center);
    }
    principal_inertia inertia = inertia_principal(whole.inertia);
    vec3 w = body->spin;
    vec3 alpha =
        inertia_acceleration(&inertia, QUAT_IDENTITY, mat3_apply(whole.inertia, w), total.torque);
    for (size_t i = 0; i < body->part_count; i++) {
        const mass_properties *part = &body->masses[i];
        vec3 arm = vec3_subtract(part->center, whole.center);
        vec3 relative = vec3_add(vec3_cross(alpha, arm), vec3_cross(w, vec3_cross(w, arm)));
        body->lacking[i] =
            (wrench){vec3_scale(part->mass, vec3_add_scaled(relative, 1 / whole.mass, total.force)),
                     vec3_add(mat3_apply(part->inertia, alpha),
                              vec3_cross(w, mat3_apply(part->inertia, w)))};
        add_load(&body->lacking[i], part->center, -1, body->pushes[i], part->center);
    }
}

/* To round-off in the greatest load, with torques counted as forces at `size` [m]. */
static void assert_balanced(model *body, double size) {
    find_lacking(body);
    double greatest = 0;
    for (size_t i = 0; i < body->edge_count; i++) {
        node_pair parts = body->edges[i].parts;
        wrench load = body->loads[i];
        vec3 anchor = body->edges[i].anchor;
        add_load(&body->lacking[parts.first], body->masses[parts.first].center, 1, load, anchor);
        add_load(&body->lacking[parts.second], body->masses[parts.second].center, -1, load, anchor);
        greatest = fmax(greatest, vec3_length(load.force) + vec3_length(load.torque) / size);
    }
    for (size_t i = 0; i < body->part_count; i++) {
        assert_near(vec3_length(body->lacking[i].force), 0, 1e-10 * greatest);
        assert_near(vec3_length(body->lacking[i].torque), 0, 1e-10 * greatest * size);
    }
}

/* One of an edge's six springs: how far each unknown stretches it. */
static void stretch_of(const model *body, const truss_edge *edge, int spring, double *by) {
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const uint32_t parts[] = {edge->parts.first, edge->parts.second};
    for (int end = 0; end < 2; end++) {
        double sign = end == 0 ? -1 : 1, *own = &by[(size_t)BLOCK_SIZE * parts[end]];
        vec3 arm = vec3_subtract(edge->anchor, body->masses[parts[end]].center);
        own[spring] = sign;
        for (int turn = 0; turn < 3 && spring < 3; turn++) {
            own[3 + turn] = sign * vec3_dot(axes[spring], vec3_cross(axes[turn], arm));
        }
    }
}

static double component(wrench load, size_t index) {
    const double all[] = {load.force.x,  load.force.y,  load.force.z,
                          load.torque.x, load.torque.y, load.torque.z};
    return all[index];
}

static void bend_springs(model *body, dense_system *dense) {
    find_lacking(body);
    dense->size = (size_t)BLOCK_SIZE * body->part_count;
    for (size_t i = 0; i < dense->size; i++) {
        dense->at[i][i] = i < BLOCK_SIZE;
        dense->x[i] = -component(body->lacking[i / BLOCK_SIZE], i % BLOCK_SIZE);
    }
    for (size_t edge = 0; edge < body->edge_count; edge++) {
        for (int spring = 0; spring < BLOCK_SIZE; spring++) {
            double by[DENSE_MOST_ROWS] = {0};
            long double stiffness = spring < 3 ? 1 : ANGULAR_STIFFNESS;
            stretch_of(body, &body->edges[edge], spring, by);
            for (size_t i = 0; i < dense->size; i++) {
                for (size_t j = 0; j < dense->size && by[i] != 0; j++) {
                    dense->at[i][j] += stiffness * by[i] * by[j];
                }
            }
        }
    }
    dense_solve(dense);
}

static void assert_loads_are_those_of_springs(model *body, double tolerance) {
    dense_system *dense = test_calloc(1, sizeof *dense);
    bend_springs(body, dense);
    for (size_t edge = 0; edge < body->edge_count; edge++) {
        for (int spring = 0; spring < BLOCK_SIZE; spring++) {
            double by[DENSE_MOST_ROWS] = {0};
            stretch_of(body, &body->edges[edge], spring, by);
            long double stretch = 0;
            for (size_t i = 0; i < dense->size; i++) {
                stretch += by[i] * dense->x[i];
            }
            assert_near(component(body->loads[edge], (size_t)spring),
                        -(double)stretch * (spring < 3 ? 1 : ANGULAR_STIFFNESS), tolerance);
        }
    }
    test_free(dense);
}

static void test_one_part_needs_no_edge(void **state) {
    add_part(*state, 1, (vec3){1, 2, 3});
    solve(*state);
}

static void test_a_stack_under_thrust_carries_what_is_above(void **state) {
    model *body = *state;
    add_part(body, 10, (vec3){0, 0, 0});
    join(body, 0, add_part(body, 116, (vec3){0, 0, 1}));
    join(body, add_part(body, 2, (vec3){0, 0, 2}), 1);
    body->pushes[0].force.z = 256;
    solve(body);
    assert_wrench_near(body->loads[0], (wrench){.force = {0, 0, 236}}, 0);
    assert_wrench_near(body->loads[1], (wrench){.force = {0, 0, -4}}, 0);
}

static void test_a_beam_bends_most_in_the_middle(void **state) {
    model *body = *state;
    add_part(body, 1, (vec3){0, 0, 0});
    for (uint32_t i = 1; i < 5; i++) {
        join(body, i - 1, add_part(body, 1, (vec3){0, 0, i}));
    }
    body->pushes[2].force.x = -20;
    body->pushes[0].force.x = body->pushes[4].force.x = 10;
    solve(body);
    assert_wrench_near(body->loads[3], (wrench){{-10, 0, 0}, {0, -5, 0}}, 0);
    assert_wrench_near(body->loads[2], (wrench){{-10, 0, 0}, {0, -15, 0}}, 0);
    assert_wrench_near(body->loads[1], (wrench){{10, 0, 0}, {0, -15, 0}}, 0);
}

static void test_a_spinning_dumbbell_is_in_tension(void **state) {
    model *body = *state;
    add_part(body, 4, (vec3){0, 0, -2});
    join(body, 0, add_part(body, 4, (vec3){0, 0, 2}));
    body->spin.x = 3;
    solve(body);
    assert_wrench_near(body->loads[0], (wrench){.force = {0, 0, -4 * 9 * 2}}, 0);
}

/* Two springs in a row are half as stiff as the one beside them. */
static void test_coincident_paths_share_by_their_stiffness(void **state) {
    model *body = *state;
    const vec3 point = {1e9, -1e9, 1e9};
    for (uint32_t i = 0; i < 3; i++) {
        join_at(body, add_part(body, 1, point), (i + 1) % 3, point);
    }
    body->pushes[0] = (wrench){{3, 0, 0}, {0, 6, 0}};
    body->pushes[1] = (wrench){{-3, 0, 0}, {0, -6, 0}};
    solve(body);
    assert_wrench_near(body->loads[0], (wrench){{2, 0, 0}, {0, 4, 0}}, 1e-14);
    assert_wrench_near(body->loads[1], (wrench){{-1, 0, 0}, {0, -2, 0}}, 1e-14);
    assert_wrench_near(body->loads[2], (wrench){{-1, 0, 0}, {0, -2, 0}}, 1e-14);
}

/* Of a ring of n parts, each is held in by two tensions T: 2 T sin(π/n) = m ω² r. */
static void test_a_spinning_hoop_has_one_tension(void **state) {
    model *body = *state;
    const uint32_t count = 1000;
    for (uint32_t i = 0; i < count; i++) {
        add_part(body, 2, (vec3){100 * cos(TAU * i / count), 100 * sin(TAU * i / count), 0});
    }
    for (uint32_t i = 0; i < count; i++) {
        join(body, i, (i + 1) % count);
    }
    body->spin.z = 3;
    solve(body);
    double tension = 2 * 9 * 100 / (2 * sin(PI / count));
    for (size_t i = 0; i < count; i++) {
        assert_near(vec3_length(body->loads[i].force), tension, 1e-11 * tension);
        assert_near(vec3_length(body->loads[i].torque), 0, 1e-11 * tension * 100);
    }
}

/* Each part hangs from one of the `reach` before it, and each strut spans no more. Places lie
 * within sizes [m] whose logarithms are spread evenly from `least` to `most`. */
static void draw(random_source *source, model *body, int parts, int struts, int reach, double least,
                 double most) {
    const mass_properties box = {12, {0, 0, 0}, mat3_diagonal((vec3){13, 10, 5})};
    body->part_count = body->edge_count = 0;
    for (int i = 0; i < parts + struts; i++) {
        double size = exp(random_uniform(source, log(least), log(most)));
        int part = i < parts ? i : 1 + random_below(source, parts - 1);
        if (i < parts) {
            mass_properties own = mass_scaled_to(&box, random_uniform(source, 1, 10));
            vec3 place = random_vec3(source, size);
            body->masses[body->part_count++] = mass_placed(&own, place, random_rotation(source));
            body->pushes[i].force = random_vec3(source, 10);
            body->pushes[i].torque = random_vec3(source, 10);
        }
        if (part > 0) {
            int ends[] = {part, part - 1 - random_below(source, part < reach ? part : reach)};
            int first = random_below(source, 2);
            join_at(body, (uint32_t)ends[first], (uint32_t)ends[1 - first],
                    random_vec3(source, size));
        }
    }
    body->spin = random_vec3(source, 1 / sqrt(fmax(1, most)));
}

static void test_random_frames_agree_with_dense_springs(void **state) {
    random_source source = random_start(__func__);
    for (int i = 0; i < 60; i++) {
        int parts = 2 + random_below(&source, FEW - 1);
        draw(&source, *state, parts, i % 3 == 0 ? i : i % 5, 1 + i % 7, 3, 3);
        solve(*state);
        assert_loads_are_those_of_springs(*state, 1e-8); /* Of loads up to 1e3. */
    }
}

static void test_every_part_is_in_balance_at_any_size(void **state) {
    random_source source = random_start(__func__);
    const double sizes[][2] = {{1e-6, 1e-6}, {1e3, 1e3}, {1e5, 1e5}, {1e9, 1e9}, {1e-6, 1e9}};
    for (int i = 0; i < 100; i++) {
        const double *size = sizes[i % 5];
        draw(&source, *state, 200, 1 + i, 5, size[0], size[1]);
        solve(*state);
        assert_balanced(*state, fmax(1, size[1]));
    }
}

static void test_a_station_is_in_balance(void **state) {
    random_source source = random_start(__func__);
    draw(&source, *state, 10000, 500, 10, 50, 50);
    solve(*state);
    assert_balanced(*state, 50);
}

/* Far from the ends, a bending moment M is shared by two rails, d apart, that curve alike: each
 * takes a torque ℓ² κ and a force κ d / 2, so M = κ (2 ℓ² + d² / 2). */
static void check_ladder(model *body, uint32_t rungs, double width, double tolerance) {
    body->part_count = body->edge_count = 0;
    for (uint32_t i = 0; i < 2 * rungs; i += 2) {
        add_part(body, 1, (vec3){0, 0, i * width});
        join(body, i, add_part(body, 1, (vec3){width, 0, i * width}));
        body->pushes[i] = body->pushes[i + 1] = (wrench){0};
        if (i > 0) {
            join(body, i - 2, i);
            join(body, i - 1, i + 1);
        }
    }
    body->pushes[0].torque.y = 1;
    body->pushes[2 * rungs - 1].torque.y = -1;
    solve(body);
    double force = width / 2 / (2 * ANGULAR_STIFFNESS + width * width / 2);
    const wrench *middle = &body->loads[3 * (rungs / 2) + 1];
    assert_vec3_near(middle[0].force, (vec3){0, 0, 0}, tolerance * force);
    assert_vec3_near(middle[1].force, (vec3){0, 0, force}, tolerance * force);
    assert_vec3_near(middle[2].force, (vec3){0, 0, -force}, tolerance * force);
}

static void test_a_ladder_bends_as_a_beam(void **state) {
    check_ladder(*state, 100, 1, 1e-9);
    check_ladder(*state, 5000, 1, 1e-5); /* Its condition number nears 1e16. */
}

/* Two parts, bolted at both ends of a line: the bolts take a twist about that line as torques, and
 * one across it as a couple. */
static void test_two_bolts_share_alike_however_far_apart(void **state) {
    model *body = *state;
    random_source source = random_start(__func__);
    for (int power = 3; power <= 9; power++) {
        double half = pow(10, power);
        quat turn = random_rotation(&source);
        vec3 along = quat_rotate(turn, (vec3){1, 0, 0}),
             across = quat_rotate(turn, (vec3){0, 1, 0});
        body->part_count = body->edge_count = 0;
        add_part(body, 1, (vec3){0, 0, 0});
        join_at(body, 0, add_part(body, 1, (vec3){0, 0, 0}), vec3_scale(half, along));
        join_at(body, 0, 1, vec3_scale(-half, along));
        body->pushes[0].torque = vec3_scale(2 * half, vec3_add(along, across));
        body->pushes[1].torque = vec3_scale(-1, body->pushes[0].torque);
        solve(body);
        for (int i = 0; i < 2; i++) { /* The bolts' own bending takes 2.5e-7 of it, at most. */
            assert_vec3_near(body->loads[i].force, vec3_scale(2 * i - 1, vec3_cross(along, across)),
                             1e-4);
            assert_vec3_near(body->loads[i].torque, vec3_scale(half, along), 1e-4 * half);
        }
    }
}

static void test_a_solid_lattice_is_refused(void **state) {
    model *body = *state;
    const uint32_t side = 22;
    for (uint32_t i = 0; i < side * side * side; i++) {
        add_part(body, 1, (vec3){0, 0, i});
        for (uint32_t stride = 1; stride <= side * side; stride *= side) {
            if (i / stride % side > 0) {
                join(body, i - stride, i);
            }
        }
    }
    truss *frame = NULL;
    assert_int_equal(create(body, &frame), BUILD_TOO_DENSE);
    assert_null(frame);
    truss_destroy(frame);
}

#define model_test(test) cmocka_unit_test_setup_teardown(test, make_model, free_model)

/* Thrust T along a stack's own z gives the upper of two equal parts T / 2, however it is turned. */
static void test_loads_are_in_the_bodys_own_axes(void **state) {
    (void)state;
    const mat3 inertia = mat3_diagonal((vec3){1, 1, 1});
    const mass_properties masses[] = {{.mass = 5, .inertia = inertia},
                                      {.mass = 5, .center = {0, 0, 2}, .inertia = inertia}};
    const truss_edge edge = {{0, 1}, {0, 0, 1}};
    truss *frame = NULL;
    assert_int_equal(truss_create(&(truss_def){masses, 2, &edge, 1}, &frame), BUILD_DONE);
    /* This turn takes z to x, and x to y. The spin pulls the part in with m ω² r = 45 N. */
    truss_begin(frame,
                &(rigid_motion){.rotation = {0.5, 0.5, 0.5, 0.5}, .angular_velocity = {0, 3, 0}});
    truss_push(frame, 0, &(wrench){.force = {1000, 0, 0}}, &masses[0].center);
    truss_solve(frame, simd_best_level());
    assert_wrench_near(truss_load(frame, 0), (wrench){.force = {0, 0, 500 - 45}}, 1e-12);
    truss_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(test_one_part_needs_no_edge),
        model_test(test_a_stack_under_thrust_carries_what_is_above),
        model_test(test_a_beam_bends_most_in_the_middle),
        model_test(test_a_spinning_dumbbell_is_in_tension),
        model_test(test_coincident_paths_share_by_their_stiffness),
        model_test(test_a_spinning_hoop_has_one_tension),
        model_test(test_random_frames_agree_with_dense_springs),
        model_test(test_every_part_is_in_balance_at_any_size),
        model_test(test_a_station_is_in_balance),
        model_test(test_a_ladder_bends_as_a_beam),
        model_test(test_two_bolts_share_alike_however_far_apart),
        model_test(test_a_solid_lattice_is_refused),
        cmocka_unit_test(test_loads_are_in_the_bodys_own_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
