#include "tests/support/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schema/base/buffer.h"
#include "schema/base/name_map.h"
#include "tests/support/process.h"

enum { MOST_PAIRS = 64, CHUNK_SIZE = 1 << 16, POLL_MILLISECONDS = 5, CLOSED = -1 };

/* Of PostgreSQL's protocol. Each message has a type and a length, but the first has no type. */
enum { QUERY = 'Q', PARSE = 'P', BIND = 'B', HEAD_SIZE = 1 + sizeof(uint32_t) };

typedef struct pair {
    bool in_use, greeted;
    bool doomed; /* It closes when the server answers. */
    int client, server;
    buffer unsent;
    name_map statements; /* The text for each name. */
    arena memory;
} pair;

static struct {
    int socket, server_port;
    pthread_t thread;
    pthread_mutex_t mutex; /* Guards the rest. */
    pair pairs[MOST_PAIRS];
    mishap planned;
    bool happened, silent, ending;
} relay = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static void part(pair *link) {
    if (link->client != CLOSED) {
        close(link->client);
    }
    close(link->server);
    buffer_release(&link->unsent);
    name_map_release(&link->statements);
    arena_release(&link->memory);
    *link = (pair){0};
}

static void admit(void) {
    pair *link = relay.pairs;
    while (link->in_use) {
        if (++link == relay.pairs + MOST_PAIRS) {
            abort();
        }
    }
    struct sockaddr_in address = loopback(relay.server_port);
    *link = (pair){true, .client = accept4(relay.socket, NULL, NULL, SOCK_CLOEXEC),
                   .server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    setsockopt(link->client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(link->server, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(link->server, (struct sockaddr *)&address, sizeof address) != 0) {
        part(link);
    }
}

static void note_mishap(void) {
    relay.happened = true;
    relay.silent = relay.planned.falls_silent;
}

/* Returns the text that a message has the server run, or null. */
static const char *statement_of(pair *link, const char *message) {
    const char *first = message + HEAD_SIZE;
    if (*message == PARSE) {
        name_map_put(&link->statements, arena_format(&link->memory, "%s", first),
                     arena_format(&link->memory, "%s", first + strlen(first) + 1), &(error){0});
    }
    if (*message == BIND) {
        return name_map_get(&link->statements, first + strlen(first) + 1);
    }
    return *message == QUERY ? first : NULL;
}

static bool is_awaited(const char *text) {
    mishap *planned = &relay.planned;
    if (!text || !planned->statement ||
        strncmp(text, planned->statement, strlen(planned->statement)) != 0 ||
        planned->spared-- > 0) {
        return false;
    }
    planned->statement = NULL;
    return true;
}

/* Returns the size of the message at `start`, or 0 if it has not all come. */
static size_t measure(const pair *link, size_t start) {
    uint32_t length = 0;
    size_t left = link->unsent.length - start;
    if (left < HEAD_SIZE) {
        return 0;
    }
    memcpy(&length, link->unsent.bytes + start + link->greeted, sizeof length);
    size_t size = ntohl(length) + (size_t)link->greeted;
    return size <= left ? size : 0;
}

static void pass_requests(pair *link) {
    buffer *unsent = &link->unsent;
    size_t passed = 0;
    bool struck = false;
    for (size_t size = 0; !struck && (size = measure(link, passed)); link->greeted = true) {
        bool awaited = link->greeted && is_awaited(statement_of(link, unsent->bytes + passed));
        link->doomed |= awaited && relay.planned.loses == LOSES_ANSWER;
        struck = awaited && !link->doomed;
        passed += struck ? 0 : size;
    }
    if (passed > 0) {
        send(link->server, unsent->bytes, passed, MSG_NOSIGNAL);
        memmove(unsent->bytes, unsent->bytes + passed, unsent->length -= passed);
    }
    if (!struck) {
        return;
    }
    note_mishap();
    if (relay.planned.loses == LOSES_LINK) {
        part(link);
    } else if (relay.planned.loses == LOSES_REQUEST) {
        close(link->client);
        link->client = CLOSED;
        buffer_clear(unsent);
    }
}

static void serve(pair *link, bool client_spoke, bool server_spoke) {
    static char chunk[CHUNK_SIZE];
    ssize_t count = 0;
    if (client_spoke || server_spoke) {
        count = recv(server_spoke ? link->server : link->client, chunk, sizeof chunk, 0);
        if (server_spoke && link->doomed) {
            note_mishap();
            count = 0;
        }
        if (count <= 0) {
            part(link);
            return;
        }
    }
    if (server_spoke) {
        send(link->client, chunk, (size_t)count, MSG_NOSIGNAL);
    } else if (client_spoke) {
        buffer_append(&link->unsent, chunk, (size_t)count);
    }
    pass_requests(link);
}

/* The mutex is let go while it waits. */
static void take_turn(void) {
    struct pollfd ends[2 * MOST_PAIRS + 1];
    struct pollfd *door = &ends[COUNT_OF(ends) - 1];
    for (size_t i = 0; i < MOST_PAIRS; i++) {
        const pair *link = &relay.pairs[i];
        ends[2 * i] = (struct pollfd){link->in_use ? link->client : CLOSED, .events = POLLIN};
        ends[2 * i + 1] = (struct pollfd){link->in_use ? link->server : CLOSED, .events = POLLIN};
    }
    *door = (struct pollfd){relay.socket, .events = POLLIN};
    nfds_t watched = relay.silent ? 0 : COUNT_OF(ends);
    pthread_mutex_unlock(&relay.mutex);
    poll(ends, watched, POLL_MILLISECONDS);
    pthread_mutex_lock(&relay.mutex);
    for (size_t i = 0; i < MOST_PAIRS && !relay.silent; i++) {
        if (relay.pairs[i].in_use) {
            serve(&relay.pairs[i], ends[2 * i].revents, ends[2 * i + 1].revents);
        }
    }
    if (door->revents && !relay.silent) {
        admit();
    }
}

static void *run(void *context) {
    pthread_mutex_lock(&relay.mutex);
    while (!relay.ending) {
        take_turn();
    }
    pthread_mutex_unlock(&relay.mutex);
    return context;
}

static void stop(workspace *space, const char *name) {
    (void)space, (void)name;
    pthread_mutex_lock(&relay.mutex);
    relay.ending = true;
    pthread_mutex_unlock(&relay.mutex);
    pthread_join(relay.thread, NULL);
    for (pair *link = relay.pairs; link < relay.pairs + MOST_PAIRS; link++) {
        if (link->in_use) {
            part(link);
        }
    }
    close(relay.socket);
    relay_mend();
    relay.ending = false;
}

const char *relay_start(workspace *space, const char *url) {
    struct sockaddr_in address = loopback(0);
    const char *port = strrchr(url, ':') + 1;
    char *path = NULL;
    relay.server_port = (int)strtol(port, &path, 10);
    relay.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(relay.socket, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(relay.socket, MOST_PAIRS), 0);
    getsockname(relay.socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    assert_int_equal(pthread_create(&relay.thread, NULL, run, NULL), 0);
    workspace_at_end(space, stop, NULL);
    return workspace_format(space, "%.*s%d%s?sslmode=disable&gssencmode=disable", (int)(port - url),
                            url, ntohs(address.sin_port), path);
}

void relay_expect(mishap planned) {
    pthread_mutex_lock(&relay.mutex);
    relay.planned = planned;
    relay.happened = false;
    pthread_mutex_unlock(&relay.mutex);
}

static bool has_happened(void) {
    pthread_mutex_lock(&relay.mutex);
    bool happened = relay.happened;
    pthread_mutex_unlock(&relay.mutex);
    return happened;
}

void relay_await(void) {
    for (int naps = 0; !has_happened();) {
        process_nap(&naps);
    }
}

bool relay_mend(void) {
    pthread_mutex_lock(&relay.mutex);
    bool happened = relay.happened;
    relay.planned = (mishap){0};
    relay.happened = relay.silent = false;
    pthread_mutex_unlock(&relay.mutex);
    return happened;
}
