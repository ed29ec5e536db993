/* A save that a test plays through api_handle, in process, as any client would. Nothing here knows
 * how the simulation works inside. Each game has a host and a folder of its own, and the same id,
 * so that the exports of two can be compared byte for byte.
 *
 *     game *save = game_new(state, "{'system': 'void'}");
 *     game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[2, 0, 0]");
 *     game_advance(save, 10);
 *     assert_json(game_state(save, "v"), "position", "[20, 0, 0]");
 *
 * Bodies are patterns as in json.h. A path is under the save's own, unless it starts with "/v1/".
 * All text and trees belong to the workspace. */
#ifndef TESTS_SUPPORT_GAME_H
#define TESTS_SUPPORT_GAME_H

#include "api/api.h"
#include "tests/support/fixtures.h"
#include "tests/support/json.h"

/* A row of a cmocka table. The test hands its `state` to game_new. */
#define game_test(test) cmocka_unit_test_setup_teardown(test, games_set_up, games_tear_down)

#define GAME_ID "game"

typedef struct game {
    workspace *space;
    host *saves;
    const char *folder;       /* Or a PostgreSQL URL. */
    const char *database;     /* For database_run. */
    simd_level simd;          /* A change takes effect at the next restart. */
    kernel_set kernels;       /* Likewise. */
    size_t threads;           /* Likewise; 0 for one a core. */
    double (*calendar)(void); /* Likewise; null for the real one. */
    bool is_damaged;          /* On purpose. Any other save must pass a check when its test ends. */
    struct game *older;
} game;

typedef struct game_reply {
    api_reply head; /* Without its body. */
    const char *text;
    json_t *json; /* Null if the body is not JSON. */
} game_reply;

/* Where a failure is reported. */
typedef struct call_site {
    const char *file;
    int line;
} call_site;
#define HERE ((call_site){__FILE__, __LINE__})

int games_set_up(void **state);
int games_tear_down(void **state);

workspace *games_workspace(void **state);

/* Returns a host on a folder or a PostgreSQL URL. */
game *game_at(void **state, const char *data);

/* Returns a host with no saves, in the store that is under test. */
game *game_empty(void **state);

/* The same, with a save made from the record given. */
game *game_new(void **state, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* Closes the host, and opens another on the same folder. */
void game_restart(game *save);

/* Sends `body`, which may be null, exactly as it is, and checks nothing. */
game_reply game_request(game *save, const char *method, const char *path, const char *body);

/* The same, for a request with headers. */
game_reply game_handle(game *save, api_request request);

/* Each checks the reply's status, and gives its tree. */
#define game_send(save, code, method, path, ...)                                                   \
    game_expect(HERE, save, code, method, path, json_text((save)->space, __VA_ARGS__))
#define game_get(save, ...)                                                                        \
    game_expect(HERE, save, 200, "GET", workspace_format((save)->space, __VA_ARGS__), NULL)
#define game_delete(save, ...)                                                                     \
    game_expect(HERE, save, 204, "DELETE", workspace_format((save)->space, __VA_ARGS__), NULL)

/* Checks that a request gets a problem with that status and pointer (or none, for null), and that
 * it changes nothing. Gives the problem's detail. */
#define game_refuses(save, code, pointer, method, path, ...)                                       \
    game_expect_problem(HERE, save, code, pointer, method, path,                                   \
                        json_text((save)->space, __VA_ARGS__))
#define game_refuses_get(save, code, pointer, ...)                                                 \
    game_expect_problem(HERE, save, code, pointer, "GET",                                          \
                        workspace_format((save)->space, __VA_ARGS__), NULL)

/* Gives the items of every page of a list, as one array. */
#define game_list(save, ...) game_collect(HERE, save, workspace_format((save)->space, __VA_ARGS__))

/* Launches `design` (JSON: a design, or an id in quotes) with the further members given, which
 * include a placement. Gives the vessel's state. */
#define game_launch(save, id, design, ...)                                                         \
    tree_at(game_send(save, 201, "POST", "/vessels", "{'id': '%s', 'design': %s, %s}", id, design, \
                      workspace_format((save)->space, __VA_ARGS__)),                               \
            "state")

/* Advances to a time [s], and gives the reply. */
#define game_advance(save, to) game_send(save, 200, "POST", "/advance", "{'to': %s}", EXACT(to))

/* Replaces the observers with a JSON array of ids. */
#define game_observe(save, ids) game_send(save, 200, "PATCH", "", "{'observers': %s}", ids)

#define game_state(save, id) game_get(save, "/vessels/%s/state", id)
#define game_state_at(save, id, time) game_get(save, "/vessels/%s/state?time=%s", id, EXACT(time))
#define game_events(save, id, type) game_list(save, "/events?vessel=%s&type=%s", id, type)

/* Gives the whole save as text, and makes or replaces the save from such text. */
const char *game_export(game *save);
#define game_import(save, text) game_expect(HERE, save, 201, "POST", "/import?replace", text)

json_t *game_expect(call_site site, game *save, int code, const char *method, const char *path,
                    const char *body);
const char *game_expect_problem(call_site site, game *save, int code, const char *pointer,
                                const char *method, const char *path, const char *body);
json_t *game_collect(call_site site, game *save, const char *path);

#endif
