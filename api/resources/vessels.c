/* Routes about vessels and what they are made of. */
#include "api/route.h"
#include "schema/codec/decode.h"
#include "service/save/editing.h"
#include "service/save/fleet.h"
#include "service/save/inspect.h"

static status list_vessels(call *request, error *err) {
    page vessels;
    TRY(inspect_vessels(request->live, *(page_query *)request->query, &vessels, &request->memory,
                        err));
    return reply_page(request, vessels, err);
}

static status launch_one(call *request, error *err) {
    launch_record launch;
    vessel_view view;
    size_t failed = 0;
    TRY(decode_record(&LAUNCH_RECORD, request->document, &launch, &request->memory, err));
    TRY(fleet_launch(request->live, &launch, 1, &view, &failed, &request->memory, err));
    reply_created(request, "/v1/saves/%s/vessels/%s", request->save, view.vessel.id);
    return reply_record(request, &view, err);
}

/* The list grows as items prove sound, so that a long array of rubbish costs no memory. */
static status launch_many(call *request, error *err) {
    LIST_OF(launch_record) launches = {0};
    for (size_t i = 0; i < json_array_size(request->document); i++) {
        TRY(ARENA_GROW(&request->memory, launches, err));
        TRY_UNDER(decode_record(&LAUNCH_RECORD, json_array_get(request->document, i),
                                &launches.items[launches.count++], &request->memory, err),
                  err, "/%zu", i);
    }
    vessel_view *views = NULL;
    size_t failed = 0;
    TRY(ARENA_NEW(&request->memory, views, launches.count, err));
    TRY_UNDER(fleet_launch(request->live, launches.items, launches.count, views, &failed,
                           &request->memory, err),
              err, "/%zu", failed);
    request->reply->status = HTTP_CREATED;
    return reply_page(request, (page){views, launches.count, NULL}, err);
}

static status launch(call *request, error *err) {
    return json_is_array(request->document) ? launch_many(request, err) : launch_one(request, err);
}

static status get_vessel(call *request, error *err) {
    vessel_view view;
    TRY(fleet_describe(request->live, request->item, &view, &request->memory, err));
    return reply_record(request, &view, err);
}

static status patch_vessel(call *request, error *err) {
    vessel_view view;
    TRY(fleet_describe(request->live, request->item, &view, &request->memory, err));
    TRY(decode_patch(&VESSEL_EDITS, request->document, &view.vessel, &request->memory, err));
    TRY(editing_apply(request->live, request->item, &view.vessel, err));
    return get_vessel(request, err);
}

static status delete_vessel(call *request, error *err) {
    return fleet_remove(request->live, request->item, &request->memory, err);
}

static status list_islands(call *request, error *err) {
    page islands;
    TRY(inspect_islands(request->live, request->item, *(page_query *)request->query, &islands,
                        &request->memory, err));
    return reply_page(request, islands, err);
}

static status list_parts(call *request, error *err) {
    page parts;
    TRY(inspect_parts(request->live, request->item, *(page_query *)request->query, &parts,
                      &request->memory, err));
    return reply_page(request, parts, err);
}

static status get_graph(call *request, error *err) {
    graph_record graph;
    TRY(inspect_graph(request->live, request->item, &graph, &request->memory, err));
    return reply_record(request, &graph, err);
}

_Static_assert(offsetof(vessel_view, vessel) == 0, "an ETag reads a view as its vessel");

const route VESSEL_ROUTES[] = {
    {"GET", SAVE_PATH "/vessels", "listVessels", "Lists the vessels, with their states.",
     ACCESS_READ, list_vessels, .query = &PAGE_QUERY, .reply = &VESSEL_VIEW, .lists = true},
    {"POST", SAVE_PATH "/vessels", "launch", "Launches a vessel, or an array: all or none.",
     ACCESS_WRITE, launch, .body = &LAUNCH_RECORD, .body_form = INPUT_BATCH, .reply = &VESSEL_VIEW,
     .creates = true, .editable = &VESSEL_EDITS},
    {"GET", VESSEL_PATH, "getVessel", "Gives a vessel.", ACCESS_READ, get_vessel,
     .reply = &VESSEL_VIEW, .editable = &VESSEL_EDITS},
    {"PATCH", VESSEL_PATH, "patchVessel", "Changes a vessel.", ACCESS_WRITE, patch_vessel,
     .body = &VESSEL_EDITS, .body_form = INPUT_PATCH, .reply = &VESSEL_VIEW,
     .editable = &VESSEL_EDITS},
    {"DELETE", VESSEL_PATH, "deleteVessel", "Deletes a vessel and its history.", ACCESS_WRITE,
     .handle = delete_vessel},
    {"GET", VESSEL_PATH "/islands", "listIslands", "Lists a vessel's islands.", ACCESS_READ,
     list_islands, .query = &PAGE_QUERY, .reply = &ISLAND_VIEW, .lists = true},
    {"GET", VESSEL_PATH "/parts", "listParts", "Lists a vessel's parts.", ACCESS_READ, list_parts,
     .query = &PAGE_QUERY, .reply = &VESSEL_PART, .lists = true},
    {"GET", VESSEL_PATH "/graph", "getGraph", "Gives a vessel's edges and pipes.", ACCESS_READ,
     get_graph, .reply = &GRAPH_RECORD},
    {0},
};
