#include "api/guard/origin.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "schema/base/text.h"

#define ANY_ORIGIN "*"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

enum { LOOPBACK_NETWORK = 127 };

bool origin_is_loopback(const char *name, size_t length) {
    char text[INET_ADDRSTRLEN];
    struct in_addr address;
    if (length >= sizeof text) {
        return false;
    }
    snprintf(text, sizeof text, "%.*s", (int)length, name);
    if (inet_pton(AF_INET, text, &address) == 1) {
        return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == LOOPBACK_NETWORK;
    }
    return strcasecmp(text, "localhost") == 0;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static void drop_suffix(char *text, const char *suffix) {
    if (text_ends_with(text, suffix)) {
        text[strlen(text) - strlen(suffix)] = '\0';
    }
}

status origin_read(const char *text, bool has_tokens, const char **origin, arena *memory,
                   error *err) {
    char *copy = arena_text(memory, text, strlen(text));
    TRY(ALLOCATED(*origin = copy, err));
    if (strcmp(text, ANY_ORIGIN) == 0) {
        return has_tokens
                   ? STATUS_OK
                   : INVALID(err, "", "* needs --token-file, or any site could change the saves");
    }
    for (char *each = copy; *each; each++) {
        *each = (char)tolower((unsigned char)*each);
    }
    drop_suffix(copy, "/");
    drop_suffix(copy, starts_with(copy, "https:")  ? ":443"
                      : starts_with(copy, "http:") ? ":80"
                                                   : "");
    size_t scheme = strspn(copy, LETTERS "+-.");
    const char *name =
        scheme > 0 && starts_with(copy + scheme, "://") ? copy + scheme + strlen("://") : "";
    if (!name[0] || name[strspn(name, LETTERS "0123456789-_.:[]")]) {
        return INVALID(
            err, "", "\"%.80s\" is not SCHEME://HOST[:PORT], such as http://localhost:5173", text);
    }
    return STATUS_OK;
}

static bool is_served_from(const char *origin, const char *scheme, const char *host_header) {
    return host_header && starts_with(origin, scheme) &&
           strcasecmp(origin + strlen(scheme), host_header) == 0;
}

status origin_check(const origin_rules *rules, const char *host_header, const char *origin_header,
                    bool *shared, error *err) {
    *shared = false;
    if (host_header && !rules->has_tokens &&
        !origin_is_loopback(host_header, strcspn(host_header, ":"))) {
        return FAIL(err, STATUS_FORBIDDEN, "the Host \"%.80s\" is not this machine's loopback",
                    host_header);
    }
    if (!origin_header || is_served_from(origin_header, "http://", host_header)) {
        return STATUS_OK;
    }
    for (size_t i = 0; i < rules->allowed.count; i++) {
        const char *allowed = rules->allowed.items[i];
        *shared |= strcmp(allowed, ANY_ORIGIN) == 0 || strcasecmp(allowed, origin_header) == 0;
    }
    if (*shared || (rules->has_tokens && is_served_from(origin_header, "https://", host_header))) {
        return STATUS_OK;
    }
    return FAIL(err, STATUS_FORBIDDEN,
                "pages from \"%.80s\" may not use this service; see --allow-origin", origin_header);
}
