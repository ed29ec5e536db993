/* A host with saves in a temporary folder, for the targets that make requests. */
#ifndef TESTS_FUZZ_SERVICE_H
#define TESTS_FUZZ_SERVICE_H

#include "api/route.h"
#include "tests/fuzz/fuzz.h"

#define SMALL_SAVE "s"
#define FULL_SAVE "f"

/* Returns the host, which starts with no saves and lasts until the program ends. */
host *service_host(void);

/* Makes SMALL_SAVE anew: two vessels in orbit round the Mun, `v` and `w`. */
void service_make_small_save(void);

/* Makes FULL_SAVE from the fixture that uses every feature. */
void service_make_full_save(void);

/* Carries out `request` with a small share of the usual work, and returns the HTTP status. It
 * requires no 5xx, and a reply that is well formed. */
int service_handle(api_request request);

/* The same for a request with no headers. */
int service_ask(const char *method, const char *target, const char *body);

/* Moves SMALL_SAVE on by `seconds`, or as far as that share of work goes. */
void service_pass_time(double seconds);

/* Requires that a check of SMALL_SAVE finds nothing wrong. */
void service_require_sound(void);

static inline bool service_succeeded(int code) {
    return code >= HTTP_OK && code <= HTTP_NO_CONTENT;
}

#endif
