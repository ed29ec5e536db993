#include "tools/cli/display/replies.h"

#include "schema/base/terminal.h"
#include "schema/codec/writer.h"
#include "tools/cli/client/url.h"

#define PAGE_ITEMS "1000"

static double number_or_nan(const json_t *value) {
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *member_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

double member_number(const json_t *object, const char *key) {
    return number_or_nan(json_object_get(object, key));
}

vec3 member_vector(const json_t *object, const char *key) {
    const json_t *array = json_object_get(object, key);
    return (vec3){number_or_nan(json_array_get(array, 0)), number_or_nan(json_array_get(array, 1)),
                  number_or_nan(json_array_get(array, 2))};
}

quantity_text member_time(const json_t *object, const char *key, const char *date_key) {
    const char *date = member_text(object, date_key);
    return date ? units_date(date) : units_duration(member_number(object, key));
}

void member_append(buffer *out, const json_t *object, const char *key) {
    const char *text = member_text(object, key);
    terminal_append(out, text ? text : NO_VALUE, TERMINAL_ANY_WIDTH);
}

status reply_show(invocation *call, client *link,
                  void (*describe)(buffer *out, const json_t *reply), error *err) {
    json_t *reply = NULL;
    TRY(client_tree(link, &reply, err));
    if (call->json) {
        buffer_append(&call->out, link->reply.body.bytes, link->reply.body.length);
    } else {
        describe(&call->out, reply);
    }
    return STATUS_OK;
}

void listing_append(const listing *kind, const json_t *items, buffer *out) {
    table grid = {.headings = kind->headings};
    for (size_t i = 0; i < json_array_size(items); i++) {
        kind->add_row(&grid, json_array_get(items, i));
    }
    table_finish(&grid, kind->if_empty, out);
}

static status fetch_page(client *link, const char *target, const char *cursor, json_t **page,
                         error *err) {
    buffer paged = {0};
    buffer_append_text(&paged, target);
    url_add_parameter(&paged, "limit", PAGE_ITEMS);
    if (cursor) {
        url_add_parameter(&paged, "cursor", cursor);
    }
    status result = buffer_check(&paged, err);
    if (result == STATUS_OK) {
        result = client_send(link, "GET", paged.bytes, NULL, err);
    }
    buffer_release(&paged);
    TRY(result);
    TRY(client_tree(link, page, err));
    if (!json_is_array(json_object_get(*page, "items"))) {
        return FAIL(err, STATUS_STORAGE, "the reply is not a list");
    }
    return STATUS_OK;
}

status pages_visit(client *link, const char *target, void (*visit)(json_t *item, void *context),
                   void *context, error *err) {
    const char *cursor = NULL;
    do {
        json_t *page = NULL;
        TRY(fetch_page(link, target, cursor, &page, err));
        const json_t *items = json_object_get(page, "items");
        for (size_t i = 0; i < json_array_size(items); i++) {
            visit(json_array_get(items, i), context);
        }
        cursor = member_text(page, "next");
    } while (cursor);
    return STATUS_OK;
}

static void write_item(json_t *item, void *writer) {
    writer_tree(writer, item);
}

static status gather_json(client *link, const char *target, buffer *out, error *err) {
    json_writer writer = {.out = out};
    writer_begin_object(&writer);
    writer_key(&writer, "items");
    writer_begin_array(&writer);
    TRY(pages_visit(link, target, write_item, &writer, err));
    writer_end_array(&writer);
    writer_member(&writer, "next", NULL);
    writer_end_object(&writer);
    buffer_append_text(out, "\n");
    return STATUS_OK;
}

typedef struct rows {
    const listing *kind;
    table grid;
} rows;

static void add_item(json_t *item, void *context) {
    rows *gathered = context;
    gathered->kind->add_row(&gathered->grid, item);
}

static status gather_table(client *link, const char *target, const listing *kind, buffer *out,
                           error *err) {
    rows gathered = {kind, {.headings = kind->headings}};
    status result = pages_visit(link, target, add_item, &gathered, err);
    table_finish(&gathered.grid, kind->if_empty, out);
    return result;
}

status pages_show(invocation *call, client *link, const char *target, const listing *kind,
                  error *err) {
    status result = call->json ? gather_json(link, target, &call->out, err)
                               : gather_table(link, target, kind, &call->out, err);
    if (result != STATUS_OK) {
        buffer_clear(&call->out);
    }
    return result;
}
