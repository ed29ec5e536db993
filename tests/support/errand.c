#include "tests/support/errand.h"

#include <curl/curl.h>
#include <pthread.h>
#include <stdlib.h>

#include "schema/base/buffer.h"

static const long REQUEST_SECONDS = 120;

/* It is not the workspace's, because its thread outlives a test that fails. */
struct errand {
    workspace *space;
    pthread_t thread;
    CURL *transfer;
    struct curl_slist *headers;
    buffer body;
    long status;
    _Atomic bool ended;
};

static size_t collect(char *bytes, size_t size, size_t count, void *out) {
    buffer_append(out, bytes, size * count);
    return size * count;
}

static void *run(void *context) {
    errand *request = context;
    if (curl_easy_perform(request->transfer) == CURLE_OK) {
        curl_easy_getinfo(request->transfer, CURLINFO_RESPONSE_CODE, &request->status);
    }
    request->ended = true;
    return NULL;
}

errand *errand_start(const service *running, const char *path, const char *body) {
    return errand_send(running, "POST", path, body, NULL);
}

errand *errand_send(const service *running, const char *method, const char *path, const char *body,
                    const char *header) {
    errand *request = calloc(1, sizeof *request);
    if (!request) {
        abort();
    }
    workspace *space = request->space = running->process.space;
    CURL *transfer = request->transfer = curl_easy_init();
    curl_easy_setopt(transfer, CURLOPT_URL, workspace_format(space, "%s%s", running->url, path));
    curl_easy_setopt(transfer, CURLOPT_COPYPOSTFIELDS, body);
    curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, method);
    request->headers = header ? curl_slist_append(NULL, header) : NULL;
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, request->headers);
    curl_easy_setopt(transfer, CURLOPT_PROXY, "");
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, REQUEST_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, &request->body);
    assert_int_equal(pthread_create(&request->thread, NULL, run, request), 0);
    return request;
}

bool errand_has_ended(const errand *request) {
    return request->ended;
}

http_reply errand_finish(errand *request) {
    pthread_join(request->thread, NULL);
    const char *text = workspace_format(request->space, "%s", buffer_text(&request->body));
    http_reply reply = {(int)request->status, "", text, workspace_parse(request->space, text)};
    curl_easy_cleanup(request->transfer);
    curl_slist_free_all(request->headers);
    buffer_release(&request->body);
    free(request);
    return reply;
}
