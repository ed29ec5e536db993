/* Routes that search a vessel's path. */
#include "api/route.h"
#include "service/save/approaches.h"
#include "service/save/eclipses.h"

static status list_eclipses(call *request, error *err) {
    page found;
    TRY(eclipses_list(request->live, request->item, request->query, &found, &request->memory, err));
    return reply_page(request, found, err);
}

static status list_approaches(call *request, error *err) {
    page found;
    TRY(approaches_list(request->live, request->item, request->query, &found, &request->memory,
                        err));
    return reply_page(request, found, err);
}

const route ANALYSIS_ROUTES[] = {
    {"GET", VESSEL_PATH "/eclipses", "listEclipses", "Lists a vessel's passages through shadows.",
     ACCESS_READ, list_eclipses, .query = &SPAN_QUERY, .reply = &ECLIPSE_VIEW, .lists = true,
     .costly = true},
    {"GET", VESSEL_PATH "/approaches", "listApproaches",
     "Lists a vessel's closest approaches to another, or to a body.", ACCESS_READ, list_approaches,
     .query = &APPROACHES_QUERY, .reply = &APPROACH_VIEW, .lists = true, .costly = true},
    {0},
};
