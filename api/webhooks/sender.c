#include "api/webhooks/sender.h"

#include <curl/curl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "api/guard/origin.h"
#include "api/webhooks/signing.h"
#include "schema/codec/encode.h"

enum { HEADER_SIZE = 96, POLL_MILLISECONDS = 1000 };

struct sender {
    CURLM *driver; /* Only so that a transfer can be woken and given up. */
    CURL *transfer;
    webhook_secret secret;
    atomic_bool cancelled;
};

typedef struct posted_event {
    const char *save;
    event_record event;
} posted_event;

static const field POSTED_FIELDS[] = {{FIELD(posted_event, save, ID_TYPE, "")},
                                      {EMBED(posted_event, event, EVENT_VIEW)}};
static const value_type POSTED_EVENT = {RECORD(posted_event, "posted_event", POSTED_FIELDS, "")};

/* Returns whether libcurl can read `url`, and tells whether it names this machine. */
static bool read_url(const char *url, bool *loopback) {
    CURLU *parts = curl_url();
    char *name = NULL;
    bool read = parts && curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                curl_url_get(parts, CURLUPART_HOST, &name, 0) == CURLUE_OK;
    *loopback = read && (origin_is_loopback(name, strlen(name)) || strcmp(name, "[::1]") == 0);
    curl_free(name);
    curl_url_cleanup(parts);
    return read;
}

static bool has_scheme(const char *url, const char *scheme) {
    return strncasecmp(url, scheme, strlen(scheme)) == 0 && url[strlen(scheme)] != '/';
}

status webhook_from_url(const char *url, webhook *hook, error *err) {
    bool loopback = false;
    if (!(has_scheme(url, "http://") || has_scheme(url, "https://")) || !read_url(url, &loopback)) {
        return INVALID(err, "", "must be an http or https URL, such as https://example.org/hook");
    }
    hook->url = url;
    signing_digest(url, hook->key);
    return STATUS_OK;
}

static size_t discard(const char *bytes, size_t size, size_t count, void *context) {
    (void)bytes;
    (void)context;
    return size * count;
}

/* libcurl follows no redirect unless it is told to. */
static void describe_connection(CURL *transfer, const char *url) {
    bool loopback = false;
    curl_easy_setopt(transfer, CURLOPT_URL, url);
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, "vesseld/" VESSELD_VERSION);
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, discard);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    /* Or else a transfer that is given up would wait for its name to be looked up. */
    curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L);
#endif
    if (read_url(url, &loopback) && loopback) {
        curl_easy_setopt(transfer, CURLOPT_PROXY, "");
    }
}

status sender_open(const webhook *hook, webhook_secret secret, sender **opened, error *err) {
    sender *line = calloc(1, sizeof *line);
    TRY(ALLOCATED(line, err));
    line->transfer = curl_easy_init();
    line->driver = curl_multi_init();
    line->secret = secret;
    status result = ALLOCATED(line->transfer && line->driver, err);
    if (result != STATUS_OK) {
        sender_close(line);
        return result;
    }
    describe_connection(line->transfer, hook->url);
    *opened = line;
    return STATUS_OK;
}

void sender_close(sender *line) {
    if (line) {
        curl_easy_cleanup(line->transfer);
        curl_multi_cleanup(line->driver);
        free(line);
    }
}

void sender_cancel(sender *line) {
    atomic_store(&line->cancelled, true);
    curl_multi_wakeup(line->driver);
}

static status add_header(struct curl_slist **headers, const char *name, const char *value,
                         error *err) {
    char text[HEADER_SIZE];
    snprintf(text, sizeof text, "%s: %s", name, value);
    struct curl_slist *longer = curl_slist_append(*headers, text);
    *headers = longer ? longer : *headers;
    return ALLOCATED(longer, err);
}

/* The id is the body's hash: the same at every attempt, and new if a save is replaced and another
 * event takes the same `seq`. */
static status make_headers(webhook_secret secret, const char *body, struct curl_slist **headers,
                           error *err) {
    char digest[WEBHOOK_KEY_SIZE];
    char id[sizeof "evt_" + WEBHOOK_KEY_SIZE];
    char timestamp[sizeof "-9223372036854775808"];
    char signature[SIGNATURE_SIZE];
    signing_digest(body, digest);
    snprintf(id, sizeof id, "evt_%s", digest);
    snprintf(timestamp, sizeof timestamp, "%lld", (long long)time(NULL));
    TRY(add_header(headers, "Content-Type", "application/json", err));
    TRY(add_header(headers, "webhook-id", id, err));
    TRY(add_header(headers, "webhook-timestamp", timestamp, err));
    if (secret.length == 0) {
        return STATUS_OK;
    }
    signing_sign(secret, id, timestamp, body, signature);
    return add_header(headers, "webhook-signature", signature, err);
}

static CURLcode drive(sender *line) {
    int running = 1;
    while (!atomic_load(&line->cancelled) &&
           curl_multi_perform(line->driver, &running) == CURLM_OK && running) {
        curl_multi_poll(line->driver, NULL, 0, POLL_MILLISECONDS, NULL);
    }
    const CURLMsg *done = curl_multi_info_read(line->driver, &(int){0});
    return done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
}

static status perform(sender *line, error *err) {
    long code = 0;
    TRY(ALLOCATED(curl_multi_add_handle(line->driver, line->transfer) == CURLM_OK, err));
    CURLcode outcome = drive(line);
    curl_easy_getinfo(line->transfer, CURLINFO_RESPONSE_CODE, &code);
    curl_multi_remove_handle(line->driver, line->transfer);
    if (outcome != CURLE_OK) {
        return FAIL(err, STATUS_STORAGE, "%s", curl_easy_strerror(outcome));
    }
    return code / 100 == 2 ? STATUS_OK
                           : FAIL(err, STATUS_STORAGE, "the receiver answered with %ld", code);
}

status sender_post(sender *line, const char *save, const event_record *event, double patience,
                   error *err) {
    buffer body = {0};
    struct curl_slist *headers = NULL;
    encode_value(&(json_writer){.out = &body}, &POSTED_EVENT, &(posted_event){save, *event});
    status result = buffer_check(&body, err);
    if (result == STATUS_OK) {
        result = make_headers(line->secret, body.bytes, &headers, err);
    }
    if (result == STATUS_OK) {
        curl_easy_setopt(line->transfer, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(line->transfer, CURLOPT_POSTFIELDS, body.bytes);
        curl_easy_setopt(line->transfer, CURLOPT_TIMEOUT_MS, (long)fmax(1, 1000 * patience));
        result = perform(line, err);
    }
    curl_slist_free_all(headers);
    buffer_release(&body);
    return result;
}
