/* A POST to a test's own service, made on another thread while the test carries on. */
#ifndef TESTS_SUPPORT_ERRAND_H
#define TESTS_SUPPORT_ERRAND_H

#include "tests/support/service.h"

typedef struct errand errand;

errand *errand_start(const service *running, const char *path, const char *body);

/* The same with any method, and with a header line unless that is null. */
errand *errand_send(const service *running, const char *method, const char *path, const char *body,
                    const char *header);

bool errand_has_ended(const errand *request);

/* Waits for the reply, whose headers are not kept. Its status is 0 if none came. */
http_reply errand_finish(errand *request);

#endif
