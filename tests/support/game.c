#include "tests/support/game.h"
#include "service/check/check.h"
#include "storage/files.h"
#include "tests/support/database.h"

#include <string.h>

typedef struct game_set {
    workspace *space;
    game *newest;
    int count;
} game_set;

int games_set_up(void **state) {
    if (workspace_set_up_bare(state) != 0) {
        return -1;
    }
    workspace *space = *state;
    game_set *games = arena_allocate(&space->memory, 1, sizeof *games);
    if (!games) {
        return -1;
    }
    *games = (game_set){.space = space};
    *state = games;
    return 0;
}

/* So every test of the service is also one of the invariants, and of the check's false alarms. */
static bool is_sound(const game *save) {
    check_record found = {0};
    error err = {0};
    depot saves;
    bool exists = false;
    if (save->is_damaged) {
        return true;
    }
    if (depot_open(save->folder, DEFAULT_LEASE, &saves, &err) != STATUS_OK) {
        return false;
    }
    status result = saves.kind->find(&saves, GAME_ID, NULL, &exists, &err);
    if (exists) {
        result = check_save_in(&saves, GAME_ID, (world_def){.simd = save->simd}, &found,
                               &save->space->memory, &err);
    }
    depot_close(&saves);
    for (size_t i = 0; i < found.problems.count; i++) {
        print_error("%s: %s\n", found.problems.items[i].place, found.problems.items[i].message);
    }
    return result == STATUS_OK && found.problems.count == 0;
}

workspace *games_workspace(void **state) {
    return ((game_set *)*state)->space;
}

int games_tear_down(void **state) {
    const game_set *games = *state;
    bool sound = true;
    for (game *save = games->newest; save; save = save->older) {
        host_close(save->saves);
        sound = is_sound(save) && sound;
    }
    *state = games->space;
    return workspace_tear_down(state) || !sound;
}

void game_restart(game *save) {
    host_close(save->saves);
    save->saves = NULL;
    host_def def = {.data = save->folder,
                    .simd = save->simd,
                    .threads = save->threads,
                    .kernels = save->kernels,
                    .calendar = save->calendar};
    assert_int_equal(host_open(&def, &save->saves, &(error){0}), STATUS_OK);
}

game *game_empty(void **state) {
    game_set *games = *state;
    return game_at(
        state, data_place(games->space, workspace_format(games->space, "data-%d", ++games->count)));
}

game *game_at(void **state, const char *data) {
    game_set *games = *state;
    workspace *space = games->space;
    game *save = arena_allocate(&space->memory, 1, sizeof *save);
    assert_non_null(save);
    *save = (game){.space = space,
                   .folder = data,
                   .database = database_of(space, data, GAME_ID),
                   .simd = simd_best_level(),
                   .older = games->newest};
    games->newest = save;
    game_restart(save);
    return save;
}

game *game_new(void **state, const char *pattern, ...) {
    game *save = game_empty(state);
    va_list arguments;
    va_start(arguments, pattern);
    json_t *record = workspace_parse(save->space, json_text_from(save->space, pattern, arguments));
    va_end(arguments);
    tree_set(save->space, record, "id", "'" GAME_ID "'");
    game_expect(HERE, save, 201, "POST", "/v1/saves", tree_text(save->space, record));
    return save;
}

game_reply game_request(game *save, const char *method, const char *path, const char *body) {
    bool whole = strncmp(path, "/v1/", strlen("/v1/")) == 0;
    api_request request = {
        .method = method,
        .target = whole ? path : workspace_format(save->space, "/v1/saves/" GAME_ID "%s", path),
        .body = body ? body : "",
        .body_length = body ? strlen(body) : 0};
    return game_handle(save, request);
}

game_reply game_handle(game *save, api_request request) {
    game_reply reply = {0};
    api_handle(save->saves, &request, &reply.head);
    reply.text = workspace_format(save->space, "%s", buffer_text(&reply.head.body));
    buffer_release(&reply.head.body);
    reply.json = workspace_parse(save->space, reply.text);
    return reply;
}

static game_reply exchange(call_site site, game *save, int code, const char *method,
                           const char *path, const char *body) {
    game_reply reply = game_request(save, method, path, body);
    if (reply.head.status != code) {
        print_error("%s %s %.400s\ngave %d, not %d: %.400s\n", method, path, body ? body : "",
                    reply.head.status, code, reply.text);
        _fail(site.file, site.line);
    }
    return reply;
}

json_t *game_expect(call_site site, game *save, int code, const char *method, const char *path,
                    const char *body) {
    return exchange(site, save, code, method, path, body).json;
}

const char *game_export(game *save) {
    return exchange(HERE, save, 200, "GET", "/export", NULL).text;
}

const char *game_expect_problem(call_site site, game *save, int code, const char *pointer,
                                const char *method, const char *path, const char *body) {
    const char *before = game_request(save, "GET", "/export", NULL).text;
    game_reply reply = exchange(site, save, code, method, path, body);
    assert_string_equal(reply.head.content_type, "application/problem+json");
    check_json(site.file, site.line, reply.json, "", "{'status': %d, 'pointer': %s}", code,
               pointer ? workspace_format(save->space, "'%s'", pointer) : "null");
    check_same_text(game_request(save, "GET", "/export", NULL).text, before, site.file, site.line);
    return text_at(reply.json, "detail");
}

json_t *game_collect(call_site site, game *save, const char *path) {
    json_t *items = workspace_parse(save->space, "[]");
    for (const char *target = path; target;) {
        json_t *page = game_expect(site, save, 200, "GET", target, NULL);
        assert_int_equal(json_array_extend(items, tree_at(page, "items")), 0);
        const char *next = json_string_value(tree_at(page, "next"));
        const char *joint = strchr(path, '?') ? "&" : "?";
        target = next ? workspace_format(save->space, "%s%scursor=%s", path, joint, next) : NULL;
    }
    return items;
}
