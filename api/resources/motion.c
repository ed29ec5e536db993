/* Routes about where vessels and bodies are, were and will be. */
#include "api/csv.h"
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

static status get_trajectory(call *request, error *err) {
    const trajectory_query *query = request->query;
    trajectory_view path;
    itinerary tracks;
    TRY(trajectory_trace(request->live, request->item, query, &path, &tracks, &request->memory,
                         err));
    if (query->format == FORMAT_CSV) {
        request->reply->content_type = "text/csv; charset=utf-8";
        return csv_write_trajectory(&request->reply->body, &path, err);
    }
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
     .costly = true},
    {"GET", SAVE_PATH "/bodies", "listBodies", "Lists the system's bodies.", ACCESS_READ,
     list_bodies, .query = &PAGE_QUERY, .reply = &BODY_RECORD, .lists = true},
    {"GET", SAVE_PATH "/bodies/{body}/state", "getBodyState", "Gives a body's state.", ACCESS_READ,
     get_body_state, .query = &BODY_QUERY, .reply = &BODY_STATE_VIEW},
    {0},
};
