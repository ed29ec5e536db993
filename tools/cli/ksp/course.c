#include "tools/cli/ksp/course.h"

#include "schema/builtin/builtin.h"
#include "schema/codec/decode.h"
#include "tools/cli/advancing.h"
#include "tools/cli/arguments.h"
#include "tools/cli/flags.h"

/* The last is only for --fly-nodes: a node that cannot be flown is still the player's to fly. */
static const event_kind DEFAULT_STOPS[] = {EVENT_IMPACT,          EVENT_ATMOSPHERE_ENTRY,
                                           EVENT_MANEUVER,        EVENT_ALARM,
                                           EVENT_CONTRACT_FAILED, EVENT_COMMAND_FAILED};

static const field PACE_FIELDS[] = {
    {FIELD(pace_record, rate, NUMBER_TYPE, ""), ABOVE(0, 1e9), DEFAULT(double, 1)},
    {FIELD(pace_record, max, DURATION_TYPE, ""), .unit = "s", ABOVE(0, TIME_LIMIT),
     DEFAULT(double, TIME_LIMIT)},
};
static const value_type PACE = {RECORD(pace_record, "pace", PACE_FIELDS, "")};

static status use_default_stops(invocation *call, event_kind_list *stops, error *err) {
    stops->count = COUNT_OF(DEFAULT_STOPS) - !flag_value(call, "fly-nodes");
    TRY(ARENA_NEW(&call->memory, stops->items, stops->count, err));
    for (size_t i = 0; i < stops->count; i++) {
        stops->items[i] = DEFAULT_STOPS[i];
    }
    return STATUS_OK;
}

static status read_request(invocation *call, advance_request *request, error *err) {
    json_t *tree = NULL;
    status result = advancing_request(call, &tree, err);
    if (result == STATUS_OK) {
        result = decode_record(&ADVANCE_REQUEST, tree, request, &call->memory, err);
    }
    json_decref(tree);
    return result;
}

status course_read(invocation *call, course *plan, error *err) {
    advance_request *request = &plan->request;
    *plan = (course){.skipped = NAN, .calendar_behind = NAN};
    TRY(read_request(call, request, err));
    TRY(flags_decode(call, &PACE, &plan->pace, err));
    if (!request->catch_up && (flag_value(call, "rate") || flag_value(call, "max"))) {
        return MISUSE(call, err, "--rate and --max go with --catch-up");
    }
    plan->is_catch_up = request->catch_up;
    plan->is_dry = request->dry_run;
    request->catch_up = request->dry_run = false;
    return flag_value(call, "stop-before")
               ? STATUS_OK
               : use_default_stops(call, &request->stops.stop_before, err);
}

void course_catch_up(course *plan, double passed) {
    double earned = fmax(passed, 0) * plan->pace.rate;
    plan->request.by = fmin(earned, plan->pace.max);
    plan->skipped = earned - plan->request.by;
    /* File systems round times of change, some by as much as two seconds. */
    plan->calendar_behind = passed < -2 ? -passed : NAN;
}

static bool is_airborne(const system_record *system, const vessel_record *vessel) {
    const path_record *path = &vessel->anchor.path;
    const body_record *body =
        path->type == PATH_CONIC ? system_find_body(system, path->body) : NULL;
    return body && body->atmosphere &&
           vec3_length(path->state.position) < body->radius + atmosphere_of(body->atmosphere).top;
}

static status stop_for(const vessel_record *vessel, advance_reply *reply, arena *memory,
                       error *err) {
    TRY(ARENA_NEW(memory, reply->event, 1, err));
    *reply->event = event_of(EVENT_ATMOSPHERE_ENTRY, vessel->id, reply->from);
    reply->event->body = vessel->anchor.path.body;
    reply->event->message =
        arena_format(memory, "is already in the atmosphere of %s", reply->event->body);
    reply->stopped_by = EVENT_CHOICE.choices[EVENT_ATMOSPHERE_ENTRY];
    reply->event->vessel_name = vessel->name;
    return ALLOCATED(reply->event->message, err);
}

status course_check_air(const course *plan, const archive_record *archive, advance_reply *reply,
                        arena *memory, error *err) {
    const advance_request *request = &plan->request;
    const system_record *system = archive->save.system.record;
    system_record named;
    double now = archive->save.time.seconds;
    record_init(&ADVANCE_REPLY, reply);
    reply->from = reply->to = now;
    reply->target = now + request->by;
    reply->events = 0;
    /* The route is left to refuse a target that makes no sense. */
    bool is_timed = !isnan(request->by) || moment_resolve(request->to, (timeline){now, NAN},
                                                          &reply->target, &(error){0}) == STATUS_OK;
    if (!is_timed || !(reply->target > now && reply->target <= TIME_LIMIT) ||
        !event_set_has(event_set_of(request->stops.stop_before), EVENT_ATMOSPHERE_ENTRY)) {
        return STATUS_OK;
    }
    TRY(system ? STATUS_OK : builtin_system(archive->save.system.name, &named, memory, err));
    for (size_t i = 0; i < archive->vessels.count; i++) {
        const vessel_record *vessel = &archive->vessels.items[i].vessel;
        if (!vessel->expendable && is_airborne(system ? system : &named, vessel)) {
            return stop_for(vessel, reply, memory, err);
        }
    }
    return STATUS_OK;
}
