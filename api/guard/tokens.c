#include "api/guard/tokens.h"

#include <errno.h>
#include <nettle/memops.h>
#include <strings.h>

#include "api/route.h"
#include "schema/base/encoding.h"
#include "schema/base/text.h"
#include "storage/files.h"

#define SCHEME "Bearer "
#define BLANKS " \t"
#define LINE_FORM "TOKEN read|write|admin [SAVE]"

enum { MOST_FILE_BYTES = 1 << 20, MOST_WORDS = 3 };

static const char *const ROLES[] = {NULL, "read", "write", "admin"};
const value_type TOKEN_ROLE = {CHOICE(ROLES)};

/* Gives the file as UTF-8 that the caller may change. */
static status load_text(const char *path, char **text, arena *memory, error *err) {
    buffer raw = {0};
    buffer plain = {0};
    status result = file_read(path, MOST_FILE_BYTES, &raw, err);
    if (result != STATUS_OK) {
        /* The name may be a token, given by mistake. */
        const char *cause =
            result == STATUS_TOO_LARGE ? "it is past the limit of 1 MiB" : strerror(errno);
        result = FAIL(err, result, "cannot read the file: %s", cause);
    } else {
        result = encoding_to_utf8(buffer_text(&raw), raw.length, &plain, err);
    }
    if (result == STATUS_OK && strlen(buffer_text(&plain)) != plain.length) {
        result = FAIL(err, STATUS_UNREADABLE, "it is not text");
    }
    if (result == STATUS_OK) {
        size_t mark = encoding_mark_length(buffer_text(&plain), plain.length);
        result =
            ALLOCATED(*text = arena_text(memory, buffer_text(&plain) + mark, plain.length - mark),
                      err);
    }
    buffer_release(&raw);
    buffer_release(&plain);
    return result;
}

static status check_token(const char *token, error *err) {
    size_t length = 0;
    while (token[length] > ' ' && token[length] <= '~' && !strchr("\"'", token[length])) {
        length++;
    }
    if (length == 0 || length > MOST_TOKEN_BYTES || token[length]) {
        return INVALID(err, "",
                       "a token is 1 to %d visible ASCII characters, with no space or quote",
                       MOST_TOKEN_BYTES);
    }
    return STATUS_OK;
}

/* Splits a line in place, up to any comment. Returns how many words there are. */
static size_t split(char *line, const char *words[MOST_WORDS]) {
    size_t count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(line, BLANKS, &rest); word && word[0] != '#';
         word = strtok_r(NULL, BLANKS, &rest), count++) {
        if (count < MOST_WORDS) {
            words[count] = word;
        }
    }
    return count;
}

static status read_grant(const char *const words[MOST_WORDS], size_t count, grant *given,
                         error *err) {
    if (count < 2 || count > MOST_WORDS) {
        return INVALID(err, "", "it has too %s words for " LINE_FORM, count < 2 ? "few" : "many");
    }
    TRY(check_token(words[0], err));
    int role = choice_find(&TOKEN_ROLE, words[1]);
    if (role < ROLE_READ) {
        return INVALID(err, "", "the second word must be read, write or admin");
    }
    if (words[2] && !text_is_id(words[2])) {
        return INVALID(err, "", "the third word must be a save's id: " ID_RULE);
    }
    *given = (grant){.role = (token_role)role, .save = words[2]};
    digest_of(&(span){words[0], strlen(words[0])}, 1, given->digest);
    return STATUS_OK;
}

static status read_line(char *line, int number, grant_list *grants, arena *memory, error *err) {
    const char *words[MOST_WORDS] = {0};
    size_t count = split(line, words);
    grant given;
    if (count == 0) {
        return STATUS_OK;
    }
    TRY(read_grant(words, count, &given, err));
    for (size_t i = 0; i < grants->count; i++) {
        if (strcmp(grants->items[i].digest, given.digest) == 0) {
            return INVALID(err, "", "it repeats the token of line %d", grants->items[i].line);
        }
    }
    if (grants->count == MOST_TOKENS) {
        return INVALID(err, "", "it is past the limit of %d tokens", MOST_TOKENS);
    }
    given.line = number;
    explicit_bzero(line, (size_t)(words[1] - line));
    TRY(ARENA_GROW(memory, *grants, err));
    grants->items[grants->count++] = given;
    return STATUS_OK;
}

status tokens_load(const char *path, grant_list *grants, arena *memory, error *err) {
    char *text = NULL;
    *grants = (grant_list){0};
    TRY(load_text(path, &text, memory, err));
    for (int number = 1; *text; number++) {
        char *line = text;
        char *end = line + strcspn(line, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        if (read_line(line, number, grants, memory, err) != STATUS_OK) {
            err->line = number;
            return err->status;
        }
    }
    return grants->count > 0 ? STATUS_OK : INVALID(err, "", "it has no line " LINE_FORM);
}

status token_read(const char *text, const char **token, arena *memory, error *err) {
    text += strspn(text, BLANKS "\r\n");
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS "\r\n", text[length - 1])) {
        length--;
    }
    TRY(ALLOCATED(*token = arena_text(memory, text, length), err));
    return check_token(*token, err);
}

status token_load(const char *path, const char **token, arena *memory, error *err) {
    char *text = NULL;
    TRY(load_text(path, &text, memory, err));
    return token_read(text, token, memory, err);
}

token_role tokens_role_for(const route *row) {
    if (row->is_public) {
        return ROLE_NOBODY;
    }
    return row->administers ? ROLE_ADMIN : route_writes(row) ? ROLE_WRITE : ROLE_READ;
}

static status identify(grant_list grants, const char *authorization, const grant **found,
                       error *err) {
    if (!authorization || strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0) {
        return FAIL(err, STATUS_UNAUTHORIZED, "the service needs Authorization: Bearer TOKEN");
    }
    const char *token = authorization + strlen(SCHEME);
    token += strspn(token, BLANKS);
    char digest[DIGEST_SIZE];
    digest_of(&(span){token, strlen(token)}, 1, digest);
    size_t place = 0; /* From 1. At most one matches. */
    for (size_t i = 0; i < grants.count; i++) {
        place += (i + 1) * (size_t)memeql_sec(grants.items[i].digest, digest, sizeof digest);
    }
    if (place == 0) {
        return FAIL(err, STATUS_UNAUTHORIZED, "the service does not know that token");
    }
    *found = &grants.items[place - 1];
    return STATUS_OK;
}

/* The id is decoded as the router will decode it. */
static bool is_in_scope(const route *row, const char *target, const char *save) {
    span parameters[TARGET_MOST_PARAMETERS];
    if (!route_is_of_save(row)) {
        return !row->spans_saves;
    }
    arena memory = {0};
    const char *id = NULL;
    bool same = target_matches(target, row->path, parameters) &&
                target_decode(parameters[0], &id, &memory, &(error){0}) == STATUS_OK &&
                text_equal(id, save);
    arena_release(&memory);
    return same;
}

status tokens_admit(grant_list grants, const char *authorization, const route *row,
                    const char *target, const char **scope, error *err) {
    const grant *held = NULL;
    if (row && row->is_public) {
        return STATUS_OK;
    }
    TRY(identify(grants, authorization, &held, err));
    *scope = held->save;
    if (row && held->save && !is_in_scope(row, target, held->save)) {
        return FAIL(err, STATUS_FORBIDDEN, "the token is only for the save \"%s\"", held->save);
    }
    if (row && held->role < tokens_role_for(row)) {
        return FAIL(err, STATUS_FORBIDDEN, "this needs the role %s, and the token has %s",
                    ROLES[tokens_role_for(row)], ROLES[held->role]);
    }
    return STATUS_OK;
}
