/* Where the operator wants events posted. A URL may hold a secret, so messages call a webhook by
 * its number, and stores know it by its key. */
#ifndef SERVICE_HOST_WEBHOOK_H
#define SERVICE_HOST_WEBHOOK_H

#include <stddef.h>

enum { MOST_WEBHOOKS = 16, WEBHOOK_KEY_SIZE = 33 };

typedef struct webhook {
    const char *url;
    char key[WEBHOOK_KEY_SIZE]; /* A hash of the URL, in hexadecimal. */
} webhook;

typedef struct webhook_secret {
    const unsigned char *bytes;
    size_t length; /* 0: nothing is signed. */
} webhook_secret;

/* All zeros is no webhook. */
typedef struct webhook_set {
    const webhook *items;
    size_t count;
    webhook_secret secret;
    void (*warn)(
        const char *text); /* Tells the operator, from any thread, unless there is a log. */
    struct logger *log;    /* The host fills in these two, which may be null. */
    struct tally *counted;
} webhook_set;

#endif
