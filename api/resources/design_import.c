/* The route that takes a design with its resources. */
#include "service/save/design_import.h"
#include "api/route.h"
#include "schema/records/request.h"

static status import_design(call *request, error *err) {
    design_import *given = request->body;
    const import_query *query = request->query;
    bool replaced = false;
    TRY(design_import_put(request->live, given, query->replace, &replaced, &request->memory, err));
    if (!replaced) {
        reply_created(request, "/v1/saves/%s/designs/%s", request->save, given->design.id);
    }
    return reply_record(request, &given->design, err);
}

const route DESIGN_IMPORT_ROUTES[] = {
    {"POST", SAVE_PATH "/import/design", "importDesign",
     "Stores a design and adds its resources, or does neither.", ACCESS_WRITE, import_design,
     .query = &IMPORT_QUERY, .body = &DESIGN_IMPORT, .reply = &DESIGN_RECORD, .creates = true,
     .may_not_create = true},
    {0},
};
