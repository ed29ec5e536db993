/* Stands in for libpq/ in a build without it. No link opens, so nothing else is ever called. */
#include <stdlib.h>

#include "storage/sql/postgres/link.h"

status link_open(const char *url, pg_link **opened, error *err) {
    (void)url, (void)opened;
    return INVALID(err, "",
                   "this vesseld has no PostgreSQL: install libpq-dev, and build it again");
}

bool link_may_open_later(const char *url) {
    (void)url;
    abort();
}

void link_close(pg_link *line) {
    (void)line;
}

bool link_is_alive(pg_link *line) {
    (void)line;
    abort();
}

status link_run_script(pg_link *line, const char *script, error *err) {
    (void)line, (void)script, (void)err;
    abort();
}

status link_send(pg_link *line, pg_request request, pg_rows *rows, error *err) {
    (void)line, (void)request, (void)rows, (void)err;
    abort();
}

status link_finish(pg_link *line, error *err) {
    (void)line, (void)err;
    abort();
}

bool link_await_notices(pg_link *line, int alarm, notice_visitor *visit, void *context) {
    (void)line, (void)alarm, (void)visit, (void)context;
    abort();
}
