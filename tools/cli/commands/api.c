/* vesseld api: any route, with or without a service. */
#include <ctype.h>

#include "tools/cli/client/url.h"
#include "tools/cli/command.h"
#include "tools/cli/inputs.h"

/* What has a meaning in a target passes as typed, and so does what is already encoded. */
#define TARGET_PUNCTUATION "/?&=%+,:;@!$'()*"

static status read_method(invocation *call, const char **method, error *err) {
    char *word = arena_format(&call->memory, "%s", call->operands[0]);
    TRY(ALLOCATED(word, err));
    char *end = word;
    for (; isalpha((unsigned char)*end); end++) {
        *end = (char)toupper((unsigned char)*end);
    }
    *method = word;
    if (end == word || *end) {
        return MISUSE(call, err, "\"%.80s\" is not a method such as GET or POST",
                      call->operands[0]);
    }
    return STATUS_OK;
}

static void show(invocation *call, client *link) {
    json_t *tree = NULL;
    error not_json;
    if (!call->json && client_tree(link, &tree, &not_json) == STATUS_OK) {
        writer_tree(&(json_writer){.out = &call->out, .indented = true}, tree);
        buffer_append_text(&call->out, "\n");
    } else {
        buffer_append(&call->out, buffer_text(&link->reply.body), link->reply.body.length);
    }
}

static status exchange(invocation *call, client *link, buffer *target, buffer *body, error *err) {
    const char *file = call->operands[2];
    const char *method = NULL;
    TRY(read_method(call, &method, err));
    if (call->operands[1][0] != '/') {
        return MISUSE(call, err, "PATH must start with a slash, as /v1/saves does");
    }
    url_append_encoded(target, call->operands[1], TARGET_PUNCTUATION);
    TRY(buffer_check(target, err));
    if (file) {
        TRY(input_read(file, api_body_limit(method, target->bytes), body, err));
    }
    TRY(client_open(&call->store, link, err));
    status result = client_send(link, method, target->bytes, file ? body : NULL, err);
    if (result != STATUS_OK && file && (err->pointer[0] || err->line > 0)) {
        error_in(err, "%s", input_name(file));
    }
    if (result == STATUS_OK || (call->json && link->reply.status >= 400)) {
        show(call, link);
    }
    return result;
}

static status run(invocation *call, error *err) {
    client link = {0};
    buffer target = {0};
    buffer body = {0};
    status result = exchange(call, &link, &target, &body, err);
    client_close(&link);
    buffer_release(&target);
    buffer_release(&body);
    return result;
}

const command API_COMMAND = {
    .name = "api",
    .operands = "METHOD PATH [FILE|-]",
    .summary = "Send one request to any route",
    .least_operands = 2,
    .most_operands = 3,
    .details =
        "FILE is the body, and - reads it from standard input. No service is needed. JSON is\n"
        "indented; --json prints the reply as it came, even if it is an error.\n",
    .examples = "  vesseld api GET /v1/saves/career/bodies\n"
                "  vesseld api POST /v1/saves/career/designs examples/tug.json\n"
                "  echo '{\"observers\": [\"tug\"]}' | vesseld api PATCH /v1/saves/career -\n",
    .run = run,
};
