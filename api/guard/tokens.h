/* Bearer tokens: who may do what, to which save. Only their hashes are kept, and no error repeats
 * any word of a token's file, since a misplaced one may be the token. */
#ifndef API_GUARD_TOKENS_H
#define API_GUARD_TOKENS_H

#include "api/digest.h"

struct route;

enum { MOST_TOKEN_BYTES = 512, MOST_TOKENS = 1000 };

/* Each may do all that those before it may. */
typedef enum token_role { ROLE_NOBODY, ROLE_READ, ROLE_WRITE, ROLE_ADMIN } token_role;

extern const value_type TOKEN_ROLE;

typedef struct grant {
    char digest[DIGEST_SIZE];
    token_role role;
    int line;
    const char *save; /* Null for all. */
} grant;

typedef LIST_OF(grant) grant_list;

/* Reads a file with a line `TOKEN ROLE [SAVE]` for each; there must be at least one. */
status tokens_load(const char *path, grant_list *grants, arena *memory, error *err);

/* Reads a client's one token, from a file or from text. */
status token_load(const char *path, const char **token, arena *memory, error *err);
status token_read(const char *text, const char **token, arena *memory, error *err);

/* Returns the least role that may use the route. */
token_role tokens_role_for(const struct route *row);

/* Refuses a request unless its Authorization header, which may be null, allows it. `row` is null
 * if it has no route. `*scope` is the one save that the token is for, or null. The time taken does
 * not depend on which token it is, or how nearly it matches one. */
status tokens_admit(grant_list grants, const char *authorization, const struct route *row,
                    const char *target, const char **scope, error *err);

#endif
