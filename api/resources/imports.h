/* What an import does once its body has been read, whether that was JSON or a KSP file. */
#ifndef API_RESOURCES_IMPORTS_H
#define API_RESOURCES_IMPORTS_H

#include "api/route.h"
#include "schema/records/archive.h"
#include "schema/records/design_import.h"
#include "schema/records/request.h"

typedef struct save_import {
    call *request;
    archive_record *archive;
    bool replace;
    import_reply *reply; /* Gets the counts. It starts a record of the route's reply type. */
} save_import;

/* Makes the save and writes the reply, under the request's conditions and Idempotency-Key. */
status save_import_run(save_import *work, error *err);

/* Stores the design in the request's save, and sets the reply's status. */
status design_import_run(call *request, design_import *given, bool replace, error *err);

#endif
