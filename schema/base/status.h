/* The one way that a function outside physics/ reports failure: it returns a status, and fills an
 * error with the cause. The place is added to the error on the way back up the calls. */
#ifndef SCHEMA_BASE_STATUS_H
#define SCHEMA_BASE_STATUS_H

#include <stddef.h>

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum status {
    STATUS_OK,
    STATUS_UNREADABLE, /* The input is not in the format at all. */
    STATUS_INVALID,    /* The input is readable, but wrong. */
    STATUS_TOO_LARGE,
    STATUS_TOO_COSTLY,
    STATUS_TOO_SLOW,     /* The input did not arrive in time. */
    STATUS_UNAUTHORIZED, /* The caller is not known. */
    STATUS_FORBIDDEN,
    STATUS_NOT_FOUND,
    STATUS_WRONG_METHOD,
    STATUS_CONFLICT,
    STATUS_OCCUPIED,
    STATUS_CHANGED,    /* The record is not as the request's condition says. */
    STATUS_KEY_REUSED, /* The idempotency key belongs to another request. */
    STATUS_BUSY,       /* Another process owns the save, or a queue is full; it may work later. */
    STATUS_NO_ROOM,
    STATUS_NO_MEMORY,
    STATUS_STORAGE,
    STATUS_COUNT
} status;

enum { ERROR_DETAIL_SIZE = 640, ERROR_PLACE_SIZE = 320, ERROR_TEXT_SIZE = 1344 };

typedef struct error {
    status status;
    char detail[ERROR_DETAIL_SIZE];
    char source[ERROR_PLACE_SIZE];  /* The file or stored record at fault, or empty. */
    char pointer[ERROR_PLACE_SIZE]; /* A JSON Pointer into the input, or empty. */
    int line, column;               /* From 1; 0 when unknown. */
} error;

/* Returns from the calling function unless `call` succeeds. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        status tried = (call);                                                                     \
        if (tried != STATUS_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* As TRY, and puts a printf-style JSON Pointer in front of the error's. */
#define TRY_UNDER(call, err, ...)                                                                  \
    do {                                                                                           \
        status tried = (call);                                                                     \
        if (tried != STATUS_OK) {                                                                  \
            error_under(err, __VA_ARGS__);                                                         \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Each fills `err` and yields the status. They are macros so that static analysis sees it. */
#define FAIL(err, code, ...) (error_set(err, code, "", __VA_ARGS__), (status)(code))
#define FAIL_AT(err, code, pointer, ...)                                                           \
    (error_set(err, code, pointer, __VA_ARGS__), (status)(code))
#define INVALID(err, pointer, ...) FAIL_AT(err, STATUS_INVALID, pointer, __VA_ARGS__)

/* Yields STATUS_NO_MEMORY if an allocation's result is null or false. */
#define ALLOCATED(result, err) ((result) ? STATUS_OK : FAIL(err, STATUS_NO_MEMORY, "out of memory"))

void error_set(error *err, status code, const char *pointer, const char *pattern, ...)
    PRINTF_LIKE(4, 5);

/* Puts a JSON Pointer in front of the error's, if the error is one that input can cause. */
void error_under(error *err, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* The same for one key of an object, which it escapes. */
void error_under_key(error *err, const char *key);

/* Names the file or record in which the error lies, unless one is named already. */
void error_in(error *err, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* Fills `err` from errno, as "cannot ACTION PATH: cause". Returns the status, never STATUS_OK. */
status error_from_system(error *err, const char *action, const char *path);

/* Writes the place and the cause as one line, and returns `text`. */
const char *error_describe(const error *err, char text[ERROR_TEXT_SIZE]);

#endif
