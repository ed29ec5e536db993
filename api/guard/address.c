#include "api/guard/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/guard/origin.h"

#define LOOPBACK "127.0.0.1"

enum { MOST_PORT = 65535 };

status address_read(const char *text, bool has_tokens, listen_address *address, error *err) {
    size_t length = strcspn(text, ":");
    const char *digits = text + length + (text[length] == ':');
    long port = strtol(digits, NULL, 10);
    if (!digits[0] || digits[strspn(digits, "0123456789")] != '\0' || port > MOST_PORT) {
        return INVALID(err, "", "\"%.80s\" is not HOST:PORT, such as " DEFAULT_LISTEN_ADDRESS,
                       text);
    }
    if (!has_tokens && !origin_is_loopback(text, length)) {
        return INVALID(err, "", "\"%.80s\" is not a loopback address; any other needs --token-file",
                       text);
    }
    struct in_addr number;
    snprintf(address->name, sizeof address->name, "%.*s", (int)length, text);
    if (strcasecmp(address->name, "localhost") == 0) {
        snprintf(address->name, sizeof address->name, LOOPBACK);
    }
    if (length >= sizeof address->name || inet_pton(AF_INET, address->name, &number) != 1) {
        return INVALID(err, "", "the host in \"%.80s\" is not localhost or an IPv4 address", text);
    }
    memcpy(address->local_name, address->name, sizeof address->name);
    if (number.s_addr == htonl(INADDR_ANY)) {
        snprintf(address->local_name, sizeof address->local_name, LOOPBACK);
    }
    address->port = (int)port;
    return STATUS_OK;
}
