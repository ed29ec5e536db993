/* Reaching the server, and saying why that failed. libpq quotes whatever it cannot read of a URL,
 * and takes the halves of a password with a stray @ or / for a host or a port. So a URL that is not
 * plainly right is refused in words of our own. */
#include <ctype.h>
#include <stdlib.h>

#include "schema/base/text.h"
#include "storage/sql/postgres/libpq/native.h"

#define CANNOT_CONNECT_NOW "57P03"
#define TOO_MANY_CONNECTIONS "53300"

/* An @ may end the user's part, or be in the query of a URL that names its database. */
static bool has_stray_at_sign(const char *url) {
    const char *start = strstr(url, "://") + strlen("://");
    const char *end = start + strcspn(start, "@/?");
    const char *rest = *end == '@' ? end + 1 : end;
    const char *at = strchr(rest, '@');
    const char *path = rest + strcspn(rest, "/?");
    const char *query = *path == '/' ? strchr(path, '?') : NULL;
    return at && !(query && query < at);
}

/* The server, or libpq, would quote a name into which a password has strayed. */
static bool is_plausible(const char *keyword, const char *value) {
    if (text_equal(keyword, "port")) {
        return !value[strspn(value, "0123456789,")];
    }
    if (text_equal(keyword, "user") && strchr(value, ':')) {
        return false;
    }
    return text_ends_with(keyword, "password") || !strcasestr(value, "password=");
}

static bool is_readable(const char *url) {
    PQconninfoOption *options = has_stray_at_sign(url) ? NULL : PQconninfoParse(url, NULL);
    bool readable = options != NULL;
    for (const PQconninfoOption *each = options; readable && each->keyword; each++) {
        readable = !each->val || is_plausible(each->keyword, each->val);
    }
    PQconninfoFree(options);
    return readable;
}

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

typedef PGconn *dialler(const char *const *keys, const char *const *values, int expands_name);

/* What comes before the URL is a default. The time-outs find a cut network in about ten seconds. */
static PGconn *dial_with_defaults(const char *url, dialler *dial) {
    const char *const settings[][2] = {{"fallback_application_name", "vesseld"},
                                       {"connect_timeout", "5"},
                                       {"keepalives_idle", "4"},
                                       {"keepalives_interval", "2"},
                                       {"keepalives_count", "3"},
                                       {"tcp_user_timeout", "10000"},
                                       {"target_session_attrs", "read-write"},
                                       {"dbname", url},
                                       {"client_encoding", "UTF8"},
                                       {NULL, NULL}};
    const char *keys[COUNT_OF(settings)];
    const char *values[COUNT_OF(settings)];
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        keys[i] = settings[i][0];
        values[i] = settings[i][1];
    }
    return dial(keys, values, 1);
}

/* Returns null if there is no memory. libpq knows a scheme only in lower case. */
static char *with_plain_scheme(const char *url) {
    char *plain = strdup(url);
    for (char *letter = plain; letter && *letter && *letter != ':'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return plain;
}

static status connect_to(const char *url, PGconn **opened, error *err) {
    if (!is_readable(url)) {
        return INVALID(
            err, "",
            "the database's URL cannot be read: it goes postgres://USER:PASSWORD@HOST:PORT/"
            "NAME?OPTION=VALUE, with %%40 for @, %%2F for / and %%25 for %% in any of them");
    }
    TRY(ALLOCATED(*opened = dial_with_defaults(url, PQconnectdbParams), err));
    if (PQstatus(*opened) != CONNECTION_OK) {
        return native_failure(*opened, NULL, err);
    }
    PQsetNoticeProcessor(*opened, ignore_notice, NULL);
    const char *encoding = PQparameterStatus(*opened, "server_encoding");
    return text_equal(encoding, "UTF8") || text_equal(encoding, "SQL_ASCII")
               ? STATUS_OK
               : FAIL(err, STATUS_STORAGE, "the database's encoding is %s; it must be UTF8",
                      encoding);
}

status native_connect(const char *url, PGconn **opened, error *err) {
    char *plain = with_plain_scheme(url);
    status result = plain ? connect_to(plain, opened, err) : ALLOCATED(plain, err);
    free(plain);
    return result;
}

/* A refusal's SQLSTATE, unlike its words, is the same in any language. libpq tells it only in the
 * message, and only if asked to before it connects. */
bool link_may_open_later(const char *url) {
    char *plain = with_plain_scheme(url);
    PGconn *trial = plain ? dial_with_defaults(plain, PQconnectStartParams) : NULL;
    PQsetErrorVerbosity(trial, PQERRORS_SQLSTATE);
    PQreset(trial);
    const char *refusals = PQerrorMessage(trial);
    bool may = PQstatus(trial) == CONNECTION_OK ||
               strstr(refusals, ":  " CANNOT_CONNECT_NOW "\n") ||
               strstr(refusals, ":  " TOO_MANY_CONNECTIONS "\n");
    PQfinish(trial);
    free(plain);
    return may;
}

/* By the start of its SQLSTATE. */
static status classify(const char *state) {
    static const struct {
        const char *start;
        status meaning;
    } CLASSES[] = {
        {"53100", STATUS_NO_ROOM}, {"53", STATUS_BUSY}, /* Out of some other resource. */
        {"08", STATUS_BUSY},                            /* The connection. */
        {"25006", STATUS_BUSY},                         /* It has become a standby. */
        {"25P03", STATUS_BUSY},                         /* Idle for too long. */
        {"40", STATUS_BUSY},                            /* A deadlock. */
        {"55006", STATUS_BUSY},                         /* The fence. */
        {"55P03", STATUS_BUSY},                         /* A lock's time-out. */
        {"57", STATUS_BUSY},                            /* It is stopping, or starting. */
    };
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        if (strncmp(state, CLASSES[i].start, strlen(CLASSES[i].start)) == 0) {
            return CLASSES[i].meaning;
        }
    }
    return STATUS_STORAGE;
}

status native_failure(const PGconn *connection, const PGresult *result, error *err) {
    const char *state = result ? PQresultErrorField(result, PG_DIAG_SQLSTATE) : NULL;
    if (!state) {
        const char *cause = PQerrorMessage(connection);
        return FAIL(err, STATUS_BUSY, "the database cannot be reached: %.*s",
                    (int)strcspn(cause, "\n"), cause);
    }
    status meaning = classify(state);
    return FAIL(err, meaning, "the database %s: %s", meaning == STATUS_BUSY ? "refused" : "failed",
                PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
}
