#include "api/origin.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SCHEME "http://"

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

status origin_check(const char *host_header, const char *origin_header, error *err) {
    if (host_header && !origin_is_loopback(host_header, strcspn(host_header, ":"))) {
        return FAIL(err, STATUS_FORBIDDEN, "the Host \"%.80s\" is not this machine's loopback",
                    host_header);
    }
    if (origin_header && !(host_header && strncasecmp(origin_header, SCHEME, strlen(SCHEME)) == 0 &&
                           strcasecmp(origin_header + strlen(SCHEME), host_header) == 0)) {
        return FAIL(err, STATUS_FORBIDDEN, "pages from \"%.80s\" may not use this service",
                    origin_header);
    }
    return STATUS_OK;
}
