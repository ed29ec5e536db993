/* What an operator writes to say who may ask: a file of tokens, a client's token, a webhook's
 * secret, an origin, and an address to listen on. */
#include <stdlib.h>
#include <unistd.h>

#include "api/guard/address.h"
#include "api/guard/origin.h"
#include "api/guard/tokens.h"
#include "api/webhooks/signing.h"
#include "schema/base/text.h"
#include "tests/fuzz/fuzz.h"

/* The seeds' tokens have this in them. */
#define SECRET "sesame"

static bool accepted_discreetly(status result, const error *err) {
    char text[ERROR_TEXT_SIZE];
    REQUIRE(result == STATUS_OK || !strstr(error_describe(err, text), SECRET));
    return fuzz_accepted(result, err);
}

static void read_secrets(const uint8_t *data, size_t size, arena *memory) {
    char path[FUZZ_PATH_SIZE];
    int file = fuzz_file(data, size, path);
    grant_list grants;
    const char *token = NULL;
    webhook_secret secret;
    error err = {0};
    if (accepted_discreetly(tokens_load(path, &grants, memory, &err), &err)) {
        REQUIRE(grants.count > 0);
        for (const grant *each = grants.items; each < grants.items + grants.count; each++) {
            REQUIRE(each->role >= ROLE_READ && (!each->save || text_is_id(each->save)));
        }
    }
    if (accepted_discreetly(token_load(path, &token, memory, &err), &err)) {
        REQUIRE(token[0] && !strpbrk(token, " \t\r\n"));
    }
    if (accepted_discreetly(signing_read_secret((const char *)data, size, &secret, memory, &err),
                            &err)) {
        REQUIRE(secret.length > 0 && secret.length <= size);
    }
    close(file);
}

static void read_places(const char *text, arena *memory) {
    const char *origin = NULL;
    listen_address address;
    error err = {0};
    if (fuzz_accepted(origin_read(text, false, &origin, memory, &err), &err)) {
        REQUIRE(strstr(origin, "://") && !strpbrk(origin, " *\r\n"));
    }
    if (fuzz_accepted(address_read(text, false, &address, &err), &err)) {
        REQUIRE(strncmp(address.name, "127.", strlen("127.")) == 0);
    }
    if (fuzz_accepted(address_read(text, true, &address, &err), &err)) {
        REQUIRE(address.port >= 0 && address.port <= UINT16_MAX);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arena memory = {0};
    char *text = fuzz_text(data, size);
    read_secrets(data, size, &memory);
    read_places(text, &memory);
    arena_release(&memory);
    free(text);
    return 0;
}
