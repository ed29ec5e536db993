/* The head of a request, from where the HTTP library hands it over, to the bytes of the reply. The
 * input is "METHOD TARGET", a line "Name: value" for each header, a blank line, and the body. */
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "api/exchange.h"
#include "schema/base/text.h"
#include "tests/fuzz/service.h"

#define TOKEN "sesame"
#define ORIGIN "https://map.example"

enum { MOST_HEADERS = 16 };

typedef struct connection {
    const char *names[MOST_HEADERS], *values[MOST_HEADERS];
    size_t count;
    const char *body;
    buffer reply;
} connection;

static const char *find_header(void *context, const char *name) {
    const connection *client = context;
    for (size_t i = 0; i < client->count; i++) {
        if (strcasecmp(client->names[i], name) == 0) {
            return client->values[i];
        }
    }
    return NULL;
}

static int read_bytes(void *context, char *bytes, size_t most) {
    connection *client = context;
    size_t length = strnlen(client->body, most);
    memcpy(bytes, client->body, length);
    client->body += length;
    return (int)length;
}

static bool write_bytes(void *context, const char *bytes, size_t length) {
    buffer_append(&((connection *)context)->reply, bytes, length);
    return true;
}

static const char *reason_of(void *context, int code) {
    (void)context, (void)code;
    return "Reason";
}

static void stay_open(void *context) {
    (void)context;
}

static const wire_kind IN_MEMORY = {find_header, read_bytes, write_bytes, reason_of, stay_open};

static arena lasting;
static porter *door;
static venue site = {.gate = PTHREAD_RWLOCK_INITIALIZER};

static void close_site(void) {
    porter_stop(door);
}

static void open_site(void) {
    static const char TOKENS[] =
        "r-" TOKEN " read\nw-" TOKEN " write " SMALL_SAVE "\nx-" TOKEN " admin other\n";
    static const char *origins[] = {ORIGIN};
    char path[FUZZ_PATH_SIZE];
    error err = {0};
    int file = fuzz_file((const uint8_t *)TOKENS, strlen(TOKENS), path);
    REQUIRE_OK(tokens_load(path, &site.grants, &lasting, &err), &err);
    close(file);
    REQUIRE_OK(porter_start(1, 1, &door, &err), &err);
    REQUIRE(atexit(close_site) == 0);
    site.saves = service_host();
    site.origins = (origin_rules){{origins, COUNT_OF(origins)}, .has_tokens = true};
    site.counted = traffic_create(door);
    REQUIRE(site.counted);
    queues_init(&site.waiting);
    service_make_small_save();
}

/* Returns what stands before the first of `marks`, and moves `*text` past that. */
static char *take(char **text, const char *marks) {
    char *start = *text;
    char *end = start + strcspn(start, marks);
    *text = end + (*end != '\0');
    *end = '\0';
    return start;
}

static wire read_head(char *text, connection *client) {
    wire line = {&IN_MEMORY, client, .address = "127.0.0.1"};
    char *first = take(&text, "\r\n");
    line.method = take(&first, " ");
    line.path = take(&first, "?");
    line.query = first;
    for (char *header; client->count < MOST_HEADERS && *(header = take(&text, "\r\n"));) {
        client->names[client->count] = take(&header, ":");
        client->values[client->count++] = header + strspn(header, " ");
    }
    const char *length = find_header(client, "Content-Length");
    line.content_length = length ? strtoll(length, NULL, 10) : -1;
    client->body = text;
    return line;
}

/* The library passes on no CR or LF, so only decoding could add a line to the head. */
static void require_sound_head(const char *reply, connection *client) {
    const char *end = strstr(reply, "X-Content-Type-Options: nosniff\r\n\r\n");
    REQUIRE(end);
    for (const char *at = reply; at < end; at++) {
        REQUIRE((at[0] == '\r') == (at[1] == '\n'));
    }
    const char *shared = strstr(reply, "\r\nAccess-Control-Allow-Origin:");
    REQUIRE(!shared || shared > end || text_matches(find_header(client, "Origin"), ORIGIN));
}

static void require_admitted(const route *row, connection *client) {
    const char *authorization = find_header(client, "Authorization");
    REQUIRE(row->is_public || (authorization && text_ends_with(authorization, TOKEN)));
    REQUIRE(!route_writes(row) || !text_ends_with(authorization, "r-" TOKEN));
}

/* `routes` and `writes` have the routes that may take long. */
static bool is_quick(const route *row) {
    return !row ||
           !(row->costly || row->access == ACCESS_GLANCE || row->may_start_job || row->administers);
}

static void answer(const wire *line, connection *client) {
    const route *row = route_find(line->method, line->path);
    if (!is_quick(row)) {
        return;
    }
    int code = exchange_run(&site, line);
    REQUIRE(code < HTTP_INTERNAL_ERROR);
    require_sound_head(buffer_text(&client->reply), client);
    if (row && service_succeeded(code)) {
        require_admitted(row, client);
        if (route_writes(row)) {
            service_make_small_save();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!site.saves) {
        open_site();
    }
    char *text = fuzz_text(data, size);
    connection client = {0};
    const wire line = read_head(text, &client);
    answer(&line, &client);

    /* A service with no tokens goes by these two headers alone. */
    error err = {0};
    bool shared = false;
    const char *name = find_header(&client, "Host");
    status result =
        origin_check(&(origin_rules){0}, name, find_header(&client, "Origin"), &shared, &err);
    if (fuzz_accepted(result, &err) && name) {
        REQUIRE(!shared && (strncmp(name, "127.", strlen("127.")) == 0 ||
                            strncasecmp(name, "localhost", strlen("localhost")) == 0));
    }
    buffer_release(&client.reply);
    free(text);
    return 0;
}
