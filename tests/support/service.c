#include "tests/support/service.h"

#include <curl/curl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/buffer.h"

#define ORIGIN "http://127.0.0.1:"
#define ANNOUNCEMENT "listening on " ORIGIN

enum { MOST_WORDS = 32 };
static const long REQUEST_SECONDS = 120;

static void launch(workspace *space, service *running) {
    running->process = process_start(space, running->words, NULL);
    const char *output = "";
    for (int naps = 0; !strchr(output, '\n'); output = process_output(running->process)) {
        if (process_has_ended(running->process)) {
            fail_msg("the service did not start: %s", process_wait(running->process).errors);
        }
        process_nap(&naps);
    }
    assert_int_equal(strncmp(output, ANNOUNCEMENT, strlen(ANNOUNCEMENT)), 0);
    running->port = (int)strtol(output + strlen(ANNOUNCEMENT), NULL, 10);
    running->url = workspace_format(space, ORIGIN "%d", running->port);
}

service service_start(workspace *space, const char *const *flags) {
    static const char *const first[] = {VESSELD_BINARY, "serve", "--listen", "127.0.0.1:0"};
    const char **words = arena_allocate(&space->memory, MOST_WORDS, sizeof(const char *));
    assert_non_null(words);
    memcpy(words, first, sizeof first);
    for (size_t count = COUNT_OF(first); flags && *flags; flags++) {
        assert_true(count + 1 < MOST_WORDS);
        words[count++] = workspace_format(space, "%s", *flags);
    }
    service running = {.words = words};
    launch(space, &running);
    return running;
}

void service_stop(service *running) {
    outcome ended = process_end(running->process, SIGTERM);
    if (ended.code != 0) {
        fail_msg("the service exited with %d: %s", ended.code, ended.errors);
    }
}

void service_kill(service *running) {
    assert_int_equal(process_end(running->process, SIGKILL).code, -SIGKILL);
}

void service_restart(service *running) {
    launch(running->process.space, running);
}

static size_t collect(char *bytes, size_t size, size_t count, void *out) {
    buffer_append(out, bytes, size * count);
    return size * count;
}

static const char *keep(workspace *space, buffer *text) {
    const char *kept = arena_text(&space->memory, buffer_text(text), text->length);
    buffer_release(text);
    return kept;
}

static http_reply perform(workspace *space, CURL *transfer, CURLcode *result) {
    buffer headers = {0};
    buffer body = {0};
    long code = 0;
    curl_easy_setopt(transfer, CURLOPT_PROXY, "");
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, REQUEST_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(transfer, CURLOPT_HEADERFUNCTION, collect);
    curl_easy_setopt(transfer, CURLOPT_HEADERDATA, &headers);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, &body);
    *result = curl_easy_perform(transfer);
    curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &code);
    http_reply reply = {(int)code, keep(space, &headers), keep(space, &body), NULL};
    reply.json = workspace_parse(space, reply.text);
    return reply;
}

http_reply service_send(const service *running, const char *method, const char *path,
                        const char *body, size_t length, const char *const *headers) {
    workspace *space = running->process.space;
    struct curl_slist *lines = curl_slist_append(NULL, "Content-Type: application/json");
    for (; headers && *headers; headers++) {
        lines = curl_slist_append(lines, *headers);
    }
    CURL *transfer = curl_easy_init();
    assert_non_null(transfer);
    curl_easy_setopt(transfer, CURLOPT_URL, workspace_format(space, "%s%s", running->url, path));
    curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(transfer, CURLOPT_NOBODY, (long)(strcmp(method, "HEAD") == 0));
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, lines);
    if (body) {
        curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)length);
        curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, body);
    }
    CURLcode result = CURLE_OK;
    http_reply reply = perform(space, transfer, &result);
    curl_easy_cleanup(transfer);
    curl_slist_free_all(lines);
    if (result != CURLE_OK) {
        fail_msg("%s %s: %s", method, path, curl_easy_strerror(result));
    }
    return reply;
}

http_reply service_request(const service *running, const char *method, const char *path,
                           const char *body) {
    return service_send(running, method, path, body, body ? strlen(body) : 0, NULL);
}

json_t *service_check(const service *running, int code, const char *method, const char *path,
                      const char *body, const char *file, int line) {
    http_reply reply = service_request(running, method, path, body);
    if (reply.status != code) {
        print_error("%s %s gave %d, not %d: %s\n", method, path, reply.status, code, reply.text);
        _fail(file, line);
    }
    return reply.json;
}

const char *reply_header(workspace *space, http_reply reply, const char *name) {
    const char *start = workspace_format(space, "\n%s:", name);
    const char *value = strcasestr(reply.headers, start);
    if (!value) {
        return NULL;
    }
    value += strlen(start);
    value += strspn(value, " ");
    return arena_text(&space->memory, value, strcspn(value, "\r\n"));
}
