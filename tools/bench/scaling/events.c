/* More events: ten vessels that each make a small burn every hour, for longer. Alarms ring between
 * the burns. */
#include <stdio.h>

#include "tools/bench/scaling/series.h"

enum { VESSELS = 10, HOUR = 3600 /* s */, TEXT_SIZE = 64 };

static const char DESIGN[] =
    "{\"id\": \"tug\", \"parts\": [{\"id\": \"hull\", \"shape\": {\"type\": \"sphere\", "
    "\"radius\": 1}, \"resources\": {\"fuel\": {\"capacity\": 1000}}, \"components\": [{\"type\": "
    "\"control\"}, {\"type\": \"engine\", \"active\": true, \"thrust\": 1e4, \"isp\": 300, "
    "\"propellants\": {\"fuel\": 1}}]}]}";

static status launch(trial *now, error *err) {
    TRY(trial_create(now, err));
    buffer_append_text(&now->text, DESIGN);
    TRY(trial_post(now, SAVE "/designs", err));
    for (int i = 0; i < VESSELS; i++) {
        buffer_append_format(&now->text,
                             "{\"id\": \"v%d\", \"design\": \"tug\", \"orbit\": {\"body\": "
                             "\"Kerbin\", \"altitude\": %de5}}",
                             i, i + 2);
        TRY(trial_post(now, SAVE "/vessels", err));
    }
    return STATUS_OK;
}

static status plan_burns(trial *now, error *err) {
    for (int vessel = 0; vessel < VESSELS; vessel++) {
        buffer_append_text(&now->text, "[");
        for (size_t i = 0; i < now->size; i++) {
            trial_separate(now, i);
            buffer_append_format(&now->text,
                                 "{\"type\": \"burn\", \"impulsive\": true, "
                                 "\"delta_v\": [0.1, 0, 0], \"at\": %zu}",
                                 HOUR * i + HOUR / 2);
        }
        buffer_append_text(&now->text, "]");
        char target[TEXT_SIZE];
        snprintf(target, sizeof target, SAVE "/vessels/v%d/commands", vessel);
        TRY(trial_post(now, target, err));
    }
    return STATUS_OK;
}

static status set_alarms(trial *now, error *err) {
    for (size_t i = 1; i <= now->size; i++) {
        buffer_append_format(&now->text, "{\"time\": %zu}", HOUR * i);
        TRY(trial_post(now, SAVE "/alarms", err));
    }
    return STATUS_OK;
}

static status advance(trial *now, error *err) {
    char duration[TEXT_SIZE];
    snprintf(duration, sizeof duration, "%zuh", now->size);
    return trial_advance(now, duration, err);
}

const series EVENTS_SERIES = {"events",
                              100,
                              {{NULL, launch},
                               {"plan", plan_burns},
                               {NULL, set_alarms},
                               {"advance", advance},
                               {"report", trial_report},
                               {"export", trial_export},
                               {"import", trial_import}}};
