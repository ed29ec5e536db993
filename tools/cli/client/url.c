#include "tools/cli/client/url.h"

#include <ctype.h>
#include <curl/curl.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "api/guard/origin.h"

static bool is_loopback(const char *name) {
    return origin_is_loopback(name, strlen(name)) || strcmp(name, "[::1]") == 0;
}

url_kind url_classify(const char *url) {
    bool plain = strncasecmp(url, "http://", strlen("http://")) == 0;
    bool secure = strncasecmp(url, "https://", strlen("https://")) == 0;
    if (!(plain || secure) || strpbrk(url, "?#")) {
        return URL_UNUSABLE;
    }
    /* The parser that will make the connection is the one asked, so the two cannot disagree. */
    CURLU *parts = curl_url();
    char *host = NULL;
    url_kind kind = URL_UNUSABLE;
    if (parts && curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
        curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK) {
        url_kind nearby = plain ? URL_LOOPBACK_HTTP : URL_LOOPBACK_HTTPS;
        kind = is_loopback(host) ? nearby : URL_ELSEWHERE;
    }
    curl_free(host);
    curl_url_cleanup(parts);
    return kind;
}

void url_append_encoded(buffer *out, const char *text, const char *kept) {
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (isalnum(byte) || strchr("-._~", byte) || strchr(kept, byte)) {
            buffer_append(out, text, 1);
        } else {
            buffer_append_format(out, "%%%02X", byte);
        }
    }
}

void url_add_parameter(buffer *target, const char *name, const char *value) {
    buffer_append_format(target, "%c%s=", strchr(buffer_text(target), '?') ? '&' : '?', name);
    url_append_encoded(target, value, "");
}
