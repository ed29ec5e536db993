/* Random machines, dropped and thrown together, are always solved and gain little energy if any. */
#include "tests/support/playground.h"
#include "tests/support/random.h"

enum { MOST_LINKS = 5, TRIALS = 100, SECONDS = 4 };

/* Of the energy at the start. Pushing out an overlap does work, and a spring's energy and its
 * links' are half a step apart. About one run in 2,400 passes the usual bound. */
static const double USUAL_GAIN = 0.05, MOST_GAIN = 0.25;
enum { MOST_UNUSUAL_RUNS = 2 };

static solid random_form(random_source *source) {
    const solid forms[] = {cube(1),
                           ball(0.5),
                           {.kind = SOLID_CYLINDER, .radius = 0.5, .height = 1},
                           {.kind = SOLID_CONE, .radius = 0.5, .height = 1},
                           {.kind = SOLID_CAPSULE, .radius = 0.3, .height = 0.4}};
    return forms[random_below(source, sizeof forms / sizeof *forms)];
}

/* A hinge's motor is a brake, so it does no work. */
static void join_randomly(random_source *source, blueprint *plan, uint32_t first, uint32_t second) {
    joint_kind kind = (joint_kind)random_below(source, JOINT_SLIDER + 1);
    joint_def *joint = blueprint_join(plan, kind, first, second, plan->pieces[second].centre);
    joint->anchor.z -= 0.5 * random_below(source, 2);
    joint->stiffness = joint->angular_stiffness = 1e6;
    if (kind == JOINT_HINGE) {
        joint->axis = X_AXIS;
        joint->drive = (joint_drive){-1, 1, 500 * random_below(source, 2), 0, NAN};
    } else if (kind == JOINT_SLIDER) {
        joint->drive = (joint_drive){0, 0.3, 0, NAN, NAN};
    }
}

static toy *add_machine(random_source *source, playground *field, vec3 place) {
    const double masses[] = {5, 100, 2000};
    blueprint plan = {0};
    uint32_t count = 1 + (uint32_t)random_below(source, MOST_LINKS);
    for (uint32_t i = 0; i < count; i++) {
        vec3 centre = random_vec3(source, 0.3);
        centre.z = 1.05 * i;
        solid form = random_form(source);
        blueprint_add(&plan, form, centre, masses[random_below(source, 3)]);
        if (i > 0) {
            join_randomly(source, &plan, i - 1, i);
        }
    }
    if (count > 3 && random_below(source, 3) == 0) {
        blueprint_join(&plan, JOINT_RIGID, 0, 3, plan.pieces[3].centre);
    }
    field->surface.friction = 0.6;
    field->surface.restitution = random_below(source, 3) == 0 ? 0.5 : 0;
    toy *machine = playground_add(field, &plan, place);
    machine->body->fresh = true;
    return machine;
}

static double spring_energy(const toy *thing) {
    double twice = 0;
    for (uint32_t i = 0; i < thing->joint_count; i++) {
        const joint_def *joint = &thing->joints[i];
        if (joint->kind == JOINT_FLEXIBLE) {
            vec3 stretch = toy_stretch(thing, i), bend = toy_bend(thing, i);
            twice += joint->stiffness * vec3_dot(stretch, stretch) +
                     joint->angular_stiffness * vec3_dot(bend, bend);
        }
    }
    return twice / 2;
}

static double whole_energy(const playground *field) {
    double energy = playground_energy(field);
    for (const toy *thing = field->toys; thing < field->toys + field->def.count; thing++) {
        energy +=
            spring_energy(thing) - thing->mass * vec3_dot(field->gravity, toy_position(thing));
    }
    return energy;
}

/* Returns whether it gained more than is usual. */
static bool check_gain(playground *field) {
    double start = whole_energy(field), least = start, gain = 0;
    for (int step = 0; step < SECONDS * STEPS_A_SECOND; step++) {
        playground_run(field, 1);
        least = fmin(least, whole_energy(field));
        gain = fmax(gain, whole_energy(field) - least);
    }
    assert_near(gain, 0, MOST_GAIN * start);
    return gain > USUAL_GAIN * start;
}

static void test_a_dropped_machine_lands(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    unsigned unusual = 0;
    for (int trial = 0; trial < 3 * TRIALS; trial++) {
        playground *field = playground_create(ON_LAND);
        field->under.rolling_resistance = 0.005;
        field->gravity.z = trial % 2 ? -GRAVITY : -GRAVITY / 6;
        toy *machine = add_machine(&source, field, (vec3){0, 0, random_uniform(&source, 1, 5)});
        toy_launch(machine, NOWHERE, random_vec3(&source, 0.3));
        unusual += check_gain(field);
        playground_destroy(field);
    }
    assert_in_range(unusual, 0, MOST_UNUSUAL_RUNS);
}

static void test_machines_that_are_thrown_together_part(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    enum { MACHINES = 5 };
    unsigned unusual = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        playground *field = playground_create(IN_SPACE);
        for (int i = 0; i < MACHINES; i++) {
            vec3 place = random_vec3(&source, 3);
            toy *machine = add_machine(&source, field, place);
            toy_turn(machine, random_rotation(&source));
            toy_launch(machine, vec3_scale(-1, toy_position(machine)), NOWHERE);
        }
        unusual += check_gain(field);
        playground_destroy(field);
    }
    assert_in_range(unusual, 0, MOST_UNUSUAL_RUNS);
}

/* The blow turns the part that it breaks by tens of radians in a step. */
static void test_a_machine_is_solved_through_a_crash_at_orbital_speed(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < TRIALS / 4; trial++) {
        playground *field = playground_create(IN_SPACE);
        playground_add_solid(field, brick(1, 20, 20), 1, NOWHERE)->body->guided = true;
        field->surface.crash_speed = 10;
        toy *machine = add_machine(&source, field, (vec3){-10, 0, 0});
        toy_turn(machine, random_rotation(&source));
        toy_launch(machine, (vec3){2000, 0, 0}, NOWHERE);
        double energy = playground_energy(field);
        playground_run(field, 1);
        assert_true(playground_energy(field) < energy);
        playground_destroy(field);
    }
}

static void test_a_lander_settles_on_its_sliders_at_long_steps(void **state) {
    (void)state;
    const double steps[] = {0.1, 0.3, 1, 3}, stroke = 0.2;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        playground *field = playground_create(ON_LAND);
        field->def.duration = steps[i];
        field->surface.friction = 0.6;
        blueprint plan = {0};
        blueprint_lander(&plan, JOINT_SLIDER, 5000, 10);
        for (uint32_t leg = 0; leg < plan.joint_count; leg++) {
            plan.joints[leg].drive = (joint_drive){0, stroke, 0, NAN, NAN};
        }
        toy *lander = playground_add(field, &plan, NOWHERE);
        playground_run(field, 50);
        vec3 rest = {0, 0, plan.pieces[0].centre.z - stroke};
        assert_vec3_near(toy_link(lander, 0).position, rest, 1e-3); /* Contacts give by less. */
        playground_destroy(field);
    }
}

static void test_a_leg_that_reaches_its_limit_stops_in_that_step(void **state) {
    (void)state;
    const double speed = 2, stroke = speed * STEP / 2;
    playground *field = playground_create(ON_LAND);
    blueprint plan = {0};
    blueprint_lander(&plan, JOINT_SLIDER, 5000, 10);
    for (uint32_t leg = 0; leg < plan.joint_count; leg++) {
        plan.joints[leg].drive = (joint_drive){0, stroke, 0, NAN, NAN};
    }
    toy *lander = playground_add(field, &plan, NOWHERE);
    toy_launch(lander, (vec3){0, 0, -speed}, NOWHERE);
    playground_run(field, 1);
    assert_near(lander->body->joints->travel, stroke, 1e-6); /* A limit gives by nanometres. */
    assert_vec3_near(toy_link(lander, 0).velocity, NOWHERE, 1e-5); /* Ten sweep tolerances. */
    playground_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_dropped_machine_lands),
        cmocka_unit_test(test_machines_that_are_thrown_together_part),
        cmocka_unit_test(test_a_machine_is_solved_through_a_crash_at_orbital_speed),
        cmocka_unit_test(test_a_lander_settles_on_its_sliders_at_long_steps),
        cmocka_unit_test(test_a_leg_that_reaches_its_limit_stops_in_that_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
