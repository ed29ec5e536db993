#include "api/etag.h"

#include <stdio.h>

#include "api/digest.h"
#include "schema/codec/encode.h"
#include "schema/records/save.h"

#define WEAK "W/"
#define SEPARATORS ", \t"

static void append_record(buffer *out, const value_type *type, const void *record);

/* A list that is empty counts as one that is left out, as it does in the store. */
static void append_items(buffer *out, const field *entry, any_list list) {
    for (size_t i = 0; i < list.count; i++) {
        const void *item = (const char *)list.items + i * entry->type->size;
        if (entry->form == FORM_MAP) {
            writer_text(&(json_writer){.out = out}, *(const char *const *)item);
        }
        if (entry->type->kind == VALUE_RECORD) {
            append_record(out, entry->type, item);
        } else {
            encode_value(&(json_writer){.out = out}, entry->type, item);
        }
        buffer_append_text(out, ",");
    }
}

static void append_field(buffer *out, const field *entry, const void *record) {
    const void *place = (const char *)record + entry->offset;
    if (entry->form == FORM_LIST || entry->form == FORM_MAP) {
        any_list list;
        memcpy(&list, place, sizeof list);
        append_items(out, entry, list);
    } else if (entry->type->kind == VALUE_RECORD &&
               (entry->form == FORM_SINGLE || entry->form == FORM_EMBEDDED)) {
        append_record(out, entry->type, place);
    } else if (!field_is_absent(entry, record)) {
        encode_field(&(json_writer){.out = out}, entry, record);
    }
}

static void append_record(buffer *out, const value_type *type, const void *record) {
    const field *save_time = field_find(&SAVE_RECORD, "time");
    buffer_append_text(out, "{");
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (!entry->read_only && entry != save_time && field_applies(entry, type, record)) {
            append_field(out, entry, record);
            buffer_append_text(out, ";");
        }
    }
    buffer_append_text(out, "}");
}

status etag_make(const value_type *type, const void *record, char etag[API_ETAG_SIZE], error *err) {
    buffer text = {0};
    char digest[DIGEST_SIZE];
    append_record(&text, type, record);
    digest_of(&(span){buffer_text(&text), text.length}, 1, digest);
    snprintf(etag, API_ETAG_SIZE, "\"%s\"", digest);
    status result = buffer_check(&text, err);
    buffer_release(&text);
    return result;
}

static bool lists(const char *header, const char *etag, bool takes_weak) {
    for (header += strspn(header, SEPARATORS); etag && *header;
         header += strspn(header, SEPARATORS)) {
        header += takes_weak && strncmp(header, WEAK, strlen(WEAK)) == 0 ? strlen(WEAK) : 0;
        size_t length = strcspn(header, SEPARATORS);
        if ((length == 1 && *header == '*') ||
            (etag[0] && length == strlen(etag) && memcmp(header, etag, length) == 0)) {
            return true;
        }
        header += length;
    }
    return false;
}

status etag_require_match(const api_request *request, const char *etag, error *err) {
    if (!request->if_match || lists(request->if_match, etag, false)) {
        return STATUS_OK;
    }
    if (!etag || !etag[0]) {
        return FAIL(err, STATUS_CHANGED, "If-Match cannot hold: %s",
                    etag ? "this route has no ETag" : "there is no such record");
    }
    return FAIL(err, STATUS_CHANGED, "If-Match does not hold: the ETag is now %s", etag);
}

bool etag_is_known(const api_request *request, const char *etag) {
    return request->if_none_match && lists(request->if_none_match, etag, true);
}
