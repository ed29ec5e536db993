/* Vessels in AIRLESS whose troubles come at times that can be worked out by hand. */
#ifndef TESTS_SERVICE_REPORT_TROUBLES_H
#define TESTS_SERVICE_REPORT_TROUBLES_H

#include <string.h>

#include "tests/service/supplies.h"

#define DAY 86400.0

/* At rest at twice the Planet's radius, over its pole. */
#define FALLING "'state': {'body': 'Planet', 'position': [0, 0, 12e5], 'velocity': [0, 0, 0]}"

/* Kepler's radial fall to half the distance: 636 s. It ends at 2426 m/s. */
#define FALL_TIME (sqrt(12e5 * 12e5 * 12e5 / (2 * PLANET_GM)) * (0.5 + PI / 4))

/* Launches a vessel whose battery is empty after `lasts` [s]. */
static inline void launch_draining(game *save, const char *id, const char *name, double lasts) {
    const char *battery = workspace_format(save->space, "'charge': {'capacity': %s}", EXACT(lasts));
    game_launch(save, id, cabin(save, battery, "{'type': 'converter', 'inputs': {'charge': 1}}"),
                "'name': '%s', " LOW_ORBIT, name);
}

static inline const char *report_text(game *save, const char *query) {
    game_reply reply =
        game_request(save, "GET", workspace_format(save->space, "/report?%s", query), NULL);
    assert_int_equal(reply.head.status, 200);
    return reply.text;
}

#endif
