#include "tools/cli/secrets.h"

#include <string.h>
#include <strings.h>

static bool starts_with(const char *word, const char *start) {
    return strncasecmp(word, start, strlen(start)) == 0;
}

static bool sets(const char *word, const char *keyword) {
    const char *rest = starts_with(word, keyword) ? word + strlen(keyword) : "";
    return rest[strspn(rest, " ")] == '=';
}

static bool has_keywords(const char *word) {
    static const char *const OPENERS[] = {"host", "hostaddr", "port", "dbname", "user", "service"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(OPENERS); i++) {
        found = found || sets(word, OPENERS[i]);
    }
    for (; *word && !found; word++) {
        found = sets(word, "password");
    }
    return found;
}

/* As in USER:PASSWORD@HOST, after any scheme or none. A path that is so can start with "./". */
static bool has_login(const char *word) {
    bool is_path = word[0] == '/' || word[0] == '.';
    return strchr(word, '@') && strstr(word, is_path ? "://" : ":");
}

bool secret_is_suspected(const char *word) {
    return strcasestr(word, "postgres:/") || strcasestr(word, "postgresql:/") ||
           has_keywords(word) || has_login(word);
}

status secret_refuse(invocation *call, const char *word, const char *place, error *err) {
    return secret_is_suspected(word)
               ? MISUSE(call, err,
                        "%s looks like a database's address, and is not repeated here; give that "
                        "in quotes as --data postgres://..., or start a path with ./",
                        place)
               : STATUS_OK;
}

status secret_withdraw(char *url, const char **copy, arena *memory, error *err) {
    TRY(ALLOCATED(*copy = arena_text(memory, url, strlen(url)), err));
    char *rest = strstr(url, "://") + strlen("://");
    memset(rest, 0, strlen(rest));
    return STATUS_OK;
}
