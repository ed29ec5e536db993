/* Routes about where vessels and bodies are, were and will be. */
#include <stdio.h>

#include "api/exports/formats.h"
#include "api/route.h"
#include "service/save/fleet.h"
#include "service/save/inspect.h"
#include "service/save/steering.h"
#include "service/save/trajectory.h"

static status get_state(call *request, error *err) {
    state_view state;
    TRY(inspect_state(request->live, request->item, request->query, &state, &request->memory, err));
    return reply_record(request, &state, err);
}

static status put_state(call *request, error *err) {
    vessel_view view;
    TRY(steering_put_state(request->live, request->item, request->body, err));
    TRY(fleet_describe(request->live, request->item, &view, &request->memory, err));
    return reply_record(request, &view.state, err);
}

static status list_states(call *request, error *err) {
    page states;
    TRY(inspect_states(request->live, request->query, &states, &request->memory, err));
    return reply_page(request, states, err);
}

/* Ids are safe in a header and as the name of a file. */
static status export_trajectory(call *request, const export_format *format, error *err) {
    api_reply *reply = request->reply;
    chart plot;
    TRY(chart_make(request->live, request->item, request->query, format->needs, &plot,
                   &request->memory, err));
    reply->content_type = format->media_type;
    reply->policy = format->policy;
    snprintf(reply->disposition, sizeof reply->disposition, "%s; filename=\"%s%s\"",
             format->policy ? "inline" : "attachment", plot.path.vessel, format->ending);
    export_job job = {&plot, host_calendar(request->saves), &reply->body, &request->memory};
    return format->write(job, err);
}

static status get_trajectory(call *request, error *err) {
    const trajectory_query *query = request->query;
    if (query->format != FORMAT_JSON) {
        return export_trajectory(request, export_format_of(query->format), err);
    }
    trajectory_view path;
    itinerary tracks;
    TRY(trajectory_trace(request->live, request->item, query, &path, &tracks, &request->memory,
                         err));
    return reply_record(request, &path, err);
}

static status list_bodies(call *request, error *err) {
    page bodies;
    TRY(inspect_bodies(request->live, *(page_query *)request->query, &bodies, &request->memory,
                       err));
    return reply_page(request, bodies, err);
}

static status get_body_state(call *request, error *err) {
    body_state_view state;
    TRY(inspect_body_state(request->live, request->item, request->query, &state, &request->memory,
                           err));
    return reply_record(request, &state, err);
}

const route MOTION_ROUTES[] = {
    {"GET", VESSEL_PATH "/state", "getState", "Gives a vessel's state: now, past or predicted.",
     ACCESS_GLANCE, get_state, .query = &STATE_QUERY, .reply = &STATE_VIEW},
    {"PUT", VESSEL_PATH "/state", "putState", "Sets the state of a custom, pawn or static vessel.",
     ACCESS_WRITE, put_state, .body = &TELEMETRY_RECORD, .reply = &STATE_VIEW},
    {"GET", SAVE_PATH "/states", "listStates", "Lists every vessel's state at one time.",
     ACCESS_READ, list_states, .query = &STATES_QUERY, .reply = &LISTED_STATE, .lists = true,
     .costly = true},
    {"GET", VESSEL_PATH "/trajectory", "getTrajectory", "Gives a vessel's path over a span.",
     ACCESS_READ, get_trajectory, .query = &TRAJECTORY_QUERY, .reply = &TRAJECTORY_VIEW,
     .other_types =
         (const char *const[]){"text/csv", "text/plain", JSON_MEDIA_TYPE, "image/svg+xml", NULL},
     .names_file = true, .costly = true},
    {"GET", SAVE_PATH "/bodies", "listBodies", "Lists the system's bodies.", ACCESS_READ,
     list_bodies, .query = &PAGE_QUERY, .reply = &BODY_RECORD, .lists = true},
    {"GET", SAVE_PATH "/bodies/{body}/state", "getBodyState", "Gives a body's state.", ACCESS_READ,
     get_body_state, .query = &BODY_QUERY, .reply = &BODY_STATE_VIEW},
    {0},
};
