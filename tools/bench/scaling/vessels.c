/* More vessels: in the background, and awake in one bubble. */
#include "tools/bench/saves/crowd.h"
#include "tools/bench/scaling/series.h"

enum { ROW_LENGTH = 15, SPACING = 40 /* m */ };

static status launch_relays(trial *now, error *err) {
    return crowd_launch(now->saves, "s", (crowd_def){now->size, .crosses_mun = true}, err);
}

static status advance_days(trial *now, error *err) {
    return trial_advance(now, "10d", err);
}

static status list_states(trial *now, error *err) {
    return scratch_request(now->saves, "GET", NULL, err, SAVE "/states?limit=%zu", now->size);
}

const series VESSELS_SERIES = {"vessels",
                               500,
                               {{NULL, trial_create},
                                {"launch", launch_relays},
                                {"advance", advance_days},
                                {"list", list_states},
                                {"report", trial_report},
                                {"export", trial_export},
                                {"import", trial_import}}};

static status launch_observer(trial *now, error *err) {
    TRY(trial_create(now, err));
    buffer_append_text(&now->text, "{\"id\": \"probe\", \"parts\": [{\"id\": \"hull\", \"shape\": "
                                   "{\"type\": \"box\", \"size\": [1, 2, 3]}}]}");
    TRY(trial_post(now, SAVE "/designs", err));
    buffer_append_text(&now->text, "{\"id\": \"eye\", \"design\": \"probe\", "
                                   "\"orbit\": {\"body\": \"Kerbin\", \"altitude\": 2e5}}");
    TRY(trial_post(now, SAVE "/vessels", err));
    return scratch_request(now->saves, "PUT", NULL, err, SAVE "/observers/eye");
}

static status launch_neighbours(trial *now, error *err) {
    buffer_append_text(&now->text, "[");
    for (size_t i = 0; i < now->size; i++) {
        trial_separate(now, i);
        buffer_append_format(&now->text,
                             "{\"design\": \"probe\", \"angular_velocity\": [0.1, 0.2, 0.3], "
                             "\"near\": {\"vessel\": \"eye\", \"offset\": [%zu, %zu, %zu]}}",
                             SPACING * (1 + i % ROW_LENGTH),
                             SPACING * (i / ROW_LENGTH % ROW_LENGTH),
                             SPACING * (i / ROW_LENGTH / ROW_LENGTH));
    }
    buffer_append_text(&now->text, "]");
    return trial_post(now, SAVE "/vessels", err);
}

static status advance_seconds(trial *now, error *err) {
    return trial_advance(now, "2s", err);
}

const series BUBBLE_SERIES = {
    "bubble",
    300,
    {{NULL, launch_observer}, {"launch", launch_neighbours}, {"advance", advance_seconds}}};
