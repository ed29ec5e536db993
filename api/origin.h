/* Keeps web pages from driving a service that trusts whoever can reach it. A page on another site
 * gives itself away by its Origin, or, having pointed its own name at this machine, by its Host. */
#ifndef API_ORIGIN_H
#define API_ORIGIN_H

#include <stdbool.h>

#include "schema/base/status.h"

/* Returns whether the first `length` bytes of `name` are localhost or a loopback address. */
bool origin_is_loopback(const char *name, size_t length);

/* Refuses a foreign Host or Origin header. Either may be null. */
status origin_check(const char *host_header, const char *origin_header, error *err);

#endif
