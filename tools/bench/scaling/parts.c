/* More parts: one observed vessel, whose tanks form a binary tree and feed an engine for every
 * hundred of them. Its edges are all rigid, or all flexible. */
#include "tools/bench/scaling/series.h"

enum { ROW_LENGTH = 22, TANKS_AN_ENGINE = 100 };

static const char ENGINE[] = "{\"type\": \"engine\", \"active\": true, \"thrust\": 1e4, "
                             "\"isp\": 300, \"propellants\": {\"fuel\": 1}}";

static void write_parts(trial *now) {
    for (size_t i = 0; i < now->size; i++) {
        trial_separate(now, i);
        buffer_append_format(
            &now->text,
            "{\"id\": \"p%zu\", \"position\": [%zu, %zu, %zu], \"mass\": 100, "
            "\"shape\": {\"type\": \"box\", \"size\": [0.9, 0.9, 0.9]}, "
            "\"resources\": {\"fuel\": {\"capacity\": 100}}, \"components\": [%s]}",
            i, i % ROW_LENGTH, i / ROW_LENGTH % ROW_LENGTH, i / ROW_LENGTH / ROW_LENGTH,
            i % TANKS_AN_ENGINE == 0 ? ENGINE : "");
    }
}

static void write_edges(trial *now, const char *joint) {
    for (size_t i = 1; i < now->size; i++) {
        trial_separate(now, i - 1);
        buffer_append_format(
            &now->text,
            "{\"id\": \"e%zu\", \"parent\": \"p%zu\", \"child\": \"p%zu\", \"joint\": %s}", i,
            (i - 1) / 2, i, joint);
    }
}

static status launch(trial *now, const char *joint, error *err) {
    buffer_append_text(&now->text, "{\"id\": \"v\", \"orbit\": {\"body\": \"Kerbin\", "
                                   "\"altitude\": 2e5}, \"design\": {\"parts\": [");
    write_parts(now);
    buffer_append_text(&now->text, "], \"edges\": [");
    write_edges(now, joint);
    buffer_append_text(&now->text, "]}}");
    TRY(trial_post(now, SAVE "/vessels", err));
    return scratch_request(now->saves, "PUT", NULL, err, SAVE "/observers/v");
}

static status launch_rigid(trial *now, error *err) {
    return launch(now, "{\"type\": \"rigid\"}", err);
}

static status launch_flexible(trial *now, error *err) {
    return launch(now, "{\"type\": \"flexible\", \"stiffness\": 1e12, \"angular_stiffness\": 1e12}",
                  err);
}

static status burn(trial *now, error *err) {
    buffer_append_text(&now->text, "{\"type\": \"throttle\", \"value\": 1}");
    TRY(trial_post(now, SAVE "/vessels/v/commands", err));
    return trial_advance(now, "1s", err);
}

static status cut_in_two(trial *now, error *err) {
    buffer_append_text(&now->text, "{\"type\": \"decouple\", \"edge\": \"e1\"}");
    return trial_post(now, SAVE "/vessels/v/commands", err);
}

const series PARTS_SERIES = {"parts",
                             1000,
                             {{NULL, trial_create},
                              {"launch", launch_rigid},
                              {"burn", burn},
                              {"cut", cut_in_two},
                              {"export", trial_export},
                              {"import", trial_import}}};

const series JOINTS_SERIES = {
    "joints",
    1000,
    {{NULL, trial_create}, {"launch", launch_flexible}, {"burn", burn}, {"cut", cut_in_two}}};
