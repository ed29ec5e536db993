/* What the files that write the description share. */
#ifndef API_OPENAPI_AUTHOR_H
#define API_OPENAPI_AUTHOR_H

#include "api/route.h"
#include "schema/codec/describe.h"

enum { WORD_SIZE = 64 };

typedef struct author {
    json_writer *writer;
    describer schemas;
    json_t *examples; /* examples.json, which tests/openapi/story.ts makes of real requests. */
} author;

/* Each writes its member of an operation. */
void write_parameters(author *doc, const route *row);
void write_request_body(author *doc, const route *row);

/* Each writes members of an operation's `responses`. */
void write_successes(author *doc, const route *row);
void write_refusals(author *doc, const route *row);

/* Writes the members of `components/responses`, to which refusals refer. */
void write_problems(author *doc);

/* Returns the examples under `key` of an operation, or null. */
json_t *examples_of(const author *doc, const route *row, const char *key);

/* Writes the member `examples`, unless they are null. */
void write_examples(json_writer *writer, json_t *examples);

void write_array_of(author *doc, const value_type *type);
void write_reply_header(json_writer *writer, const char *name, const char *description);
void begin_member(json_writer *writer, const char *key);

/* The same, for an object that stays on one line. */
void begin_short_member(json_writer *writer, const char *key);
void end_objects(json_writer *writer, int count);
void raw_member(json_writer *writer, const char *key, const char *json);

/* Returns whether the route takes an Idempotency-Key. */
bool takes_key(const route *row);

/* Returns whether its reply has an ETag, of either kind. */
bool gives_etag(const route *row);

#endif
