/* Routes about fields: their models, and their values at a place and time. */
#include "api/route.h"
#include "service/save/directory.h"

#define FIELD_PATH SAVE_PATH "/fields/{field}"

static status list_fields(call *request, error *err) {
    page fields;
    TRY(directory_list(request->live, *(page_query *)request->query, &fields, &request->memory,
                       err));
    return reply_page(request, fields, err);
}

static status get_field(call *request, error *err) {
    field_view view;
    TRY(directory_get(request->live, request->item, &view, &request->memory, err));
    return reply_record(request, &view, err);
}

static status put_field(call *request, error *err) {
    field_record *own = &((field_view *)request->body)->own;
    own->name = request->item;
    bool created = false;
    TRY(directory_put(request->live, own, &created, &request->memory, err));
    if (created) {
        reply_created(request, "/v1/saves/%s/fields/%s", request->save, own->name);
    }
    return get_field(request, err);
}

static status delete_field(call *request, error *err) {
    return directory_delete(request->live, request->item, &request->memory, err);
}

static status sample_field(call *request, error *err) {
    field_sample sample;
    TRY(directory_sample(request->live, request->item, request->query, &sample, &request->memory,
                         err));
    return reply_record(request, &sample, err);
}

const route FIELD_ROUTES[] = {
    {"GET", SAVE_PATH "/fields", "listFields", "Lists the built-in fields and the save's own.",
     ACCESS_READ, list_fields, .query = &PAGE_QUERY, .reply = &FIELD_VIEW, .lists = true},
    {"GET", FIELD_PATH, "getField", "Gives a field's models.", ACCESS_READ, get_field,
     .reply = &FIELD_VIEW, .editable = &FIELD_VIEW},
    {"PUT", FIELD_PATH, "putField", "Replaces the save's own models of a field.", ACCESS_WRITE,
     put_field, .body = &FIELD_VIEW, .reply = &FIELD_VIEW, .creates = true,
     .editable = &FIELD_VIEW},
    {"DELETE", FIELD_PATH, "deleteField", "Removes the save's own models of a field.", ACCESS_WRITE,
     .handle = delete_field},
    {"GET", FIELD_PATH "/sample", "sampleField", "Gives a field's value at a place and time.",
     ACCESS_READ, sample_field, .query = &SAMPLE_QUERY, .reply = &FIELD_SAMPLE},
    {0},
};
