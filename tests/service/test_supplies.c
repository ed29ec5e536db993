/* Where resources flow inside a vessel: pools, pipes, locks and transfers. */
#include "tests/service/supplies.h"

#define TANK(resource, amount)                                                                     \
    "'resources': {'" resource "': {'amount': " #amount ", 'capacity': 100}}"
#define USES(resource, rate)                                                                       \
    "'components': [{'type': 'converter', 'inputs': {'" resource "': " #rate "}}]"
#define MAKES(resource, rate)                                                                      \
    "'components': [{'type': 'converter', 'outputs': {'" resource "': " #rate "}}]"
#define SEALED ", 'crossfeed': false"

/* Three cubes of 100 kg in a row, `a`, `b` and `c`, with further members for each, for the edges
 * `ab` and `bc`, and for the launch. */
typedef struct train {
    const char *a, *b, *c, *ab, *bc, *pipes, *launch;
} train;

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static game *with_train(void **state, train own) {
    game *save = game_new(state, VOID);
    const char *design = workspace_format(
        save->space,
        "{'parts': [{'id': 'a', 'mass': 100, " CUBE ", %s},"
        "{'id': 'b', 'mass': 100, 'position': [0, 0, 1], " CUBE ", %s},"
        "{'id': 'c', 'mass': 100, 'position': [0, 0, 2], " CUBE ", %s}],"
        "'edges': [{'id': 'ab', 'parent': 'a', 'child': 'b' %s},"
        "{'id': 'bc', 'parent': 'b', 'child': 'c' %s}], 'pipes': [%s]}",
        own.a, own.b, own.c, or_else(own.ab, ""), or_else(own.bc, ""), or_else(own.pipes, ""));
    game_launch(save, "v", design, "%s", or_else(own.launch, IN_THE_VOID));
    return save;
}

static vec3 tanks_at(game *save, double time, const char *resource) {
    game_advance(save, time);
    return (vec3){tank_of(save, "v", 0, resource), tank_of(save, "v", 1, resource),
                  tank_of(save, "v", 2, resource)};
}

#define assert_tanks(save, time, resource, ...)                                                    \
    assert_vec3_near(tanks_at(save, time, resource), (vec3){__VA_ARGS__}, AMOUNT_ERROR)

static void piped_resources_cross_only_crossfeed_edges(void **state) {
    train line = {TANK("fuel", 100) "," USES("fuel", 1), TANK("fuel", 100), TANK("fuel", 100),
                  .ab = ", 'joint': {'type': 'ball'}"};
    assert_tanks(with_train(state, line), 30, "fuel", 90, 90, 90);
    line.bc = SEALED;
    assert_tanks(with_train(state, line), 30, "fuel", 85, 85, 100);
    line.bc = ", 'crossfeed': true";
    line.c = TANK("fuel", 100) ", 'components': [{'type': 'decoupler', 'edge': 'bc'}]";
    assert_tanks(with_train(state, line), 500, "fuel", 0, 0, 100);
}

static void vessel_resources_cross_every_edge_and_part_ones_none(void **state) {
    train wet = {TANK("water", 100) "," USES("water", 1), TANK("water", 100),
                 TANK("water", 100) ", 'components': [{'type': 'decoupler', 'edge': 'bc'}]",
                 .ab = SEALED};
    assert_tanks(with_train(state, wet), 30, "water", 90, 90, 90);
    train solid = {TANK("solid_fuel", 100) "," USES("solid_fuel", 1), TANK("solid_fuel", 100),
                   TANK("solid_fuel", 100), .bc = SEALED, .pipes = "{'from': 'c', 'to': 'a'}"};
    assert_tanks(with_train(state, solid), 500, "solid_fuel", 0, 100, 100);
}

#define BOOSTER TANK("fuel", 100) "," USES("fuel", 1)

static game *with_pipes(void **state, const char *pipes) {
    return with_train(state, (train){BOOSTER, BOOSTER, BOOSTER, SEALED, SEALED, .pipes = pipes});
}

/* The outermost feeds all three until it is dry, and then its own load stops. */
static void asparagus_drains_from_the_outside_in(void **state) {
    game *save = with_pipes(state, "{'from': 'b', 'to': 'a'}, {'from': 'c', 'to': 'b'}");
    assert_tanks(save, 20, "fuel", 100, 100, 40);
    assert_tanks(save, 100.0 / 3 + 10, "fuel", 100, 80, 0);
    assert_tanks(save, 100.0 / 3 + 50 + 10, "fuel", 90, 0, 0);
    game_advance(save, 1000);
    json_t *events = game_events(save, "v", "resource_empty");
    assert_json(events, "", "[{'resource': 'fuel'}]");
    assert_near(number_at(events, "0/time"), 100.0 / 3 + 50 + 100, AMOUNT_ERROR);
}

static void a_pipe_carries_no_more_than_its_rate(void **state) {
    game *save = with_pipes(state, "{'from': 'b', 'to': 'a', 'max_rate': 0.25}");
    assert_tanks(save, 40, "fuel", 70, 50, 60);
    assert_tanks(save, 90, "fuel", 30, 0, 10);
}

static void a_ring_of_pipes_is_one_pool(void **state) {
    train ring = {BOOSTER,
                  TANK("fuel", 100),
                  TANK("fuel", 100),
                  SEALED,
                  SEALED,
                  .pipes = "{'from': 'b', 'to': 'a', 'max_rate': 0.01}, {'from': 'a', 'to': 'b'}"};
    assert_tanks(with_train(state, ring), 40, "fuel", 80, 80, 100);
}

#define BOTH_TANKS "'resources': {'fuel': {'capacity': 100}, 'oxidizer': {'capacity': 100}}"

static void a_pipe_that_names_a_resource_carries_no_other(void **state) {
    train line = {BOTH_TANKS ", 'components': [{'type': 'converter',"
                             "'inputs': {'fuel': 1, 'oxidizer': 2}}]",
                  BOTH_TANKS, BOTH_TANKS, SEALED,
                  .pipes = "{'from': 'c', 'to': 'a', 'resource': 'fuel'}"};
    game *save = with_train(state, line);
    assert_tanks(save, 80, "oxidizer", 0, 100, 100);
    assert_tanks(save, 80, "fuel", 100, 75, 75);
}

static void a_split_cuts_a_pipe(void **state) {
    game *save = with_pipes(state, "{'from': 'c', 'to': 'a'}");
    game_advance(save, 10);
    json_t *reply = command(save, "v", "{'type': 'decouple', 'edge': 'bc'}");
    game_advance(save, 30);
    assert_json(game_get(save, "/vessels/v/graph"), "pipes", "[]");
    assert_near(tank_of(save, "v", 0, "fuel"), 80, AMOUNT_ERROR);
    assert_near(amount_of(save, text_at(reply, "vessels/1/id"), "fuel"), 60, AMOUNT_ERROR);
}

static void tanks_drain_by_their_contents_and_fill_by_their_room(void **state) {
    train line = {TANK("water", 80) "," USES("water", 1), TANK("water", 20), .c = TANK("water", 0)};
    game *save = with_train(state, line);
    assert_tanks(save, 50, "water", 40, 10, 0);
    assert_near(number_at(island_list(save, "v"), "0/mass"), 350, AMOUNT_ERROR);
    line.a = TANK("water", 80) "," MAKES("water", 1);
    assert_tanks(with_train(state, line), 100, "water", 90, 60, 50);
    line.b = TANK("water", 20) "," USES("water", 1);
    assert_tanks(with_train(state, line), 1000, "water", 80, 20, 0);
}

static void a_locked_tank_is_left_alone_until_it_is_unlocked(void **state) {
    train line = {TANK("water", 100) "," USES("water", 1), TANK("water", 100),
                  .c = "'resources': {'water': {'capacity': 100, 'locked': true}}"};
    game *save = with_train(state, line);
    assert_tanks(save, 40, "water", 80, 80, 100);
    command(save, "v", "{'type': 'set', 'part': 'b', 'resource': 'water', 'locked': true}");
    assert_tanks(save, 200, "water", 0, 80, 100);
    assert_near(amount_of(save, "v", "water"), 180, AMOUNT_ERROR);
    assert_near(number_at(game_events(save, "v", "resource_empty"), "0/time"), 120, AMOUNT_ERROR);
    assert_round_trip(save);
    command(save, "v", "{'type': 'set', 'part': 'c', 'resource': 'water', 'locked': false}");
    assert_tanks(save, 230, "water", 0, 80, 70);
    refuses_command(save, 422, "/resource", "v", "{'type': 'set', 'part': 'c', 'resource': 'ore'}");
    refuses_command(save, 422, "/locked", "v",
                    "{'type': 'set', 'part': 'a', 'component': 'converter', 'locked': false}");
}

#define TRANSFER(from, to, resource)                                                               \
    "{'type': 'transfer', 'from': '" from "', 'to': '" to "', 'resource': '" resource "'"

static void a_transfer_keeps_the_centre_of_mass_and_both_momenta(void **state) {
    for (int way = 0; way < 4; way++) {
        train line = {TANK("fuel", 90),
                      TANK("fuel", 0),
                      TANK("fuel", 30),
                      SEALED,
                      way / 2 ? ", 'joint': {'type': 'ball'}" : "",
                      .launch = "'angular_velocity': [0.3, 0.1, 0.2], 'state': {'body': 'Void',"
                                "'position': [1, 2, 3], 'velocity': [0.5, 0, -1]}"};
        game *save = with_train(state, line);
        game_observe(save, way % 2 ? "['v']" : "[]");
        game_advance(save, 1.01);
        totals before = totals_of(save);
        command(save, "v", TRANSFER("a", "b", "fuel") ", 'amount': 15}");
        assert_totals_kept(save, before);
        command(save, "v", TRANSFER("a", "c", "fuel") "}");
        assert_totals_kept(save, before);
        assert_tanks(save, 2, "fuel", 5, 15, 100);
    }
}

static void a_transfer_that_cannot_be_made_is_refused(void **state) {
    train line = {"'resources': {'fuel': {'amount': 10, 'capacity': 100},"
                  "'solid_fuel': {'capacity': 5}, 'water': {'capacity': 5}}",
                  "'resources': {'fuel': {'amount': 95, 'capacity': 100},"
                  "'solid_fuel': {'amount': 0, 'capacity': 5}}",
                  .c = "'resources': {'fuel': {'amount': 50, 'capacity': 100, 'locked': true}}"};
    game *save = with_train(state, line);
    refuses_command(save, 422, "/from", "v", TRANSFER("x", "b", "fuel") "}");
    refuses_command(save, 422, "/to", "v", TRANSFER("a", "x", "fuel") "}");
    refuses_command(save, 422, "/to", "v", TRANSFER("a", "a", "fuel") "}");
    refuses_command(save, 422, "/from", "v", TRANSFER("b", "a", "water") "}");
    refuses_command(save, 422, "/to", "v", TRANSFER("a", "b", "water") "}");
    refuses_command(save, 422, "/resource", "v", TRANSFER("a", "b", "solid_fuel") "}");
    refuses_command(save, 422, "/amount", "v", TRANSFER("a", "b", "fuel") ", 'amount': 0}");
    refuses_command(save, 409, "/from", "v", TRANSFER("c", "a", "fuel") "}");
    refuses_command(save, 409, "/to", "v", TRANSFER("a", "c", "fuel") "}");
    assert_contains(
        refuses_command(save, 409, "/amount", "v", TRANSFER("a", "b", "fuel") ", 'amount': 6}"),
        "room for");
    command(save, "v", TRANSFER("b", "a", "fuel") ", 'amount': 90}");
    command(save, "v", TRANSFER("a", "b", "fuel") ", 'amount': 90}");
    command(save, "v", "{'type': 'set', 'part': 'c', 'resource': 'fuel', 'locked': false}");
    assert_contains(
        refuses_command(save, 409, "/amount", "v", TRANSFER("a", "c", "fuel") ", 'amount': 11}"),
        "left");
}

static void a_dumped_surplus_goes_down_pipes_before_it_is_vented(void **state) {
    train line = {TANK("fuel", 100) ", 'components': [{'type': 'converter',"
                                    "'outputs': {'fuel': 2}, 'dump': ['fuel']}]",
                  TANK("fuel", 100) "," USES("fuel", 1),
                  TANK("fuel", 0),
                  SEALED,
                  SEALED,
                  .pipes = "{'from': 'a', 'to': 'b'}"};
    assert_tanks(with_train(state, line), 50, "fuel", 100, 100, 0);
    line.b = TANK("fuel", 0);
    assert_tanks(with_train(state, line), 20, "fuel", 100, 40, 0);
}

/* The centre of mass goes from 0.75 m along the train to its middle, which is exact. */
static void parts_stay_where_they_are_as_a_tank_is_vented(void **state) {
    for (int physical = 0; physical < 2; physical++) {
        game *save = with_train(state, (train){BOOSTER, TANK("ore", 0), .c = TANK("ore", 0)});
        game_observe(save, physical ? "['v']" : "[]");
        game_advance(save, 50);
        assert_near(number_at(game_state(save, "v"), "mass"), 350, AMOUNT_ERROR);
        game_advance(save, 200);
        assert_vec3_near(vector_at(game_state(save, "v"), "position"), (vec3){0, 0, 0.25}, 1e-12);
        assert_json(game_state(save, "v"), "", "{'mass': 300, 'velocity': [0, 0, 0]}");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(piped_resources_cross_only_crossfeed_edges),
        game_test(vessel_resources_cross_every_edge_and_part_ones_none),
        game_test(asparagus_drains_from_the_outside_in),
        game_test(a_pipe_carries_no_more_than_its_rate),
        game_test(a_ring_of_pipes_is_one_pool),
        game_test(a_pipe_that_names_a_resource_carries_no_other),
        game_test(a_split_cuts_a_pipe),
        game_test(tanks_drain_by_their_contents_and_fill_by_their_room),
        game_test(a_locked_tank_is_left_alone_until_it_is_unlocked),
        game_test(a_transfer_keeps_the_centre_of_mass_and_both_momenta),
        game_test(a_transfer_that_cannot_be_made_is_refused),
        game_test(a_dumped_surplus_goes_down_pipes_before_it_is_vented),
        game_test(parts_stay_where_they_are_as_a_tank_is_vented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
