/* A save with a little of everything, for the tests that damage one. */
#ifndef TESTS_SERVICE_HARM_H
#define TESTS_SERVICE_HARM_H

#include <string.h>

#include "tests/service/couplings.h"
#include "tests/support/database.h"

#define sql(save, script) database_run((save)->space, (save)->database, script)

/* `bad` and `good` fly past the Moon, and `bad` has a past and a pilot. `b` is docked to `a`. */
static inline game *fleet_to_harm(void **state) {
    game *save = game_new(state, AIRLESS);
    game_send(save, 200, "PATCH", "/career", "{'funds': 1000}");
    game_send(save, 201, "POST", "/career/ledger", "{'amount': -250}");
    game_send(save, 201, "PUT", "/designs/ferry", "%s", ferry(save, 100));
    game_launch(save, "bad", "'ferry'", FLYBY ", 'name': 'Unlucky'");
    game_launch(save, "good", LOPSIDED, FLYBY);
    game_launch(save, "a", pod(save, 100, ""), CIRCLING, "2e5");
    game_launch(save, "b", pod(save, 50, ""), "'near': {'vessel': 'a', 'offset': [0, 0, 2]}");
    command(save, "a", "{'type': 'dock', 'target': 'b'}");
    game_send(save, 201, "POST", "/crew", "{'id': 'jeb', 'vessel': 'bad', 'supplies': {}}");
    game_advance(save, 10);
    game_send(save, 201, "PUT", "/vessels/bad/effects/nudge",
              "{'type': 'delta_velocity', 'value': [0, 0, 0.001]}");
    game_advance(save, 20);
    game_request(save, "POST", COMMANDS_OF(save, "bad"),
                 json_text(save->space, "{'type': 'decouple', 'edge': 'bolt', 'at': 100}"));
    assert_json(game_list(save, "/vessels/bad/plan"), "", "[{'at': 100}]");
    return save;
}

/* Infinity is written as SQLite has it. */
static inline void harm(game *save, const char *script) {
    game_restart(save);
    save->is_damaged = true;
    const char *infinity = strstr(script, "9e999");
    if (infinity && on_postgres()) {
        script = workspace_format(save->space, "%.*s'Infinity'::float8%s", (int)(infinity - script),
                                  script, infinity + strlen("9e999"));
    }
    sql(save, script);
}

#endif
