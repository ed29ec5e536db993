/* Random requests of every kind, many of them refused, to two saves. One runs straight through; its
 * twin is sliced, restarted, and exported and imported. They must tell one story (the first law),
 * no change of mode may move anything (the second), and the save must stay sound throughout. */
#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "storage/folder/folder.h"
#include "tests/faults/soundness.h"
#include "tests/service/couplings.h"
#include "tests/service/steering.h"
#include "tests/service/twins.h"

enum { FIRST_VESSELS = 5, OPERATIONS = 120, MOST_THREADS = 3 };

typedef struct tale {
    random_source source;
    game *whole, *sliced;
    workspace *space;
    const char *placement; /* Of a vessel that has no neighbour to start beside. */
    bool unruly;           /* Vessels are also pinned, moved by hand and given false masses. */
    double now;
    int launches, splits, dockings, refusals;
} tale;

static bool one_in(tale *story, int count) {
    return random_below(&story->source, count) == 0;
}

static const char *pick_id(tale *story, const json_t *items) {
    int count = (int)json_array_size(items);
    return count == 0 || one_in(story, 20)
               ? "nobody"
               : text_at(json_array_get(items, (size_t)random_below(&story->source, count)), "id");
}

static const char *pick_vessel(tale *story) {
    return pick_id(story, game_list(story->whole, "/vessels"));
}

/* Returns whether it was carried out. If not, nothing may have changed. */
static bool ask(tale *story, const char *method, const char *path, const char *body) {
    const char *before = game_export(story->whole);
    if (tell_both(story, method, path, body) < 300) {
        return true;
    }
    story->refusals++;
    assert_same_text(game_export(story->whole), before);
    return false;
}

#define VESSEL_PATH(story, id, rest) workspace_format((story)->space, "/vessels/%s%s", id, rest)
#define order_vessel(story, id, ...)                                                               \
    ask(story, "POST", VESSEL_PATH(story, id, "/commands"), json_text((story)->space, __VA_ARGS__))

static void launch(tale *story) {
    double mass = random_uniform(&story->source, 50, 500);
    const char *design = one_in(story, 3) ? pod(story->whole, mass, "") : ferry(story->whole, mass);
    vec3 offset = vec3_scale(6, vec3_unit(random_vec3(&story->source, 1)));
    offset.z = fabs(offset.z); /* Never below a neighbour over a north pole. */
    vec3 drift = random_vec3(&story->source, 0.2), spin = random_vec3(&story->source, 0.1);
    quat rotation = random_rotation(&story->source);
    const char *place =
        story->launches == 0 || one_in(story, 8)
            ? story->placement
            : json_text(story->space, "'near': {'vessel': '%s', 'offset': %s, 'velocity': %s}",
                        pick_vessel(story), EXACT(offset), EXACT(drift));
    ask(story, "POST", "/vessels",
        json_text(story->space,
                  "{'id': 'v%d', 'design': %s, %s, 'rotation': %s, 'angular_velocity': %s}",
                  story->launches++, design, place, EXACT(rotation), EXACT(spin)));
}

static void split(tale *story) {
    const char *id = pick_vessel(story);
    const json_t *graph =
        game_request(story->whole, "GET", VESSEL_PATH(story, id, "/graph"), NULL).json;
    story->splits += order_vessel(story, id, "{'type': 'decouple', 'edge': '%s'}",
                                  pick_id(story, tree_at(graph, "edges")));
}

/* Most pairs are too far apart or have no free port, so a few are tried. */
static void dock(tale *story) {
    bool docked = false;
    for (int tries = 0; tries < 4 && !docked; tries++) {
        const char *id = pick_vessel(story), *target = pick_vessel(story);
        docked = order_vessel(story, id, "{'type': 'dock', 'target': '%s'}", target);
    }
    story->dockings += docked;
}

static void undock(tale *story) {
    const char *id = pick_vessel(story);
    order_vessel(story, id, "{'type': 'undock', 'impulse': 20}");
}

static void observe(tale *story) {
    const char *path = workspace_format(story->space, "/observers/%s", pick_vessel(story));
    ask(story, one_in(story, 2) ? "DELETE" : "PUT", path, NULL);
}

static void change_ranges(tale *story) {
    static const char *const settings[] = {"'physics_range': {'load': 4, 'unload': 5}",
                                           "'physics_range': {'load': 900, 'unload': 1000}",
                                           "'sleep': true", "'sleep': false", "'step': 0.05"};
    ask(story, "PATCH", "", json_text(story->space, "{'settings': {%s}}", PICK(story, settings)));
}

static void switch_propagator(tale *story) {
    const char *path = VESSEL_PATH(story, pick_vessel(story), "");
    ask(story, "PATCH", path,
        json_text(story->space, "{'propagator': '%s'}",
                  one_in(story, 3) ? "rigid_body" : "physics"));
}

static void send_command(tale *story) {
    static const char *const commands[] = {"'set', 'edge': 'elbow', 'position': 0.4",
                                           "'set', 'part': 'tank', 'resource': 'fuel'",
                                           "'decouple', 'edge': 'bolt', 'after': 0.3",
                                           "'undock', 'after': 0.11",
                                           "'dock', 'target': 'v0', 'after': 0.2",
                                           "'swap_part', 'part': 'port', 'ref': 'docking-port'",
                                           "'stage'",
                                           "'no such command'"};
    const char *id = pick_vessel(story);
    order_vessel(story, id, "{'type': %s}", PICK(story, commands));
}

static void push(tale *story) {
    const char *path = VESSEL_PATH(story, pick_vessel(story), "/effects/push");
    vec3 force = random_vec3(&story->source, 60);
    double end = story->now + random_uniform(&story->source, 0.01, 2);
    ask(story, "PUT", path,
        json_text(story->space, "{'type': 'force', 'part': 'tank', 'value': %s, 'end': %s}",
                  EXACT(force), EXACT(end)));
}

static void edit(tale *story) {
    const char *id = pick_vessel(story);
    if (!story->unruly) {
        ask(story, "PATCH", VESSEL_PATH(story, id, ""),
            json_text(story->space, "{'name': 'At %g', 'meta': {'n': [1]}}", story->now));
    } else if (one_in(story, 4)) {
        order_vessel(story, id, "{'type': '%s'}", one_in(story, 2) ? "pin" : "unpin");
    } else if (one_in(story, 6)) {
        ask(story, "PATCH", VESSEL_PATH(story, id, ""), "{\"mass_override\": {\"mass\": 700}}");
    } else {
        order next = random_order(story->space, &story->source, id, story->now);
        ask(story, next.method, next.path, next.body);
    }
}

static void delete_vessel(tale *story) {
    ask(story, "DELETE", VESSEL_PATH(story, pick_vessel(story), ""), NULL);
}

/* The first command is good, and must be undone when the second fails. */
static void fail_half_way(tale *story) {
    const char *id = pick_vessel(story);
    assert_false(order_vessel(story, id,
                              "[{'type': 'decouple', 'edge': 'elbow'},"
                              "{'type': 'decouple', 'edge': 'none'}]"));
}

static void pass_through_a_folder(game *save) {
    const char *text = game_export(save);
    arena *memory = &save->space->memory;
    archive_record written, read;
    buffer again = {0};
    error err;
    if (decode_document(&ARCHIVE_RECORD, text, strlen(text), &written, memory, &err) != STATUS_OK ||
        folder_write("folder", &written, &err) != STATUS_OK ||
        folder_read("folder", &read, memory, &err) != STATUS_OK ||
        encode_document(&again, &ARCHIVE_RECORD, &read, false, &err) != STATUS_OK) {
        fail_msg("%s", err.detail);
    }
    game_import(save, buffer_text(&again));
    buffer_release(&again);
}

static void interrupt(tale *story) {
    game *save = story->sliced;
    require_sound(save->database);
    if (one_in(story, 10)) {
        pass_through_a_folder(save);
    } else if (one_in(story, 3)) {
        game_import(save, game_export(save));
    } else {
        game_get(save, "/states?time=%s", EXACT(story->now + 0.1));
        save->simd = (simd_level)random_below(&story->source, (int)simd_best_level() + 1);
        save->threads = 1 + (size_t)random_below(&story->source, MOST_THREADS);
        game_restart(save);
    }
}

static void advance(tale *story) {
    double to = story->now + random_uniform(&story->source, 0, one_in(story, 6) ? 6 : 0.5);
    game_advance(story->whole, to);
    while (one_in(story, 2)) {
        story->now = random_uniform(&story->source, story->now, to);
        game_advance(story->sliced, story->now);
        interrupt(story);
    }
    story->now = number_at(game_advance(story->sliced, to), "to");
}

static const struct {
    void (*carry_out)(tale *story);
    bool keeps_totals;
} KINDS[] = {
    {launch, false},       {launch, false},        {advance, false},      {advance, false},
    {advance, false},      {send_command, false},  {push, false},         {edit, false},
    {edit, false},         {delete_vessel, false}, {split, true},         {dock, true},
    {dock, true},          {undock, true},         {observe, true},       {observe, true},
    {change_ranges, true}, {interrupt, true},      {fail_half_way, true}, {switch_propagator, true},
};

/* Round-off grows with the distance from the origin and with the speed. */
static void check_totals(totals after, totals before) {
    double reach = 100 + vec3_length(before.moment) / fmax(before.mass, 1);
    double speed = 1 + vec3_length(before.linear) / fmax(before.mass, 1);
    double tolerance = 1e-12 * before.mass;
    assert_near(after.mass, before.mass, tolerance);
    assert_vec3_near(after.moment, before.moment, tolerance * reach);
    assert_vec3_near(after.linear, before.linear, tolerance * speed);
    assert_vec3_near(after.angular, before.angular, tolerance * reach * speed);
}

static void check_log(tale *story) {
    json_t *events = game_list(story->whole, "/events");
    for (size_t i = 1; i < json_array_size(events); i++) {
        const json_t *earlier = json_array_get(events, i - 1), *later = json_array_get(events, i);
        assert_true(number_at(earlier, "seq") < number_at(later, "seq"));
        assert_true(number_at(earlier, "time") <= number_at(later, "time"));
        assert_true(number_at(later, "time") <= story->now);
    }
}

static void play(void **state, tale story, const char *record) {
    story.whole = game_new(state, "%s", record);
    story.sliced = game_new(state, "%s", record);
    story.space = story.whole->space;
    while (story.launches < FIRST_VESSELS) {
        launch(&story);
    }
    for (int i = 0; i < OPERATIONS; i++) {
        int kind = random_below(&story.source, (int)COUNT_OF(KINDS));
        bool is_weighed = KINDS[kind].keeps_totals && !story.unruly;
        totals before = is_weighed ? totals_of(story.sliced) : (totals){0};
        KINDS[kind].carry_out(&story);
        if (is_weighed) {
            check_totals(totals_of(story.sliced), before);
        }
        assert_same_text(game_export(story.sliced), game_export(story.whole));
    }
    check_log(&story);
    print_message("%d splits, %d dockings, %d refusals\n", story.splits, story.dockings,
                  story.refusals);
    assert_true(story.refusals > 0 && count_at(game_list(story.whole, "/events"), "") > 0);
}

static void in_the_void(void **state) {
    play(state,
         (tale){random_start(__func__),
                .placement = "'state': {'body': 'Void', 'position': [3, 0, 0]}"},
         VOID);
}

#define LOW_ORBIT "'orbit': {'body': 'Planet', 'altitude': 1e5}"

static void in_orbit(void **state) {
    play(state, (tale){random_start(__func__), .placement = LOW_ORBIT}, AIRLESS);
}

static void unruly_in_orbit(void **state) {
    play(state, (tale){random_start(__func__), .placement = LOW_ORBIT, .unruly = true},
         "{'system': " RUGGED_SYSTEM "}");
}

static void unruly_near_the_ground(void **state) {
    play(state,
         (tale){random_start(__func__), .unruly = true,
                .placement = "'state': {'body': 'Moon', 'position': [0, 0, 200004]}"},
         "{'system': " RUGGED_SYSTEM "}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(in_the_void),
        game_test(in_orbit),
        game_test(unruly_in_orbit),
        game_test(unruly_near_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
