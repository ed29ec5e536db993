/* The OpenAPI 3.1 description of the service, made from the route tables and the field tables. */
#ifndef API_OPENAPI_OPENAPI_H
#define API_OPENAPI_OPENAPI_H

#include "schema/base/buffer.h"

status openapi_write(buffer *out, error *err);

#endif
