/* Keeps web pages from driving a service that trusts whoever can reach it. A page on another site
 * gives itself away by its Origin, or, having pointed its own name at this machine, by its Host. */
#ifndef API_GUARD_ORIGIN_H
#define API_GUARD_ORIGIN_H

#include "schema/codec/field.h"

typedef struct origin_rules {
    text_list allowed; /* As origin_read gives them. */
    bool has_tokens;   /* Then any Host will do, and a proxy may stand in front. */
} origin_rules;

/* Returns whether the first `length` bytes of `name` are localhost or a loopback address. */
bool origin_is_loopback(const char *name, size_t length);

/* Reads an origin as an operator types it, and gives it as a browser sends it. `*` is any. */
status origin_read(const char *text, bool has_tokens, const char **origin, arena *memory,
                   error *err);

/* Refuses a foreign Host or Origin header. Either may be null. `*shared` tells whether the page is
 * another site's that is allowed, so that the reply must say so. */
status origin_check(const origin_rules *rules, const char *host_header, const char *origin_header,
                    bool *shared, error *err);

#endif
