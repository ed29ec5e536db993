/* What the tests of effects and numerical rails share: saves in which every vessel is in one chosen
 * simulation state, and random requests that change what acts on a vessel. */
#ifndef TESTS_SERVICE_STEERING_H
#define TESTS_SERVICE_STEERING_H

#include "tests/support/game.h"
#include "tests/support/random.h"

/* PLANET_AND_MOON, with air and a bulge. */
#define AIR_DEPTH 7e4
#define RUGGED_SYSTEM                                                                              \
    "{'bodies': [{'name': 'Planet', 'gm': 3.5316e12, 'radius': 6e5, 'rotation_period': 21600,"     \
    "'zonal': [1e-4, -2e-6], 'atmosphere': {'depth': 7e4}},"                                       \
    "{'name': 'Moon', 'parent': 'Planet', 'gm': 65138398000, 'radius': 2e5, 'soi': 2429559.1,"     \
    "'rotation_period': 40000, 'orbit': {'semi_major_axis': 12e6, 'eccentricity': 0}}]}"

/* A system with no gravity or surface, and a place in it. */
#define EMPTY_SYSTEM "{'bodies': [{'name': 'Planet', 'gm': 0}]}"
#define AT_ORIGIN "'state': {'body': 'Planet', 'position': [0, 0, 0]}"

/* [m] A vessel that stands in physics, under 1 g, is no deeper in the ground. */
#define SINKING 3e-4

/* Puts a new effect on a vessel. */
#define game_effect(save, id, name, ...)                                                           \
    game_send(save, 201, "PUT",                                                                    \
              workspace_format((save)->space, "/vessels/%s/effects/%s", id, name), __VA_ARGS__)

/* A physical vessel may sleep in the third, and never does in the last. */
typedef enum regime { BACKGROUND, ON_RAILS, PHYSICAL, AWAKE, REGIME_COUNT } regime;

static inline const char *regime_simulation(regime mode) {
    static const char *const names[] = {"background", "on_rails", "physical", "physical"};
    return names[mode];
}

/* Returns a save whose observer is far over the body "Planet", with ranges that hold all or none.
 */
static inline game *game_in(void **state, regime mode, const char *system) {
    const char *none = "{'load': 1, 'unload': 2}";
    const char *all = "{'load': 1e12, 'unload': 2e12}";
    game *save = game_new(
        state, "{'system': %s, 'settings': {'physics_range': %s, 'rails_range': %s, 'sleep': %s}}",
        system, mode >= PHYSICAL ? all : none, mode >= ON_RAILS ? all : none,
        mode == AWAKE ? "false" : "true");
    game_launch(save, "eye", PROBE, OVER_PLANET ", 'propagator': 'custom'", "[0, 0, 5e7]",
                "[0, 0, 0]");
    game_observe(save, "['eye']");
    return save;
}

/* The sixteen effects, those that last first, and their frames. */
typedef enum effect_type {
    FORCE,
    TORQUE,
    ACCELERATION,
    ANGULAR_ACCELERATION,
    ACCELERATION_OVERRIDE,
    ANGULAR_ACCELERATION_OVERRIDE,
    IMPULSE,
    ANGULAR_IMPULSE,
    DELTA_POSITION,
    DELTA_VELOCITY,
    DELTA_ROTATION,
    DELTA_ANGULAR_VELOCITY,
    POSITION_OVERRIDE,
    VELOCITY_OVERRIDE,
    ROTATION_OVERRIDE,
    ANGULAR_VELOCITY_OVERRIDE,
    TYPE_COUNT
} effect_type;

typedef enum effect_axes { INERTIAL, LOCAL, ORBITAL, SURFACE, FRAME_COUNT } effect_axes;

static inline const char *type_name(effect_type type) {
    static const char *const names[] = {"force",
                                        "torque",
                                        "acceleration",
                                        "angular_acceleration",
                                        "acceleration_override",
                                        "angular_acceleration_override",
                                        "impulse",
                                        "angular_impulse",
                                        "delta_position",
                                        "delta_velocity",
                                        "delta_rotation",
                                        "delta_angular_velocity",
                                        "position_override",
                                        "velocity_override",
                                        "rotation_override",
                                        "angular_velocity_override"};
    return names[type];
}

static inline const char *frame_name(effect_axes frame) {
    static const char *const names[] = {"inertial", "local", "orbital", "surface"};
    return names[frame];
}

typedef struct order {
    const char *method, *path, *body;
} order;

/* Each ends within a minute, because a physical vessel is stepped for as long as it is pushed. */
static inline const char *random_effect(workspace *space, random_source *source, double now) {
    static const double sizes[TYPE_COUNT] = {300, 1,   20, 0.05, 50,  5,   500, 5,
                                             3e3, 100, 2,  0.5,  2e6, 900, 2,   1};
    effect_type type = (effect_type)random_below(source, random_below(source, 2) ? TYPE_COUNT : 4);
    effect_axes frame = (effect_axes)random_below(source, FRAME_COUNT);
    vec3 value = random_vec3(source, sizes[type]);
    double start = now + fmax(0, random_uniform(source, -5, 10));
    const char *more = "";
    if (type <= ANGULAR_ACCELERATION || (type <= ANGULAR_IMPULSE && random_below(source, 2))) {
        double end = start + random_uniform(source, 0.001, type <= ANGULAR_ACCELERATION ? 40 : 1);
        more = random_below(source, 4) ? json_text(space, ", 'end': %s", EXACT(end))
                                       : ", 'once': true";
    }
    if ((type == FORCE || type == IMPULSE) && random_below(source, 2)) {
        more = json_text(space, "%s, 'point': %s", more, EXACT(random_vec3(source, 0.01)));
    }
    return json_text(space, "{'type': '%s', 'frame': '%s', 'value': %s, 'start': %s%s}",
                     type_name(type), frame_name(frame), EXACT(value), EXACT(start), more);
}

static inline const char *random_handling(workspace *space, random_source *source) {
    static const char *const changes[] = {"'gravity': 'full'",
                                          "'gravity': 'patched'",
                                          "'linear_damping': 0.002",
                                          "'angular_damping': 0.1",
                                          "'linear_damping': 0, 'angular_damping': 0",
                                          "'locked_axes': ['z', 'rotation_x']",
                                          "'locked_axes': ['rotation_y', 'rotation_z']",
                                          "'locked_axes': []",
                                          "'propagator': 'physics'",
                                          "'propagator': 'rigid_body'",
                                          "'propagator': 'custom'",
                                          "'propagator': 'pawn', 'lease': 4",
                                          "'propagator': 'static'",
                                          "'propagator': 'none'"};
    return json_text(space, "{%s}", changes[random_below(source, (int)COUNT_OF(changes))]);
}

static inline order random_change_of_surroundings(workspace *space, random_source *source) {
    static const char *const settings[] = {"'gravity': 'full'", "'gravity': 'patched'",
                                           "'rails_drag': true", "'rails_drag': false"};
    const char *form = "{'models': [{'type': 'uniform', 'value': %s}]}";
    switch (random_below(source, 6)) {
    case 0:
        return (order){"PUT", "/fields/gravity",
                       json_text(space, form, EXACT(random_vec3(source, 0.1)))};
    case 1:
        return (order){"PUT", "/fields/air_density",
                       json_text(space, form, EXACT(random_uniform(source, 0, 1e-6)))};
    case 2:
        return (order){"PUT", random_below(source, 2) ? "/fields/gravity" : "/fields/air_density",
                       json_text(space, "{'models': []}")};
    default:
        return (order){"PATCH", "",
                       json_text(space, "{'settings': {%s}}",
                                 settings[random_below(source, (int)COUNT_OF(settings))])};
    }
}

/* Returns a request about the vessel `id` or its surroundings, which may well be refused. */
static inline order random_order(workspace *space, random_source *source, const char *id,
                                 double now) {
    const char *vessel = workspace_format(space, "/vessels/%s", id);
    const char *effect = workspace_format(space, "%s/effects/e%d", vessel, random_below(source, 3));
    vec3 place = vec3_scale(8e5, vec3_unit(random_vec3(source, 1)));
    switch (random_below(source, 12)) {
    case 0:
        return (order){"DELETE", effect, NULL};
    case 1:
        return random_change_of_surroundings(space, source);
    case 2:
    case 3:
        return (order){
            "PUT", workspace_format(space, "%s/state", vessel),
            json_text(space,
                      "{'body': 'Planet', 'client': 'pilot', 'position': %s, 'velocity': %s}",
                      EXACT(place), EXACT(random_vec3(source, 2000)))};
    case 4:
    case 5:
    case 6:
        return (order){"PATCH", vessel, random_handling(space, source)};
    default:
        return (order){"PUT", effect, random_effect(space, source, now)};
    }
}

#endif
