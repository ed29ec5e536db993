#include "storage/ksp/outfit/hull.h"

#include <stdio.h>

#include "storage/ksp/axes.h"
#include "storage/ksp/ratings.h"

static const double USUAL_RESCALE = 1.25;
static const double LEAST_SIZE = 0.05, MOST_SIZE = 1000; /* m */
static const double MOST_STRENGTH = 1e20;

/* The game's joints bear this many times a part's breakingForce and breakingTorque. */
static const double JOINT_FACTOR = 50;

enum { KEY_SIZE = 128, NODE_NUMBERS = 7, NODE_SIZE_AT = 6 };

static const struct {
    const char *name;
    double diameter; /* m */
} PROFILES[] = {{"size0", 0.625}, {"size1", 1.25}, {"size1p5", 1.875},
                {"size2", 2.5},   {"size3", 3.75}, {"size4", 5},
                {"size5", 7.5},   {"mk2", 1.875},  {"mk3", 3.75}};

double hull_profile_diameter(const config_entry *value) {
    double diameter = NAN;
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        if (rating_lists(value, PROFILES[i].name)) {
            diameter = fmax(diameter, PROFILES[i].diameter);
        }
    }
    return diameter;
}

bool hull_find_node(const config_entry *config, config_span name, node_record *node) {
    char key[KEY_SIZE];
    double numbers[NODE_NUMBERS];
    snprintf(key, sizeof key, "node_stack_%.*s", CONFIG_QUOTE(name));
    rating_list(config_value(config, key), numbers, NODE_NUMBERS);
    double scale =
        rating_number(config, "scale", 1) * rating_number(config, "rescaleFactor", USUAL_RESCALE);
    vec3 position = vec3_scale(scale, ksp_vector(numbers));
    vec3 direction = ksp_vector(numbers + 3);
    double length = vec3_length(direction);
    if (!(vec3_length(position) <= MOST_SIZE && length > 0 && isfinite(length))) {
        return false;
    }
    /* Before 1.0 the game ignored which way a node faced, and many configs have it wrong. */
    double sense = vec3_dot(direction, position) < 0 ? -1 : 1;
    node->position = vec3_tidy(position);
    node->direction = vec3_tidy(vec3_scale(sense / length, direction));
    return true;
}

static double node_height(const config_entry *config, config_span name) {
    node_record node;
    return hull_find_node(config, name, &node) ? node.position.z : NAN;
}

/* A node's last number is its size: 0 for 0.625 m, and otherwise in steps of 1.25 m. */
static double node_diameter(const config_entry *config, const char *key) {
    double numbers[NODE_NUMBERS];
    size_t count = rating_list(config_value(config, key), numbers, NODE_NUMBERS);
    double size = count == NODE_NUMBERS ? numbers[NODE_SIZE_AT] : 1;
    return count == 0 ? NAN : fmin(fmax(0.625, 1.25 * size), MOST_SIZE);
}

/* A part that stacks is a cylinder as long as its nodes are apart. Any other keeps its box. */
static status fit_shape(const config_entry *config, part_traits *traits, arena *memory,
                        error *err) {
    double top = node_height(config, CONFIG_WORD("top"));
    double bottom = node_height(config, CONFIG_WORD("bottom"));
    if (isnan(top) && isnan(bottom)) {
        return STATUS_OK;
    }
    double height = isnan(top - bottom) ? 2 * fabs(fmax(top, bottom)) : fabs(top - bottom);
    double diameter = hull_profile_diameter(config_value(config, "bulkheadProfiles"));
    if (isnan(diameter)) {
        diameter = fmax(node_diameter(config, "node_stack_top"),
                        node_diameter(config, "node_stack_bottom"));
    }
    TRY(ARENA_NEW(memory, traits->shape, 1, err));
    *traits->shape = (shape_record){.type = SOLID_CYLINDER,
                                    .size = NO_VECTOR,
                                    .radius = diameter / 2,
                                    .height = fmax(height, LEAST_SIZE)};
    return STATUS_OK;
}

static double strength(const config_entry *config, const char *key) {
    double rated = rating_number(config, key, NAN);
    return rated > 0 && rated <= MOST_STRENGTH ? rated : NAN;
}

/* A part that passes no fuel on still gets its own. */
static bool blocks_fuel(const ship_piece *piece, const part_traits *traits) {
    bool passes = rating_flag(piece->config, "fuelCrossFeed", true);
    for (const config_entry *module = config_node(piece->node, "MODULE"); module;
         module = config_next(module)) {
        passes = rating_flag(module, "crossfeedStatus", passes);
    }
    for (size_t i = 0; i < traits->components.count; i++) {
        passes = passes || traits->components.items[i].type == COMPONENT_ENGINE;
    }
    return !passes;
}

status hull_fit(ksp_ship *ship, size_t index, error *err) {
    const ship_piece *piece = &ship->pieces.items[index];
    part_traits *traits = &ship->structure.parts.items[index].traits;
    double force = JOINT_FACTOR * KILO * strength(piece->config, "breakingForce");
    double torque = JOINT_FACTOR * KILO * strength(piece->config, "breakingTorque");
    bool blocks = blocks_fuel(piece, traits);
    for (size_t other = 0; other < ship->pieces.count; other++) {
        edge_record *edge = ship_edge_between(ship, index, other);
        if (edge) {
            edge->break_force = fmin(edge->break_force, force);
            edge->break_torque = fmin(edge->break_torque, torque);
            edge->crossfeed = edge->crossfeed && !blocks;
        }
    }
    traits->crash_speed = strength(piece->config, "crashTolerance");
    return fit_shape(piece->config, traits, ship->importer->memory, err);
}
