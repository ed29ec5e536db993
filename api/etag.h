/* ETags, and the conditions that requests put on them. A tag is a hash of what a client can edit
 * in a record, so it needs no storage, and a write does not fail because time has passed. */
#ifndef API_ETAG_H
#define API_ETAG_H

#include "api/api.h"
#include "schema/codec/field.h"

/* Makes the tag of the fields of `type`, less those that are read-only or a save's time. */
status etag_make(const value_type *type, const void *record, char etag[API_ETAG_SIZE], error *err);

/* Refuses a request whose If-Match does not hold. `etag` is null if there is no record, and empty
 * if it has no tag. */
status etag_require_match(const api_request *request, const char *etag, error *err);

/* Returns whether the request's If-None-Match names the record. */
bool etag_is_known(const api_request *request, const char *etag);

#endif
