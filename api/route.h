/* What a route is. The table of them drives matching, decoding, transactions and OpenAPI, so a
 * handler does only what is its own. */
#ifndef API_ROUTE_H
#define API_ROUTE_H

#include <jansson.h>

#include "api/api.h"
#include "service/host/access.h"
#include "storage/sql/receipts.h"

#define JSON_MEDIA_TYPE "application/json"
#define SAVE_PATH "/v1/saves/{save}"
#define VESSEL_PATH SAVE_PATH "/vessels/{vessel}"

enum {
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_ACCEPTED = 202,
    HTTP_NO_CONTENT = 204,
    HTTP_NOT_MODIFIED = 304,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_TIMEOUT = 408,
    HTTP_INTERNAL_ERROR = 500,
    HTTP_UNAVAILABLE = 503
};

/* What the router holds while the handler runs. */
typedef enum route_access {
    ACCESS_HOST,   /* Nothing: the handler goes to the host itself. */
    ACCESS_READ,   /* The save's last commit. */
    ACCESS_GLANCE, /* The same, for a read that is mostly quick, as host_glance says. */
    ACCESS_WRITE,  /* A transaction, which commits if the handler succeeds. */
    ACCESS_SHARED  /* One that it shares with others, as host_write_shared says. */
} route_access;

typedef enum body_form {
    INPUT_RECORD,   /* One record, which the router decodes. */
    INPUT_OPTIONAL, /* The same, and no body means {}. */
    INPUT_PATCH,    /* A merge patch of one. */
    INPUT_BATCH,    /* One record, or an array of them. */
    INPUT_ARCHIVE,  /* One record, under the larger limit of an import. */
    INPUT_FILE      /* A file's bytes, under that limit too, which the handler reads. */
} body_form;

/* One request, on its way through a handler. */
typedef struct call {
    const struct route *route;
    const api_request *request;
    api_reply *reply;
    host *saves;
    world *live;        /* Unless the access is ACCESS_HOST. */
    const char *save;   /* The path's first parameter. */
    const char *item;   /* Its second. */
    const char *member; /* Its third. */
    void *query;        /* A record of the route's query type. */
    json_t *document;   /* The body. */
    void *body;         /* The same as a record, unless it is a patch or a batch. */
    receipt_key *key;   /* Of a POST that has an Idempotency-Key, or null. */
    arena memory;
} call;

typedef struct route {
    const char *method, *path;
    const char *operation, *summary;
    route_access access;
    status (*handle)(call *request, error *err);
    const value_type *query, *body, *reply; /* Each is null if there is none. */
    const char *const *other_types; /* Null, or the media types besides JSON, ending in null. */
    const value_type *editable; /* The part of the reply that its ETag covers, or null for none. */
    const char *record_path;    /* Of the record that a write's If-Match is about, if not `path`. */
    body_form body_form;
    bool records_only : 1;   /* It places nothing, so it works though a kernel is missing. */
    bool lists : 1;          /* The reply is a page of records. */
    bool creates : 1;        /* It answers 201 when it makes something. */
    bool may_not_create : 1; /* A POST that answers 200 when it does not. */
    bool may_start_job : 1;  /* With `Prefer: respond-async` it answers 202 and a job. */
    bool accepts : 1;        /* It answers 202, with no body: what it sets acts later. */
    bool streams : 1;        /* It answers with server-sent events. */
    bool has_etag : 1;       /* Of its whole reply, which is no record. */
    bool names_file : 1;     /* In formats other than its record's, it sets Content-Disposition. */
    bool costly : 1;         /* A read that may take seconds, and so has a queue. */
    bool is_public : 1;      /* It needs no token. */
    bool administers : 1;    /* It makes, replaces or deletes files, so it needs the role admin. */
    bool spans_saves : 1;    /* A token for one save may not use it. */
} route;

/* The routes of one resource end with a row of zeros; the list of resources, with null. */
extern const route SERVICE_ROUTES[], SAVE_ROUTES[], LIBRARY_ROUTES[], VESSEL_ROUTES[],
    MOTION_ROUTES[], ANALYSIS_ROUTES[], STEERING_ROUTES[], FIELD_ROUTES[], JOB_ROUTES[],
    CAREER_ROUTES[], REPORT_ROUTES[], STREAM_ROUTES[], IMPORT_ROUTES[], KSP_ROUTES[],
    UPKEEP_ROUTES[], WEB_ROUTES[];
extern const route *const RESOURCES[];

/* Returns the request's route, or null. */
const route *route_find(const char *method, const char *target);

/* Is api_handle, for a caller that has found the route already. */
void route_handle(host *saves, const route *row, const api_request *request, api_reply *reply);

/* These two take null. */
bool route_imports(const route *row);
size_t route_body_limit(const route *row);

bool route_writes(const route *row);
bool route_is_of_save(const route *row);

/* Returns whether the route is about a record that has an ETag. */
bool route_takes_conditions(const route *row);

/* A world_task, whose context is a write's call: refuses it unless its If-Match and If-None-Match
 * hold. `live` is null if there is no save. */
status route_check_conditions(world *live, void *context, error *err);

/* Returns that task, or null if the request has no condition. The save is then not read, so one
 * that is damaged can be replaced or deleted. */
world_task *route_condition(const call *request);

/* Returns whether success has a body. */
bool route_has_content(const route *row);

/* A record that is PUT takes its id from the path, and may repeat it at `pointer`. */
status route_take_id(const char *from_path, const char **id, const char *pointer, error *err);

/* Each writes the reply's body, from records of the route's reply type. */
status reply_record(call *request, const void *record, error *err);
status reply_page(call *request, page items, error *err);

/* Writes a record of another type. */
status reply_record_as(call *request, const value_type *type, const void *record, error *err);

/* Makes the reply a 201, with a Location from a printf pattern. */
void reply_created(call *request, const char *pattern, ...) PRINTF_LIKE(2, 3);

#endif
