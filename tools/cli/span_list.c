#include "tools/cli/span_list.h"

#include "schema/records/request.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/url.h"
#include "tools/cli/flags.h"
#include "tools/cli/session.h"

const flag SPAN_FLAGS[] = {
    {"from", "TIME", "seconds, a date, or text such as \"1d 6h\" or now-2h (now)"},
    {"to", "TIME", "the same (one orbit later, else one day)"},
    {0},
};

typedef struct span_list {
    const char *route;
    const listing *kind;
} span_list;

static status list(session *save, const void *context, error *err) {
    const span_list *wanted = context;
    const char *target = NULL;
    TRY(session_target(save, wanted->route, &target, err));
    status result = pages_show(save->call, &save->link, target, wanted->kind, err);
    if (result != STATUS_OK) {
        flags_blame(save->call, err);
    }
    return result;
}

static status route_to(invocation *call, const char *name, const char *target, const char **route,
                       error *err) {
    buffer text = {0};
    buffer_append_text(&text, "/vessels/");
    buffer_append_text(&text, call->operands[1]);
    buffer_append_text(&text, "/");
    buffer_append_text(&text, name);
    if (target) {
        url_add_parameter(&text, "target", target);
    }
    status result = buffer_check(&text, err);
    if (result == STATUS_OK) {
        result = flags_route(call, &SPAN_QUERY, buffer_text(&text), route, err);
    }
    buffer_release(&text);
    return result;
}

status span_list_show(invocation *call, const char *name, const char *target, const listing *kind,
                      error *err) {
    span_query query;
    span_list wanted = {.kind = kind};
    TRY(flags_decode(call, &SPAN_QUERY, &query, err));
    TRY(operand_check_vessel(call, call->operands[1], err));
    TRY(route_to(call, name, target, &wanted.route, err));
    return session_run(call, call->operands[0], ACCESS_READ, list, &wanted, err);
}
