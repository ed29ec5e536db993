/* 2,000 loose cubes, in 20 layers of 10 × 10, dropped on the ground. They land as 100 crooked
 * towers, which stand or fall as well as an engine holds its contacts. */
#include "tools/bench/measure.h"
#include "tools/bench/rigid/contest.h"
#include "tools/bench/scenes.h"

enum { SIDE = 10, LAYERS = 20, STEPS = 300 };

static const double MASS = 100, SPACING = 1.6, LAYER_SPACING = 1.3, LOWEST = 1;
static const double JITTER = 0.2; /* m, at most, along x and along y */

static void lay_out(layout *plan) {
    uint64_t seed = 1;
    plan->grounded = true;
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            vec3 place = grid_place(i, SIDE, SPACING);
            place.x += measure_uniform(&seed, -JITTER, JITTER);
            place.y += measure_uniform(&seed, -JITTER, JITTER);
            place.z = LOWEST + LAYER_SPACING * layer;
            layout_add_craft(plan, (craft){.place = {place, QUAT_IDENTITY}});
            layout_add_box(plan, (box){.size = {1, 1, 1}, .mass = MASS});
        }
    }
}

bool scene_pile(report *out) {
    static const contest RULES = {
        .lay_out = lay_out,
        .steps = STEPS,
        .checks = {{&GAUGE_OVERLAP, "under 10"}},
        .rivals = {{"bullet", &ENGINE_BULLET, "6"}, {"ode", &ENGINE_ODE_QUICK, NULL}},
        .threads_target = "1.5"};
    return contest_run(out, &RULES);
}
