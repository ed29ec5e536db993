/* 256 rockets, 50 m apart in empty space, each spinning slowly under 2 g of thrust from its bottom
 * cube. Heavy and light cubes take turns. */
#include "tools/bench/measure.h"
#include "tools/bench/rigid/contest.h"
#include "tools/bench/scenes.h"

enum { SIDE = 16, STACK_CUBES = 16, FEWEST_CUBES = 4, MOST_CUBES = 28, STEPS = 500 };

static const double SPACING = 50, HEAVY = 1000, LIGHT = 100, ACCELERATION = 2 * STANDARD_GRAVITY;
static const vec3 SPIN = {0.02, 0.01, 0.1}, UP = {0, 0, 1};

static void add_rocket(layout *plan, uint32_t index) {
    layout_add_craft(
        plan, (craft){.place = {grid_place(index, SIDE, SPACING), QUAT_IDENTITY}, .spin = SPIN});
}

static void lay_out_stacks(layout *plan) {
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        add_rocket(plan, i);
        layout_add_stack(plan, STACK_CUBES, HEAVY, LIGHT);
        layout_propel(plan, 0, vec3_scale(ACCELERATION, UP));
    }
}

static void lay_out_rigid_stacks(layout *plan) {
    lay_out_stacks(plan);
    for (size_t i = 0; i < plan->boxes.count; i++) {
        plan->boxes.items[i].island = 0;
    }
}

/* Only the first cube lies in the lowest layer. */
static bool has_room(const box *cubes, uint32_t count, vec3 centre) {
    for (uint32_t i = 0; i < count; i++) {
        if (vec3_distance(cubes[i].centre, centre) < CUBE_PITCH / 2) {
            return false;
        }
    }
    return centre.z > CUBE_PITCH / 2;
}

/* Each cube goes on a free face of any before it. */
static void add_tree(layout *plan, uint64_t *seed) {
    const vec3 faces[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    uint32_t wanted = FEWEST_CUBES + measure_below(seed, MOST_CUBES - FEWEST_CUBES + 1);
    box cubes[MOST_CUBES] = {{.size = {1, 1, 1}, .mass = HEAVY}};
    layout_add_box(plan, cubes[0]);
    for (uint32_t count = 1; count < wanted;) {
        uint32_t parent = measure_below(seed, count);
        vec3 face = faces[measure_below(seed, sizeof faces / sizeof *faces)];
        vec3 centre = vec3_add_scaled(cubes[parent].centre, CUBE_PITCH, face);
        if (has_room(cubes, count, centre)) {
            double mass = cubes[parent].mass == HEAVY ? LIGHT : HEAVY;
            cubes[count] = (box){centre, {1, 1, 1}, mass, count};
            layout_add_box(plan, cubes[count]);
            layout_weld(plan, parent, count++);
        }
    }
}

/* The thrust is aimed through the centre of mass and the craft stood along it, so that these fly
 * side by side as the stacks do. */
static void lay_out_trees(layout *plan) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        add_rocket(plan, i);
        add_tree(plan, &seed);
        if (!plan->failed) {
            craft *rocket = &plan->crafts.items[i];
            vec3 axis = vec3_unit(craft_centre(plan, rocket));
            rocket->place.rotation = quat_between(axis, UP);
            layout_propel(plan, 0, vec3_scale(ACCELERATION, axis));
        }
    }
}

bool scene_fleet(report *out) {
    static const contest RULES = {
        .lay_out = lay_out_stacks,
        .steps = STEPS,
        .served = true,
        .checks = {{&GAUGE_JOINT_ERROR, "under 0.01"}},
        .rivals = {{"ode", &ENGINE_ODE_QUICK, "10"}, {"bullet", &ENGINE_BULLET, NULL}},
        .scalar_target = "2.5",
        .threads_target = "1.6"};
    return contest_run(out, &RULES);
}

/* To the peers this is the same scene as the last, so one of them is enough. */
bool scene_fleet_rigid(report *out) {
    static const contest RULES = {.lay_out = lay_out_rigid_stacks,
                                  .steps = STEPS,
                                  .served = true,
                                  .checks = {{&GAUGE_JOINT_ERROR, NULL}},
                                  .rivals = {{"ode", &ENGINE_ODE_QUICK, "100"}}};
    return contest_run(out, &RULES);
}

bool scene_fleet_mixed(report *out) {
    static const contest RULES = {
        .lay_out = lay_out_trees,
        .steps = STEPS,
        .served = true,
        .checks = {{&GAUGE_JOINT_ERROR, NULL}},
        .rivals = {{"ode", &ENGINE_ODE_QUICK, "7"}, {"bullet", &ENGINE_BULLET, NULL}}};
    return contest_run(out, &RULES);
}
