/* A service's log: one JSON object a line. A line that the reader has no room for is counted and
 * dropped, so a full or closed pipe holds up no request. */
#ifndef SERVICE_HOST_LOG_H
#define SERVICE_HOST_LOG_H

#include <pthread.h>
#include <stdatomic.h>

#include "schema/codec/field.h"

typedef enum log_level { LOG_OFF, LOG_ERROR, LOG_WARN, LOG_INFO, LOG_DEBUG } log_level;

extern const value_type LOG_LEVEL;

typedef struct logger {
    int descriptor;
    log_level level; /* The least severe that is written. */
    pthread_mutex_t mutex;
    atomic_uint_fast64_t dropped;
} logger;

/* It is `text`, or else `number` unless that is 0, or else left out. */
typedef struct log_field {
    const char *name, *text;
    double number;
} log_field;

/* Writes a line, whose further members are the log_field initialisers given. `log` may be null.
 * The process must ignore SIGPIPE. */
#define LOG(log, level, message, ...)                                                              \
    log_write(log, level, message, (const log_field[]){__VA_ARGS__, {0}})

static inline bool log_wants(const logger *log, log_level level) {
    return log && level <= log->level;
}

void log_write(logger *log, log_level level, const char *message, const log_field *fields);

#endif
