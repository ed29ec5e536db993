/* Two things left to spin for 200 s, which should keep their angular momentum and energy: a box
 * that flips about its middle axis, and one jointed stack of the fleet's. */
#include "tools/bench/rigid/contest.h"
#include "tools/bench/scenes.h"

enum { STACK_CUBES = 16, STEPS = 10000 };

static const double HEAVY = 1000, LIGHT = 100;

static void lay_out_box(layout *plan) {
    layout_add_craft(plan, (craft){.place = TRANSFORM_IDENTITY, .spin = {0.02, 2, 0.02}});
    layout_add_box(plan, (box){.size = {1, 2, 3}, .mass = HEAVY});
}

static void lay_out_stack(layout *plan) {
    layout_add_craft(plan, (craft){.place = TRANSFORM_IDENTITY, .spin = {1.2, 0, 1.6}});
    layout_add_stack(plan, STACK_CUBES, HEAVY, LIGHT);
}

bool scene_tumble(report *out) {
    contest rules = {
        .lay_out = lay_out_box,
        .steps = STEPS,
        .checks = {{&GAUGE_MOMENTUM_DRIFT, "under 1e-12"}, {&GAUGE_ENERGY_DRIFT, "under 1e-3"}},
        .rivals = {{"ode", &ENGINE_ODE_QUICK, NULL},
                   {"ode_direct", &ENGINE_ODE_DIRECT, NULL},
                   {"bullet", &ENGINE_BULLET, NULL}}};
    out->scene = "tumble.box";
    if (!contest_run(out, &rules)) {
        return false;
    }
    out->scene = "tumble.stack";
    rules.lay_out = lay_out_stack;
    rules.checks[2].measure = &GAUGE_JOINT_ERROR;
    return contest_run(out, &rules);
}
