#include "tests/support/wire.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schema/base/buffer.h"

enum { PATIENCE_MILLISECONDS = 60000, CHUNK_SIZE = 4096, BACKLOG = 16 };

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static bool is_readable(int socket, int milliseconds) {
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, milliseconds) == 1;
}

void wire_send(wire line, const char *text) {
    assert_int_equal(send(line.socket, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

wire wire_connect(workspace *space, int port) {
    struct sockaddr_in address = loopback(port);
    wire line = {space, socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    assert_int_equal(connect(line.socket, (struct sockaddr *)&address, sizeof address), 0);
    return line;
}

/* It peeks, so that what follows the mark stays in the socket. */
const char *wire_read_through(wire line, const char *mark) {
    buffer text = {0};
    const char *found = NULL;
    char chunk[CHUNK_SIZE];
    while (!found) {
        assert_true(is_readable(line.socket, PATIENCE_MILLISECONDS));
        ssize_t count = recv(line.socket, chunk, sizeof chunk, MSG_PEEK);
        if (count <= 0) {
            break;
        }
        size_t before = text.length;
        buffer_append(&text, chunk, (size_t)count);
        found = strstr(text.bytes, mark);
        text.length = found ? (size_t)(found - text.bytes) + strlen(mark) : text.length;
        assert_int_equal(recv(line.socket, chunk, text.length - before, 0), text.length - before);
    }
    const char *kept = found ? arena_text(&line.space->memory, text.bytes, text.length) : NULL;
    buffer_release(&text);
    return kept;
}

/* Reads a head, and the body if the head gives its length. */
static http_reply read_http(wire line) {
    http_reply read = {.headers = wire_read_through(line, "\r\n\r\n"), .text = ""};
    assert_non_null(read.headers);
    const char *stated = reply_header(line.space, read, "Content-Length");
    size_t length = stated ? strtoul(stated, NULL, 10) : 0;
    if (length > 0) {
        char *body = arena_allocate(&line.space->memory, length + 1, 1);
        assert_int_equal(recv(line.socket, body, length, MSG_WAITALL), length);
        read.text = body;
        read.json = workspace_parse(line.space, body);
    }
    return read;
}

wire wire_get(const service *running, const char *path, const char *headers, http_reply *head) {
    wire line = wire_connect(running->process.space, running->port);
    wire_send(line, workspace_format(line.space, "GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\n%s\r\n",
                                     path, headers));
    *head = read_http(line);
    head->status = (int)strtol(head->headers + strlen("HTTP/1.1 "), NULL, 10);
    return line;
}

static const char *field_of(workspace *space, const char *block, const char *name) {
    return reply_header(space, (http_reply){.headers = workspace_format(space, "\n%s", block)},
                        name);
}

message wire_read_message(wire line) {
    for (;;) {
        const char *block = wire_read_through(line, "\n\n");
        if (!block) {
            return (message){0};
        }
        const char *data = field_of(line.space, block, "data");
        if (data) {
            return (message){field_of(line.space, block, "id"),
                             field_of(line.space, block, "event"),
                             workspace_parse(line.space, data)};
        }
    }
}

receiver receiver_make(workspace *space) {
    struct sockaddr_in address = loopback(0);
    receiver mock = {space, .socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    assert_int_equal(bind(mock.socket, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(mock.socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    mock.port = ntohs(address.sin_port);
    mock.url = workspace_format(space, "http://127.0.0.1:%d/hook?token=" RECEIVER_TOKEN, mock.port);
    return mock;
}

void receiver_listen(receiver mock) {
    assert_int_equal(listen(mock.socket, BACKLOG), 0);
}

bool receiver_is_called(receiver mock) {
    return is_readable(mock.socket, 0);
}

wire receiver_accept(receiver mock, http_reply *request) {
    assert_true(is_readable(mock.socket, PATIENCE_MILLISECONDS));
    wire line = {mock.space, accept4(mock.socket, NULL, NULL, SOCK_CLOEXEC)};
    *request = read_http(line);
    return line;
}

http_reply receiver_answer(receiver mock, int code, const char *headers) {
    http_reply request;
    wire line = receiver_accept(mock, &request);
    wire_send(line, workspace_format(mock.space,
                                     "HTTP/1.1 %d Mock\r\nContent-Length: 0\r\n"
                                     "Connection: close\r\n%s\r\n",
                                     code, headers));
    close(line.socket);
    return request;
}
