/* The web map's page and files. They hold nothing of any save, so they need no token. */
#include <stdio.h>

#include "api/digest.h"
#include "api/route.h"
#include "schema/base/embedded.h"
#include "schema/base/text.h"

#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "   \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

extern const embedded_file WEB_FILES[];

static const struct {
    const char *ending, *type;
} MEDIA_TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".woff2", "font/woff2"},
    {"", "application/octet-stream"},
};

static const char *media_type_of(const char *name) {
    size_t row = 0;
    while (!text_ends_with(name, MEDIA_TYPES[row].ending)) {
        row++;
    }
    return MEDIA_TYPES[row].type;
}

static status reply_file(api_reply *reply, const char *name, error *err) {
    const embedded_file *file = WEB_FILES;
    while (file->name && !text_equal(file->name, name)) {
        file++;
    }
    if (!file->name) {
        return FAIL(err, STATUS_NOT_FOUND, "the web map has no file \"%.80s\"", name);
    }
    char digest[DIGEST_SIZE];
    digest_of(&(span){file->text, file->length}, 1, digest);
    snprintf(reply->etag, sizeof reply->etag, "\"%s\"", digest);
    reply->content_type = media_type_of(name);
    reply->policy = POLICY;
    reply->may_cache = true;
    buffer_append(&reply->body, file->text, file->length);
    return buffer_check(&reply->body, err);
}

static status get_page(call *request, error *err) {
    return reply_file(request->reply, "index.html", err);
}

static status get_asset(call *request, error *err) {
    const char *name = request->save; /* The path's first parameter. */
    return reply_file(request->reply, name, err);
}

const route WEB_ROUTES[] = {
    {"GET", "/", "getPage", "Gives the web map.", ACCESS_HOST, get_page,
     .other_types = (const char *const[]){"text/html", NULL}, .has_etag = true, .is_public = true},
    {"GET", "/assets/{name}", "getAsset", "Gives one of the web map's files.", ACCESS_HOST,
     get_asset,
     .other_types = (const char *const[]){"text/javascript", "text/css", "text/plain",
                                          "image/svg+xml", "font/woff2", NULL},
     .has_etag = true, .is_public = true},
    {0},
};
