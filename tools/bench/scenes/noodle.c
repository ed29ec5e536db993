/* The rocket that iterative solvers fold: 40 cubes of 10 t and 10 kg in turn, under 3 g of thrust
 * that is 1° off its axis. Only a direct solver keeps it whole, so here "ode" is that stepper. */
#include "tools/bench/rigid/contest.h"
#include "tools/bench/scenes.h"

enum { CUBES = 40, STEPS = 500 };

static const double HEAVY = 10000, LIGHT = 10, ACCELERATION = 3 * STANDARD_GRAVITY;

static void lay_out(layout *plan) {
    layout_add_craft(plan, (craft){.place = TRANSFORM_IDENTITY});
    layout_add_stack(plan, CUBES, HEAVY, LIGHT);
    layout_propel(plan, 0, vec3_scale(ACCELERATION, (vec3){sin(radians(1)), 0, cos(radians(1))}));
}

bool scene_noodle(report *out) {
    static const contest RULES = {.lay_out = lay_out,
                                  .steps = STEPS,
                                  .checks = {{&GAUGE_JOINT_ERROR, "under 0.1"},
                                             {&GAUGE_FINAL_SPEED, "the rigid 173.4, within 0.5%"}},
                                  .rivals = {{"ode", &ENGINE_ODE_DIRECT, "10"},
                                             {"ode_quick", &ENGINE_ODE_QUICK, NULL},
                                             {"bullet", &ENGINE_BULLET, NULL}}};
    return contest_run(out, &RULES);
}
