/* A request's target: against the pattern and query of every route, and then as a GET of a small
 * save, whose handlers read the ids, cursors and lists of fields in it. */
#include <stdlib.h>

#include "api/route.h"
#include "api/target.h"
#include "schema/codec/document.h"
#include "storage/files.h"
#include "tests/fuzz/fuzz.h"

static char folder[PATH_MAX];
static host *saves;

static void close_save(void) {
    host_close(saves);
    folder_remove(folder, &(error){0});
}

static int handle(const char *method, const char *target, const char *body) {
    api_request request = {
        .method = method, .target = target, .body = body, .body_length = strlen(body)};
    api_reply reply;
    api_handle(saves, &request, &reply);
    if (reply.content_type && strstr(reply.content_type, "json")) {
        json_t *tree = NULL;
        error err = {0};
        REQUIRE_OK(document_parse(reply.body.bytes, reply.body.length, &tree, &err), &err);
        json_decref(tree);
    }
    buffer_release(&reply.body);
    return reply.status;
}

static void open_save(void) {
    const char *temporary = getenv("TMPDIR");
    error err = {0};
    REQUIRE_OK(path_format(folder, &err, "%s/vesseld-XXXXXX", temporary ? temporary : "/tmp"),
               &err);
    REQUIRE(mkdtemp(folder));
    REQUIRE_OK(host_open(&(host_def){.data = folder, .threads = 1}, &saves, &err), &err);
    REQUIRE(atexit(close_save) == 0);
    REQUIRE(handle("POST", "/v1/saves", "{\"id\": \"s\", \"epoch\": \"J2000\"}") == HTTP_CREATED);
    REQUIRE(handle("POST", "/v1/saves/s/vessels",
                   "{\"id\": \"v\", \"design\": {\"parts\": [{\"shape\": {\"type\": \"sphere\", "
                   "\"radius\": 1}}]}, \"orbit\": {\"body\": \"Mun\", \"altitude\": 1e5}}") ==
            HTTP_CREATED);
}

static void match(const char *target, const route *row) {
    span parameters[TARGET_MOST_PARAMETERS];
    if (!target_matches(target, row->path, parameters)) {
        return;
    }
    arena memory = {0};
    error err = {0};
    void *query = NULL;
    for (size_t i = 0; i < TARGET_MOST_PARAMETERS; i++) {
        const char *text = NULL;
        if (fuzz_accepted(target_decode(parameters[i], &text, &memory, &err), &err)) {
            REQUIRE(strlen(text) <= parameters[i].length);
        }
    }
    fuzz_accepted(target_read_query(target, row->query, &query, &memory, &err), &err);
    arena_release(&memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { HTTP_FIRST_SERVER_ERROR = 500 };
    char *target = fuzz_text(data, size);
    if (!saves) {
        open_save();
    }
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            match(target, row);
        }
    }
    REQUIRE(handle("GET", target, "") < HTTP_FIRST_SERVER_ERROR);
    free(target);
    return 0;
}
