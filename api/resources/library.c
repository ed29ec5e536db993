/* Routes about designs and the catalogue of parts. */
#include "service/save/library.h"
#include "api/route.h"

static status list_designs(call *request, error *err) {
    page designs;
    TRY(design_page(request->live, *(page_query *)request->query, &designs, &request->memory, err));
    return reply_page(request, designs, err);
}

static status get_design(call *request, error *err) {
    design_record *design = NULL;
    TRY(design_find(request->live, request->item, &design, &request->memory, err));
    return reply_record(request, design, err);
}

static status keep_design(call *request, bool may_replace, error *err) {
    design_record *design = request->body;
    bool replaced = false;
    TRY(design_put(request->live, design, may_replace, &replaced, &request->memory, err));
    if (!replaced) {
        reply_created(request, "/v1/saves/%s/designs/%s", request->save, design->id);
    }
    return reply_record(request, design, err);
}

static status create_design(call *request, error *err) {
    return keep_design(request, false, err);
}

static status put_design(call *request, error *err) {
    TRY(route_take_id(request->item, &((design_record *)request->body)->id, "/id", err));
    return keep_design(request, true, err);
}

static status delete_design(call *request, error *err) {
    return design_remove(request->live, request->item, &request->memory, err);
}

static status list_parts(call *request, error *err) {
    page parts;
    TRY(catalog_page(request->live, *(page_query *)request->query, &parts, &request->memory, err));
    return reply_page(request, parts, err);
}

static status get_part(call *request, error *err) {
    catalog_part *part = NULL;
    TRY(catalog_find(request->live, request->item, &part, &request->memory, err));
    return reply_record(request, part, err);
}

static status put_part(call *request, error *err) {
    catalog_part *part = request->body;
    bool replaced = false;
    TRY(route_take_id(request->item, &part->ref, "/ref", err));
    TRY(catalog_put(request->live, part, &replaced, &request->memory, err));
    if (!replaced) {
        reply_created(request, "/v1/saves/%s/parts/%s", request->save, part->ref);
    }
    return reply_record(request, part, err);
}

static status delete_part(call *request, error *err) {
    return catalog_remove(request->live, request->item, &request->memory, err);
}

#define DESIGN_PATH SAVE_PATH "/designs/{design}"
#define PART_PATH SAVE_PATH "/parts/{ref}"

const route LIBRARY_ROUTES[] = {
    {"GET", SAVE_PATH "/designs", "listDesigns", "Lists the designs.", ACCESS_READ, list_designs,
     .query = &PAGE_QUERY, .reply = &DESIGN_RECORD, .lists = true},
    {"POST", SAVE_PATH "/designs", "createDesign", "Stores a new design.", ACCESS_WRITE,
     create_design, .body = &DESIGN_RECORD, .reply = &DESIGN_RECORD, .creates = true,
     .editable = &DESIGN_RECORD},
    {"GET", DESIGN_PATH, "getDesign", "Gives a design.", ACCESS_READ, get_design,
     .reply = &DESIGN_RECORD, .editable = &DESIGN_RECORD},
    {"PUT", DESIGN_PATH, "putDesign", "Stores a design. Launched vessels do not change.",
     ACCESS_WRITE, put_design, .body = &DESIGN_RECORD, .reply = &DESIGN_RECORD, .creates = true,
     .editable = &DESIGN_RECORD},
    {"DELETE", DESIGN_PATH, "deleteDesign", "Deletes a design.", ACCESS_WRITE,
     .handle = delete_design},
    {"GET", SAVE_PATH "/parts", "listCatalogParts", "Lists the catalogue.", ACCESS_READ, list_parts,
     .query = &PAGE_QUERY, .reply = &CATALOG_PART, .lists = true},
    {"GET", PART_PATH, "getCatalogPart", "Gives a catalogue part.", ACCESS_READ, get_part,
     .reply = &CATALOG_PART, .editable = &CATALOG_PART},
    {"PUT", PART_PATH, "putCatalogPart", "Stores a catalogue part. Launched vessels do not change.",
     ACCESS_WRITE, put_part, .body = &CATALOG_PART, .reply = &CATALOG_PART, .creates = true,
     .editable = &CATALOG_PART},
    {"DELETE", PART_PATH, "deleteCatalogPart", "Deletes a catalogue part that no design uses.",
     ACCESS_WRITE, .handle = delete_part},
    {0},
};
