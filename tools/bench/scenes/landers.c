/* 256 landers standing on the ground for 5 s. Each is ten jointed boxes: a 4 t tank with a cabin
 * on it, and four legs of 40 kg that end in feet of 10 kg. Nothing should move. */
#include "tools/bench/rigid/contest.h"
#include "tools/bench/scenes.h"

enum { SIDE = 16, LEGS = 4, STEPS = 250 };
enum { TANK, CABIN, FIRST_LEG };

static const double SPACING = 8;

static void add_lander(layout *plan) {
    const vec3 outwards[LEGS] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    layout_add_box(plan, (box){{0, 0, 2}, {2, 2, 2}, 4000, TANK});
    layout_add_box(plan, (box){{0, 0, 3.55}, {1, 1, 1}, 1000, CABIN});
    layout_weld(plan, TANK, CABIN);
    for (uint32_t i = 0; i < LEGS; i++) {
        uint32_t leg = FIRST_LEG + 2 * i, foot = leg + 1;
        vec3 out = vec3_scale(1.2, outwards[i]);
        layout_add_box(plan, (box){{out.x, out.y, 1}, {0.2, 0.2, 1.5}, 40, leg});
        layout_add_box(plan, (box){{out.x, out.y, 0.1}, {0.6, 0.6, 0.2}, 10, foot});
        layout_weld(plan, TANK, leg);
        layout_weld(plan, leg, foot);
    }
}

static void lay_out(layout *plan) {
    plan->grounded = true;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        layout_add_craft(plan, (craft){.place = {grid_place(i, SIDE, SPACING), QUAT_IDENTITY}});
        add_lander(plan);
    }
}

bool scene_landers(report *out) {
    static const contest RULES = {
        .lay_out = lay_out,
        .steps = STEPS,
        .checks = {{&GAUGE_DRIFT, NULL}, {&GAUGE_OVERLAP, NULL}, {&GAUGE_JOINT_ERROR, NULL}},
        .rivals = {{"ode", &ENGINE_ODE_QUICK, NULL}, {"bullet", &ENGINE_BULLET, NULL}},
        .real_time_target = "over 1"};
    return contest_run(out, &RULES);
}
