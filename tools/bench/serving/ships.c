#include "tools/bench/serving/ships.h"

#include "schema/base/buffer.h"
#include "schema/codec/field.h"
#include "tools/bench/saves/scratch.h"

/* A ship is a stack of decks, each a core with four pods about it. */
enum { DECKS = 20, PODS = 4, DECKS_PER_ISLAND = 5, WING_SHIPS = 5 };

/* [m] */
static const double DECK_HEIGHT = 1, POD_ARM = 1.3, SPACING = 500;
static const double LOWEST_WING = 100e3, WING_RISE = 50e3;
static const double WING_TILT_DEG = 9;

/* Here JSON is written with single quotes, which scratch_post turns into double ones. */
static const char ENGINE[] =
    "'components': [{'type': 'engine', 'thrust': 200000, 'isp': 320, 'gimbal_deg': 3,"
    " 'propellants': {'fuel': 9, 'oxidizer': 11}, 'active': true}]";
static const char COCKPIT[] =
    "'components': [{'type': 'control'},"
    " {'type': 'reaction_wheel', 'torque': 5000, 'inputs': {'charge': 400}}]";
static const char TANK[] =
    "'resources': {'fuel': {'capacity': 720}, 'oxidizer': {'capacity': 880}}";
static const char JETS[] = "'resources': {'monopropellant': {'capacity': 100}},"
                           " 'components': [{'type': 'rcs', 'thrust': 1000, 'isp': 240,"
                           " 'propellants': {'monopropellant': 1}, 'active': true}]";
static const char PANEL[] = "'resources': {'charge': {'capacity': 1e6}},"
                            " 'components': [{'type': 'solar_panel', 'rate': 300}]";
static const char PLAIN[] = "'friction': 0.6";
static const char STRENGTH[] = "'break_force': 5e6, 'break_torque': 5e6";
static const char FLEXIBLE[] = "'flexible', 'stiffness': 2e8, 'angular_stiffness': 2e8";

static void write_deck(buffer *out, int deck) {
    static const int sides[PODS][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const char *core = deck == 0 ? ENGINE : deck == DECKS - 1 ? COCKPIT : TANK;
    const char *pod = deck == 1 || deck == DECKS - 2 ? JETS : deck == DECKS / 2 ? PANEL : PLAIN;
    buffer_append_format(out,
                         "%s{'id': 'core-%d', 'position': [0, 0, %g], 'mass': 300, %s,"
                         " 'shape': {'type': 'cylinder', 'radius': 1, 'height': %g}}",
                         deck ? "," : "", deck, deck * DECK_HEIGHT, core, DECK_HEIGHT);
    for (int i = 0; i < PODS; i++) {
        buffer_append_format(out,
                             ",{'id': 'pod-%d-%d', 'position': [%g, %g, %g], 'mass': 40, %s,"
                             " 'shape': {'type': 'box', 'size': [0.5, 0.5, 0.5]}}",
                             deck, i, POD_ARM * sides[i][0], POD_ARM * sides[i][1],
                             deck * DECK_HEIGHT, pod);
    }
}

static void write_edges(buffer *out, int deck) {
    for (int i = 0; i < PODS; i++) {
        buffer_append_format(out, "%s{'parent': 'core-%d', 'child': 'pod-%d-%d', %s}",
                             deck || i ? "," : "", deck, deck, i, STRENGTH);
    }
    if (deck > 0) {
        buffer_append_format(
            out, ",{'parent': 'core-%d', 'child': 'core-%d', %s, 'joint': {'type': %s}}", deck - 1,
            deck, STRENGTH, deck % DECKS_PER_ISLAND ? "'rigid'" : FLEXIBLE);
    }
}

static void write_design(buffer *out) {
    buffer_append_text(out, "{'id': 'ship', 'parts': [");
    for (int deck = 0; deck < DECKS; deck++) {
        write_deck(out, deck);
    }
    buffer_append_text(out, "], 'edges': [");
    for (int deck = 0; deck < DECKS; deck++) {
        write_edges(out, deck);
    }
    buffer_append_text(out, "]}");
}

static void write_launch(buffer *out, size_t number) {
    size_t wing = number / WING_SHIPS, place = number % WING_SHIPS;
    buffer_append_format(out, "{'id': '" SHIP_ID "', 'design': 'ship', ", number);
    if (place == 0) {
        buffer_append_format(out,
                             "'orbit': {'body': 'Kerbin', 'altitude': %g, 'inclination_deg': %g}}",
                             LOWEST_WING + WING_RISE * (double)wing, WING_TILT_DEG * (double)wing);
    } else {
        buffer_append_format(out, "'near': {'vessel': '" SHIP_ID "', 'offset': [%g, 0, 0]}}",
                             number - 1, SPACING);
    }
}

static status launch(host *saves, const char *id, size_t count, buffer *body, error *err) {
    write_design(body);
    TRY(scratch_post(saves, "POST", id, "/designs", body, err));
    for (size_t i = 0; i < count; i++) {
        write_launch(body, i);
        TRY(scratch_post(saves, "POST", id, "/vessels", body, err));
    }
    buffer_append_text(body, "{'observers': [");
    for (size_t i = 0; i < count; i++) {
        buffer_append_format(body, "%s'" SHIP_ID "'", i ? "," : "", i);
    }
    buffer_append_text(body, "]}");
    return scratch_post(saves, "PATCH", id, "", body, err);
}

status ships_launch(host *saves, const char *id, size_t count, error *err) {
    buffer body = {0};
    status result = launch(saves, id, count, &body, err);
    buffer_release(&body);
    return result;
}
