/* Requests that change a save, and then a moment of its time. Whatever was accepted must leave it
 * sound. The input is an object whose keys are a method and what follows the save's path:
 * {"PATCH /vessels/v": {...}}. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/invent.h"
#include "tests/fuzz/service.h"

#define PATH "/v1/saves/" SMALL_SAVE

enum { METHOD_SIZE = 8, MOST_REQUESTS = 8 };

static const double SECONDS = 0.05;

typedef struct request_line {
    char method[METHOD_SIZE], target[API_HEADER_SIZE];
    const route *row;
} request_line;

static request_line read_line(const char *key) {
    request_line line;
    int length = (int)strcspn(key, " ");
    snprintf(line.method, sizeof line.method, "%.*s", length, key);
    snprintf(line.target, sizeof line.target, PATH "%s", key + length + (key[length] == ' '));
    line.row = route_find(line.method, line.target);
    return line;
}

field fuzz_describe_member(const char *key) {
    const route *row = read_line(key).row;
    return (field){.type = row ? row->body : NULL};
}

/* An advance may be of any length, and the routes with no body have nothing to teach. */
static bool is_wanted(const route *row) {
    return row && route_is_of_save(row) && row->body && !row->may_start_job;
}

static bool send_member(const char *key, const json_t *body) {
    const request_line line = read_line(key);
    if (!is_wanted(line.row) || strchr("/?", line.target[strlen(PATH)]) == NULL) {
        return false;
    }
    char *text = json_dumps(body, JSON_COMPACT | JSON_ENCODE_ANY);
    REQUIRE(text);
    bool accepted = service_succeeded(service_ask(line.method, line.target, text));
    free(text);
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool is_fresh;
    json_t *tree = json_loadb((const char *)data, size, 0, NULL);
    if (!is_fresh) {
        service_make_small_save();
        is_fresh = true;
    }
    void *at = json_object_size(tree) <= MOST_REQUESTS ? json_object_iter(tree) : NULL;
    for (; at && send_member(json_object_iter_key(at), json_object_iter_value(at));
         at = json_object_iter_next(tree, at)) {
        is_fresh = false;
    }
    if (!is_fresh) {
        service_pass_time(SECONDS);
        service_ask("GET", PATH "/vessels", "");
        service_require_sound();
    }
    json_decref(tree);
    return 0;
}
