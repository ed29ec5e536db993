/* A relay on 127.0.0.1 between vesseld and a scratch PostgreSQL server, which fails at a chosen
 * statement. A test has one at most, and it goes with the workspace. */
#ifndef TESTS_SUPPORT_RELAY_H
#define TESTS_SUPPORT_RELAY_H

#include "tests/support/workspace.h"

typedef enum relay_loss {
    LOSES_NOTHING,
    LOSES_LINK,    /* Both ends see it close, and the statement never arrives. */
    LOSES_REQUEST, /* The same, but the server is left waiting, with all its locks. */
    LOSES_ANSWER   /* The statement is carried out, and only then does the link close. */
} relay_loss;

typedef struct mishap {
    const char *statement; /* How its text starts. */
    int spared;            /* So many such go through first. */
    relay_loss loses;
    bool falls_silent; /* Nothing more passes on any link, as if the process had frozen. */
} mishap;

/* Returns a URL, with a query, that leads through the relay to the same database. */
const char *relay_start(workspace *space, const char *url);

/* It happens once. */
void relay_expect(mishap planned);

/* Waits until it has. */
void relay_await(void);

/* Passes on all that was held up, and works as it should again. Returns whether the mishap came. */
bool relay_mend(void);

#endif
