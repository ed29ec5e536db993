#include "tools/bench/serving/bare.h"

#include <civetweb.h>

enum { HTTP_OK = 200 };

static int answer(struct mg_connection *connection) {
    const buffer *reply = mg_get_request_info(connection)->user_data;
    mg_write(connection, reply->bytes, reply->length);
    return HTTP_OK;
}

status bare_start(bare_server *own, const char *reply, error *err) {
    const char *options[] = {
        "listening_ports", "127.0.0.1:0", "enable_keep_alive", "yes", "tcp_nodelay", "1", NULL};
    struct mg_server_port bound;
    buffer_append_text(&own->reply, reply);
    TRY(buffer_check(&own->reply, err));
    own->context = mg_start(&(struct mg_callbacks){.begin_request = answer}, &own->reply, options);
    if (!own->context || mg_get_server_ports(own->context, 1, &bound) != 1) {
        return FAIL(err, STATUS_CONFLICT, "the bare server cannot listen");
    }
    own->port = bound.port;
    return STATUS_OK;
}

void bare_stop(bare_server *own) {
    mg_stop(own->context);
    buffer_release(&own->reply);
    own->context = NULL;
}
