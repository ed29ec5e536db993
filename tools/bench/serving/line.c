#include "tools/bench/serving/line.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "storage/files.h"

enum { CHUNK_SIZE = 1 << 16, PATIENCE_SECONDS = 30 };

status line_open(line *own, int port, error *err) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    *own = (line){.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    own->open = own->socket >= 0;
    if (!own->open || setsockopt(own->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) ||
        setsockopt(own->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) ||
        connect(own->socket, (const struct sockaddr *)&address, sizeof address)) {
        return error_from_system(err, "connect to", "the server");
    }
    return STATUS_OK;
}

void line_close(line *own) {
    if (own->open) {
        close(own->socket);
    }
    buffer_release(&own->sent);
    buffer_release(&own->received);
    own->open = false;
}

status line_send(line *own, const char *method, const char *target, const char *body, error *err) {
    buffer *out = &own->sent;
    buffer_clear(&own->received);
    buffer_clear(out);
    buffer_append_text(out, method);
    buffer_append_text(out, " ");
    buffer_append_text(out, target);
    buffer_append_text(out, " HTTP/1.1\r\nHost: 127.0.0.1\r\n");
    if (body) {
        buffer_append_format(out, "Content-Length: %zu\r\n", strlen(body));
    }
    buffer_append_text(out, "\r\n");
    buffer_append_text(out, body ? body : "");
    TRY(buffer_check(out, err));
    return send(own->socket, out->bytes, out->length, MSG_NOSIGNAL) == (ssize_t)out->length
               ? STATUS_OK
               : error_from_system(err, "write to", "the server");
}

status line_receive(line *own, error *err) {
    char chunk[CHUNK_SIZE];
    ssize_t length = recv(own->socket, chunk, sizeof chunk, 0);
    if (length <= 0) {
        return length < 0 ? error_from_system(err, "read from", "the server")
                          : FAIL(err, STATUS_CONFLICT, "the server hung up");
    }
    buffer_append(&own->received, chunk, (size_t)length);
    return buffer_check(&own->received, err);
}

status line_reply(const line *own, bool *whole, error *err) {
    static const char length_header[] = "Content-Length: ", success[] = "HTTP/1.1 2",
                      blank[] = "\r\n\r\n";
    const char *text = buffer_text(&own->received);
    const char *end = strstr(text, blank);
    const char *header = strstr(text, length_header);
    *whole = end && header &&
             strlen(end) >= strlen(blank) + strtoul(header + strlen(length_header), NULL, 10);
    return !*whole || strncmp(text, success, strlen(success)) == 0
               ? STATUS_OK
               : FAIL(err, STATUS_CONFLICT, "the server refused: %.300s", end + strlen(blank));
}

status line_await(line *own, error *err) {
    for (bool whole = false; !whole;) {
        TRY(line_receive(own, err));
        TRY(line_reply(own, &whole, err));
    }
    return STATUS_OK;
}
