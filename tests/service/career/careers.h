/* What the tests of the career share. */
#ifndef TESTS_SERVICE_CAREER_CAREERS_H
#define TESTS_SERVICE_CAREER_CAREERS_H

#include "tests/service/couplings.h"
#include "tests/service/supplies.h"

#define DAY 86400.0

/* [s] Of times up to some weeks, found from constant rates: only round-off. */
#define TIME_ERROR 1e-8

#define create(save, path, ...) game_send(save, 201, "POST", path, __VA_ARGS__)
#define patch(save, path, ...) game_send(save, 200, "PATCH", path, __VA_ARGS__)
#define plan(save, id, ...) create(save, COMMANDS_OF(save, id), __VA_ARGS__)
#define events_of(save, type) game_list(save, "/events?type=%s", type)

/* Makes the resource and rate given, as text. */
#define SOURCE "{'type': 'converter', 'outputs': {'%s': %s}}"

static inline const char *mine(game *save, const char *rate) {
    return cabin(save, "'ore': {'amount': 0, 'capacity': 1000}",
                 workspace_format(save->space, SOURCE, "ore", rate));
}

#endif
