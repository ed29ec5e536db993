#include "service/host/log.h"

#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "schema/codec/writer.h"

/* Of one text, in a line that would otherwise be too long. An escape takes six bytes for one. */
enum { SHORT_TEXT_BYTES = 64, STAMP_SIZE = 64 };

static const char *const LEVELS[] = {"off", "error", "warn", "info", "debug"};
const value_type LOG_LEVEL = {CHOICE(LEVELS)};

static void write_time(json_writer *writer) {
    struct timespec now;
    struct tm parts;
    char stamp[STAMP_SIZE];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(stamp, sizeof stamp, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(stamp + length, sizeof stamp - length, ".%03ldZ", now.tv_nsec / 1000000);
    writer_member(writer, "time", stamp);
}

static void write_field(json_writer *writer, const log_field *entry, int most_bytes) {
    char text[ERROR_TEXT_SIZE];
    if (entry->text) {
        snprintf(text, sizeof text, "%.*s", most_bytes, entry->text);
        writer_member(writer, entry->name, text);
    } else if (entry->number != 0) {
        writer_key(writer, entry->name);
        writer_number(writer, entry->number);
    }
}

static void compose(buffer *line, log_level level, const char *message, const log_field *fields,
                    int most_bytes) {
    json_writer writer = {.out = line};
    buffer_clear(line);
    writer_begin_object(&writer);
    write_time(&writer);
    writer_member(&writer, "level", LEVELS[level]);
    writer_member(&writer, "message", message);
    for (; fields->name; fields++) {
        write_field(&writer, fields, most_bytes);
    }
    writer_end_object(&writer);
    buffer_append_text(line, "\n");
}

/* A pipe that polls as writable takes PIPE_BUF bytes whole, without waiting. The descriptor is not
 * made non-blocking, since whoever started the service shares that setting. */
static bool offer(logger *log, const buffer *line) {
    struct pollfd room = {.fd = log->descriptor, .events = POLLOUT};
    pthread_mutex_lock(&log->mutex);
    bool taken = poll(&room, 1, 0) == 1 && room.revents == POLLOUT &&
                 write(log->descriptor, line->bytes, line->length) == (ssize_t)line->length;
    pthread_mutex_unlock(&log->mutex);
    return taken;
}

void log_write(logger *log, log_level level, const char *message, const log_field *fields) {
    if (!log_wants(log, level)) {
        return;
    }
    buffer line = {0};
    compose(&line, level, message, fields, ERROR_TEXT_SIZE - 1);
    if (line.length > PIPE_BUF) {
        compose(&line, level, message, fields, SHORT_TEXT_BYTES);
    }
    if (line.failure || !offer(log, &line)) {
        atomic_fetch_add(&log->dropped, 1);
    }
    buffer_release(&line);
}
