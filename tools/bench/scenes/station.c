/* One vessel of 10,000 cubes, pushed at 0.5 g from the middle of its base. It is 5 × 5 × 8 islands
 * of 5 × 5 × 2 cubes. The cubes of an island form a tree, and so do the islands; 500 struts between
 * neighbouring cubes then close loops, inside islands and between them. */
#include "tools/bench/measure.h"
#include "tools/bench/rigid/contest.h"
#include "tools/bench/scenes.h"

enum { X, Y, Z, AXES };
enum { WIDTH = 25, HEIGHT = 16, LAYER = WIDTH * WIDTH, CUBES = LAYER * HEIGHT };
enum { INNER_STRUTS = 350, OUTER_STRUTS = 150, STEPS = 50 };

static const uint32_t SIZE[AXES] = {WIDTH, WIDTH, HEIGHT}, STRIDE[AXES] = {1, WIDTH, LAYER};
static const uint32_t ISLAND_SIZE[AXES] = {5, 5, 2};
static const uint32_t ISLAND_ROOT[AXES] = {2, 2, 0}, ROOT[AXES] = {WIDTH / 2, WIDTH / 2, 0};
static const double MASS = 100, ACCELERATION = 0.5 * STANDARD_GRAVITY;

/* By cube and axis: whether it is welded to the next along that axis. */
typedef bool weld_map[CUBES][AXES];

static uint32_t coordinate(uint32_t cube, int axis) {
    return cube / STRIDE[axis] % SIZE[axis];
}

static uint32_t island_of(uint32_t cube) {
    uint32_t island = 0;
    for (int axis = Z; axis >= X; axis--) {
        island *= SIZE[axis] / ISLAND_SIZE[axis];
        island += coordinate(cube, axis) / ISLAND_SIZE[axis];
    }
    return island;
}

static void weld_to_next(layout *plan, weld_map welded, uint32_t cube, int axis) {
    welded[cube][axis] = true;
    layout_weld(plan, cube, cube + STRIDE[axis]);
}

/* Welds a cube to its neighbour on the way to the root of its island. */
static bool weld_within(layout *plan, weld_map welded, uint32_t cube) {
    for (int axis = X; axis < AXES; axis++) {
        uint32_t within = coordinate(cube, axis) % ISLAND_SIZE[axis];
        if (within != ISLAND_ROOT[axis]) {
            weld_to_next(plan, welded, within < ISLAND_ROOT[axis] ? cube : cube - STRIDE[axis],
                         axis);
            return true;
        }
    }
    return false;
}

/* Welds the island whose root is `cube` to its neighbour on the way to the engine. */
static void weld_island(layout *plan, weld_map welded, uint32_t cube) {
    for (int axis = X; axis < AXES; axis++) {
        if (coordinate(cube, axis) != ROOT[axis]) {
            uint32_t before = cube - (ISLAND_ROOT[axis] + 1) * STRIDE[axis];
            uint32_t last = before + ISLAND_SIZE[axis] * STRIDE[axis];
            weld_to_next(plan, welded, coordinate(cube, axis) < ROOT[axis] ? last : before, axis);
            return;
        }
    }
}

static void add_struts(layout *plan, weld_map welded, uint64_t *seed, int count, bool inner) {
    while (count > 0) {
        uint32_t cube = measure_below(seed, CUBES);
        int axis = (int)measure_below(seed, AXES);
        if (coordinate(cube, axis) + 1 < SIZE[axis] && !welded[cube][axis] &&
            (island_of(cube) == island_of(cube + STRIDE[axis])) == inner) {
            weld_to_next(plan, welded, cube, axis);
            count--;
        }
    }
}

static void lay_out(layout *plan) {
    weld_map welded = {{false}};
    uint64_t seed = 1;
    layout_add_craft(plan, (craft){.place = TRANSFORM_IDENTITY});
    for (uint32_t cube = 0; cube < CUBES; cube++) {
        vec3 cell = {coordinate(cube, X), coordinate(cube, Y), coordinate(cube, Z)};
        layout_add_box(plan, (box){vec3_scale(CUBE_PITCH, cell), {1, 1, 1}, MASS, island_of(cube)});
    }
    for (uint32_t cube = 0; cube < CUBES; cube++) {
        if (!weld_within(plan, welded, cube)) {
            weld_island(plan, welded, cube);
        }
    }
    add_struts(plan, welded, &seed, INNER_STRUTS, true);
    add_struts(plan, welded, &seed, OUTER_STRUTS, false);
    layout_propel(plan, ROOT[X] + ROOT[Y] * STRIDE[Y], (vec3){0, 0, ACCELERATION});
}

bool scene_station(report *out) {
    static const contest RULES = {
        .lay_out = lay_out,
        .steps = STEPS,
        .checks = {{&GAUGE_JOINT_ERROR, NULL}},
        .rivals = {{"ode", &ENGINE_ODE_QUICK, NULL}, {"bullet", &ENGINE_BULLET, NULL}},
        .real_time_target = "over 1"};
    return contest_run(out, &RULES);
}
