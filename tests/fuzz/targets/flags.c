/* A command line, one word to a line, up to the request that it stands for. No command is run. */
#include <getopt.h>
#include <stdlib.h>

#include "schema/base/text.h"
#include "schema/codec/document.h"
#include "schema/records/advance.h"
#include "schema/records/clock.h"
#include "schema/records/report.h"
#include "schema/records/request.h"
#include "tests/fuzz/fuzz.h"
#include "tools/cli/arguments.h"
#include "tools/cli/command_table.h"
#include "tools/cli/flags.h"
#include "tools/cli/placement.h"

#define PASSWORD "sesame"
#define LOGIN "postgres://ann:" PASSWORD "@"

enum { MOST_WORDS = 24 };

static const struct {
    const command *taker;
    const value_type *type;
} REQUESTS[] = {
    {&ADVANCE_COMMAND, &ADVANCE_REQUEST}, {&CLOCK_COMMAND, &CLOCK_RECORD},
    {&ECLIPSES_COMMAND, &SPAN_QUERY},     {&EVENTS_COMMAND, &EVENTS_QUERY},
    {&REPORT_COMMAND, &REPORT_QUERY},     {&TRAJECTORY_COMMAND, &TRAJECTORY_QUERY},
};

static status read_placement(invocation *call, error *err) {
    json_writer writer = {.out = &call->out};
    json_t *tree = NULL;
    writer_begin_object(&writer);
    TRY(placement_write(call, &writer, err));
    writer_end_object(&writer);
    REQUIRE_OK(document_parse(call->out.bytes, call->out.length, &tree, err), err);
    json_decref(tree);
    return STATUS_OK;
}

static status read_request(invocation *call, const value_type *type, error *err) {
    json_t *tree = NULL;
    const char *target = NULL;
    status result = flags_tree(call, type, &tree, err);
    json_decref(tree);
    TRY(result);
    TRY(flags_route(call, type, "/", &target, err));
    REQUIRE(!strpbrk(target, " #\r\n"));
    return STATUS_OK;
}

static status read_words(invocation *call, int count, char **words, error *err) {
    optind = 0; /* Makes getopt_long start afresh. */
    getopt_long(1, words, "-", &(struct option){0}, NULL);
    TRY(arguments_read(call, count, words, err));
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        TRY(call->command == REQUESTS[i].taker ? read_request(call, REQUESTS[i].type, err)
                                               : STATUS_OK);
    }
    return call->command == &LAUNCH_COMMAND ? read_placement(call, err) : STATUS_OK;
}

static bool has_password_only_in_login(const char *text) {
    const char *first = strstr(text, PASSWORD);
    return strstr(text, LOGIN) && !strstr(first + 1, PASSWORD);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    /* These flags would open whatever path the fuzzer made up. */
    bool opens_files = strcasestr(text, "-file") || strcasestr(text, "-kernel");
    bool has_secret = has_password_only_in_login(text);
    char *words[MOST_WORDS + 1] = {0};
    int count = 0;
    for (char *rest = text; rest && count < MOST_WORDS; count++) {
        words[count] = strsep(&rest, "\n");
    }
    invocation call = {0};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        call.command = text_equal(COMMANDS[i]->name, text) ? COMMANDS[i] : call.command;
    }
    error err = {0};
    if (call.command && !opens_files &&
        !fuzz_accepted(read_words(&call, count, words, &err), &err)) {
        REQUIRE(!has_secret || !strstr(error_describe(&err, (char[ERROR_TEXT_SIZE]){0}), PASSWORD));
    }
    buffer_release(&call.out);
    arena_release(&call.memory);
    free(text);
    return 0;
}
