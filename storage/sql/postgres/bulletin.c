#include "storage/sql/postgres/bulletin.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "schema/base/waiting.h"

enum { RECONNECTION_MILLISECONDS = 500 };

struct bulletin {
    const cluster *site;
    notice_visitor *hear;
    void *context;
    int alarm; /* It can be read once the thread is to end. */
    pg_link *line;
    pthread_t thread;
};

void bulletin_compose(const cluster *site, const char *id, char text[BULLETIN_SIZE]) {
    snprintf(text, BULLETIN_SIZE, "%" PRId64 " %s", cluster_holder(site), id);
}

static void read_notice(void *context, const char *text) {
    const bulletin *board = context;
    char *id = NULL;
    bool is_own = strtoll(text, &id, 10) == cluster_holder(board->site);
    if (!is_own && *id == ' ' && text_is_id(id + 1)) {
        board->hear(board->context, id + 1);
    }
}

static void hang_up(bulletin *board) {
    link_close(board->line);
    board->line = NULL;
}

static status subscribe(bulletin *board, error *err) {
    TRY(cluster_connect(board->site, &board->line, err));
    return link_run_script(board->line, "LISTEN vesseld", err);
}

static bool is_ending(const bulletin *board, int milliseconds) {
    return poll(&(struct pollfd){board->alarm, .events = POLLIN}, 1, milliseconds) > 0;
}

static void *listen_on(void *context) {
    bulletin *board = context;
    while (!is_ending(board, board->line ? 0 : RECONNECTION_MILLISECONDS)) {
        bool alive = board->line ? link_await_notices(board->line, board->alarm, read_notice, board)
                                 : subscribe(board, &(error){0}) == STATUS_OK;
        if (!alive) {
            hang_up(board);
        }
    }
    return NULL;
}

static status start(bulletin *board, error *err) {
    if (board->alarm < 0) {
        return error_from_system(err, "open", "an event descriptor");
    }
    TRY(subscribe(board, err));
    return thread_start_deaf(&board->thread, listen_on, board, err);
}

static void discard(bulletin *board) {
    hang_up(board);
    if (board->alarm >= 0) {
        close(board->alarm);
    }
    free(board);
}

status bulletin_open(const cluster *site, notice_visitor *hear, void *context, bulletin **opened,
                     error *err) {
    bulletin *board = malloc(sizeof *board);
    TRY(ALLOCATED(board, err));
    *board = (bulletin){site, hear, context, .alarm = eventfd(0, EFD_CLOEXEC)};
    status result = start(board, err);
    if (result != STATUS_OK) {
        discard(board);
        return result;
    }
    *opened = board;
    return STATUS_OK;
}

void bulletin_close(bulletin *board) {
    if (board) {
        eventfd_write(board->alarm, 1);
        pthread_join(board->thread, NULL);
        discard(board);
    }
}
