#include "tests/fuzz/service.h"

#include <stdio.h>
#include <stdlib.h>

#include "schema/codec/document.h"
#include "service/world/run.h"
#include "storage/files.h"
#include "storage/folder/folder.h"

/* A whole allowance would take minutes under the sanitizers. */
static const double WORK_SHARE = 2e-4;

static host *saves;
static kernel *ephemeris;
static const route *asked;

static void close_host(void) {
    host_close(saves);
    kernel_free(ephemeris);
}

host *service_host(void) {
    error err = {0};
    if (!saves) {
        REQUIRE_OK(kernel_load(SOURCE_DIR "/tests/data/spk/types.bsp", &ephemeris, &err), &err);
        const host_def def = {
            .data = fuzz_folder(), .threads = 1, .kernels = {(const kernel *const *)&ephemeris, 1}};
        REQUIRE_OK(host_open(&def, &saves, &err), &err);
        REQUIRE(atexit(close_host) == 0);
    }
    return saves;
}

static void found_small_save(void) {
    static const char SAVE[] =
        "{\"id\": \"" SMALL_SAVE "\", \"epoch\": \"J2000\", \"system\": {\"bodies\": ["
        "{\"name\": \"Kerbin\", \"gm\": 3.5e12, \"radius\": 6e5, \"luminosity\": 1e18},"
        "{\"name\": \"Mun\", \"parent\": \"Kerbin\", \"gm\": 6.5e10, \"radius\": 2e5,"
        " \"rotation_period\": 1.4e5, \"atmosphere\": {\"depth\": 1e4},"
        " \"orbit\": {\"semi_major_axis\": 1.2e7, \"eccentricity\": 0}}]}}";
    static const char VESSELS[] =
        "[{\"id\": \"v\", \"design\": {\"parts\": [{\"id\": \"core\", \"ref\": \"capsule\"}]},"
        "  \"orbit\": {\"body\": \"Mun\", \"altitude\": 1e5}},"
        " {\"id\": \"w\", \"design\": {\"parts\": [{\"id\": \"core\", \"ref\": \"capsule\"}]},"
        "  \"propagator\": \"custom\", \"near\": {\"vessel\": \"v\", \"offset\": [9, 0, 0]}}]";
    REQUIRE(service_ask("POST", "/v1/saves", SAVE) == HTTP_CREATED);
    REQUIRE(service_ask("POST", "/v1/saves/" SMALL_SAVE "/vessels", VESSELS) == HTTP_CREATED);
}

/* Copying the file back is many times quicker than making it again. */
void service_make_small_save(void) {
    static buffer image;
    char path[PATH_MAX];
    error err = {0};
    REQUIRE_OK(path_format(path, &err, "%s/" SMALL_SAVE ".db", fuzz_folder()), &err);
    if (image.length == 0) {
        found_small_save();
        host_let_go(saves);
        REQUIRE_OK(file_read(path, BUFFER_MOST_BYTES, &image, &err), &err);
    } else {
        REQUIRE_OK(host_delete(saves, SMALL_SAVE, NULL, NULL, &err), &err);
        REQUIRE_OK(file_create(path, &image, &err), &err);
    }
}

void service_make_full_save(void) {
    archive_record archive;
    arena memory = {0};
    error err = {0};
    REQUIRE_OK(folder_read(SOURCE_DIR "/tests/fixtures/format-1", &archive, &memory, &err), &err);
    REQUIRE_OK(host_import(service_host(), FULL_SAVE, &archive, false, &memory, &err), &err);
    arena_release(&memory);
}

static status handle_sparingly(call *request, error *err) {
    if (request->live) {
        world_ration(request->live, WORK_SHARE);
    }
    return asked->handle(request, err);
}

/* Some names have "inf" or "nan" in them, but none is only that. */
static bool has_word(const char *text, const char *word) {
    static const char EDGES[] = " ,\"-\r\n";
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        if (at > text && strchr(EDGES, at[-1]) && strchr(EDGES, at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

static void require_well_formed(const api_reply *reply) {
    const char *text = buffer_text(&reply->body);
    if (reply->status >= HTTP_INTERNAL_ERROR) {
        fuzz_fail(__FILE__, __LINE__, text);
    }
    if (reply->content_type && strstr(reply->content_type, "json")) {
        json_t *tree = NULL;
        error err = {0};
        REQUIRE_OK(document_parse(text, reply->body.length, &tree, &err), &err);
        json_decref(tree);
    } else if (reply->route && reply->route->other_types) {
        REQUIRE(strlen(text) == reply->body.length);
        REQUIRE(!has_word(text, "nan") && !has_word(text, "inf"));
    }
}

int service_handle(api_request request) {
    api_reply reply;
    asked = route_find(request.method, request.target);
    route sparing = asked ? *asked : (route){0};
    sparing.handle = handle_sparingly;
    route_handle(service_host(), asked ? &sparing : NULL, &request, &reply);
    require_well_formed(&reply);
    buffer_release(&reply.body);
    return reply.status;
}

int service_ask(const char *method, const char *target, const char *body) {
    return service_handle((api_request){
        .method = method, .target = target, .body = body, .body_length = strlen(body)});
}

static status run_sparingly(world *live, void *seconds, error *err) {
    run_plan plan = {world_save(live)->time.seconds + *(double *)seconds, INFINITY,
                     .bounded = true};
    world_ration(live, WORK_SHARE);
    TRY(world_resolve_time(live, (moment){.seconds = plan.target}, &plan.target, err));
    return world_run_plan(live, &plan, err);
}

void service_pass_time(double seconds) {
    error err = {0};
    fuzz_accepted(host_write(saves, SMALL_SAVE, run_sparingly, &seconds, &err), &err);
}

void service_require_sound(void) {
    const api_request request = {.method = "GET", .target = "/v1/saves/" SMALL_SAVE "/check"};
    api_reply reply;
    api_handle(saves, &request, &reply);
    if (!strstr(buffer_text(&reply.body), "\"problems\":[]")) {
        fuzz_fail(__FILE__, __LINE__, buffer_text(&reply.body));
    }
    buffer_release(&reply.body);
}
