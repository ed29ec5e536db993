#include "tools/cli/client/remote.h"

#include <curl/curl.h>
#include <string.h>

#include "tools/cli/client/url.h"

/* The longest silence is far over an advance's budget, and leaves time for the largest import. */
static const long CONNECT_SECONDS = 10, SILENCE_SECONDS = 600;

static size_t receive(char *bytes, size_t size, size_t count, void *context) {
    buffer *body = context;
    buffer_append(body, bytes, size * count);
    return body->failure ? 0 : size * count;
}

static void describe_request(CURL *transfer, const api_request *request) {
    curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, request->method);
    if (strcmp(request->method, "HEAD") == 0) {
        curl_easy_setopt(transfer, CURLOPT_NOBODY, 1L);
    } else if (request->body) {
        curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_length);
        curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, request->body);
    }
}

static void describe_connection(CURL *transfer, const char *url) {
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, "vesseld/" VESSELD_VERSION);
    curl_easy_setopt(transfer, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(transfer, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(transfer, CURLOPT_LOW_SPEED_TIME, SILENCE_SECONDS);
    if (url_classify(url) != URL_ELSEWHERE) {
        curl_easy_setopt(transfer, CURLOPT_PROXY, "");
    }
}

/* libcurl's message names the host and port, and never a password in the URL. */
static status perform(CURL *transfer, api_reply *reply, bool *sent, error *err) {
    char message[CURL_ERROR_SIZE] = "";
    long request_bytes = 0;
    long code = 0;
    curl_easy_setopt(transfer, CURLOPT_ERRORBUFFER, message);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, &reply->body);
    CURLcode outcome = curl_easy_perform(transfer);
    curl_easy_setopt(transfer, CURLOPT_ERRORBUFFER, NULL);
    curl_easy_getinfo(transfer, CURLINFO_REQUEST_SIZE, &request_bytes);
    curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &code);
    *sent = request_bytes > 0;
    reply->status = (int)code;
    TRY(buffer_check(&reply->body, err));
    if (outcome != CURLE_OK) {
        return FAIL(err, STATUS_STORAGE, "%s: %s",
                    *sent ? "the service did not answer" : "cannot reach the service",
                    message[0] ? message : curl_easy_strerror(outcome));
    }
    return STATUS_OK;
}

status remote_send(const char *url, const char *token, const api_request *request, api_reply *reply,
                   bool *sent, error *err) {
    size_t length = strlen(url);
    buffer address = {0};
    buffer_append(&address, url, length - (url[length - 1] == '/'));
    buffer_append_text(&address, request->target);
    /* Each request has its own connection: libcurl sends again if a reused one dies. */
    CURL *transfer = curl_easy_init();
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    *sent = false;
    status result = ALLOCATED(transfer && headers && !address.failure, err);
    if (result == STATUS_OK) {
        curl_easy_setopt(transfer, CURLOPT_URL, address.bytes);
        curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, headers);
        if (token) {
            curl_easy_setopt(transfer, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
            curl_easy_setopt(transfer, CURLOPT_XOAUTH2_BEARER, token);
        }
        describe_connection(transfer, url);
        describe_request(transfer, request);
        result = perform(transfer, reply, sent, err);
    }
    curl_easy_cleanup(transfer);
    curl_slist_free_all(headers);
    buffer_release(&address);
    return result;
}
