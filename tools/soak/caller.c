#include "tools/soak/caller.h"

#include <curl/curl.h>
#include <stdio.h>

enum { TEXT_SIZE = 1024, PATIENCE_MILLISECONDS = 60000 };

void caller_close(caller *own) {
    curl_easy_cleanup(own->transfer);
    buffer_release(&own->reply);
    json_decref(own->tree);
    *own = (caller){.url = own->url, .requests = own->requests};
}

static size_t collect(char *bytes, size_t size, size_t count, void *out) {
    buffer_append(out, bytes, size * count);
    return size * count;
}

static void describe(caller *own, call_def def) {
    char text[TEXT_SIZE];
    CURL *transfer = own->transfer;
    curl_easy_reset(transfer);
    snprintf(text, sizeof text, "%s%s", own->url, def.path);
    curl_easy_setopt(transfer, CURLOPT_URL, text);
    curl_easy_setopt(transfer, CURLOPT_PROXY, "");
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, def.method);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS,
                     def.hang_up ? def.hang_up : (long)PATIENCE_MILLISECONDS);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, &own->reply);
    if (def.body) {
        snprintf(text, sizeof text, "%s", def.body);
        for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
            *quote = '"';
        }
        curl_easy_setopt(transfer, CURLOPT_COPYPOSTFIELDS, text);
    }
}

static CURLcode perform(CURL *transfer, call_def def) {
    char line[TEXT_SIZE];
    struct curl_slist *headers = def.header ? curl_slist_append(NULL, def.header) : NULL;
    if (def.key) {
        snprintf(line, sizeof line, "Idempotency-Key: %s", def.key);
        headers = curl_slist_append(headers, line);
    }
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, headers);
    CURLcode outcome = curl_easy_perform(transfer);
    curl_slist_free_all(headers);
    return outcome;
}

status caller_send(caller *own, call_def def, error *err) {
    long code = 0;
    TRY(ALLOCATED(own->transfer = own->transfer ? own->transfer : curl_easy_init(), err));
    buffer_clear(&own->reply);
    json_decref(own->tree);
    own->tree = NULL;
    own->requests++;
    describe(own, def);
    CURLcode outcome = perform(own->transfer, def);
    curl_easy_getinfo(own->transfer, CURLINFO_RESPONSE_CODE, &code);
    bool left = def.hang_up && outcome == CURLE_OPERATION_TIMEDOUT;
    if (outcome != CURLE_OK && !left) {
        return FAIL(err, STATUS_CONFLICT, "%s %s: %s", def.method, def.path,
                    curl_easy_strerror(outcome));
    }
    if (code != def.status && !(left && code == 0)) {
        return FAIL(err, STATUS_CONFLICT, "%s %s gave %ld, not %d: %.300s", def.method, def.path,
                    code, def.status, buffer_text(&own->reply));
    }
    return buffer_check(&own->reply, err);
}

json_t *caller_tree(caller *own) {
    own->tree = own->tree ? own->tree : json_loads(buffer_text(&own->reply), 0, NULL);
    return own->tree;
}
