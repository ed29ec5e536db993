/* Routes by which clients move vessels. */
#include "service/save/steering.h"
#include "api/route.h"
#include "schema/codec/decode.h"
#include "schema/records/limits.h"
#include "service/commands/commands.h"
#include "service/commands/plan.h"

static status list_effects(call *request, error *err) {
    page effects;
    TRY(steering_list_effects(request->live, request->item, *(page_query *)request->query, &effects,
                              &request->memory, err));
    return reply_page(request, effects, err);
}

static status get_effect(call *request, error *err) {
    page effects;
    TRY(steering_list_effects(request->live, request->item, (page_query){.limit = MOST_EFFECTS},
                              &effects, &request->memory, err));
    for (size_t i = 0; i < effects.count; i++) {
        const effect_record *effect = (const effect_record *)effects.items + i;
        if (strcmp(effect->name, request->member) == 0) {
            return reply_record(request, effect, err);
        }
    }
    return FAIL(err, STATUS_NOT_FOUND, "\"%s\" has no effect \"%.80s\"", request->item,
                request->member);
}

static status put_effect(call *request, error *err) {
    effect_record *effect = request->body;
    bool replaced = false;
    TRY(route_take_id(request->member, &effect->name, "/name", err));
    TRY(steering_put_effect(request->live, request->item, effect, &replaced, &request->memory,
                            err));
    if (!replaced) {
        reply_created(request, "/v1/saves/%s/vessels/%s/effects/%s", request->save, request->item,
                      effect->name);
    }
    return reply_record(request, effect, err);
}

static status delete_effect(call *request, error *err) {
    return steering_remove_effect(request->live, request->item, request->member, err);
}

static status run_command(call *request, json_t *given, command_result *result, error *err) {
    command_record command;
    TRY(decode_record(&COMMAND_RECORD, given, &command, &request->memory, err));
    return commands_run(request->live, request->item, &command, result, &request->memory, err);
}

static status post_one(call *request, error *err) {
    command_result result;
    TRY(run_command(request, request->document, &result, err));
    if (result.id) {
        reply_created(request, "/v1/saves/%s/vessels/%s/plan/%s", request->save, request->item,
                      result.id);
    }
    return reply_record(request, &result, err);
}

static status post_many(call *request, error *err) {
    size_t count = json_array_size(request->document);
    command_result *results = NULL;
    if (count > MOST_PLANNED) {
        return INVALID(err, "", "is past the limit of %d commands", MOST_PLANNED);
    }
    TRY(ARENA_NEW(&request->memory, results, count, err));
    for (size_t i = 0; i < count; i++) {
        TRY_UNDER(run_command(request, json_array_get(request->document, i), &results[i], err), err,
                  "/%zu", i);
        request->reply->status = results[i].id ? HTTP_CREATED : request->reply->status;
    }
    return reply_page(request, (page){results, count, NULL}, err);
}

static status post_command(call *request, error *err) {
    return json_is_array(request->document) ? post_many(request, err) : post_one(request, err);
}

static status list_plan(call *request, error *err) {
    page commands;
    TRY(plan_list(request->live, request->item, *(page_query *)request->query, &commands,
                  &request->memory, err));
    return reply_page(request, commands, err);
}

static status delete_command(call *request, error *err) {
    return plan_remove(request->live, request->item, request->member, err);
}

static status put_controls(call *request, error *err) {
    return commands_put_controls(request->live, request->item, request->body, err);
}

#define EFFECT_PATH VESSEL_PATH "/effects/{name}"

const route STEERING_ROUTES[] = {
    {"GET", VESSEL_PATH "/effects", "listEffects", "Lists a vessel's effects, by name.",
     ACCESS_READ, list_effects, .query = &PAGE_QUERY, .reply = &EFFECT_RECORD, .lists = true},
    {"GET", EFFECT_PATH, "getEffect", "Gives an effect.", ACCESS_READ, get_effect,
     .reply = &EFFECT_RECORD, .editable = &EFFECT_RECORD},
    {"PUT", EFFECT_PATH, "putEffect", "Adds or replaces an effect.", ACCESS_WRITE, put_effect,
     .body = &EFFECT_RECORD, .reply = &EFFECT_RECORD, .creates = true, .editable = &EFFECT_RECORD},
    {"DELETE", EFFECT_PATH, "deleteEffect", "Removes an effect.", ACCESS_WRITE,
     .handle = delete_effect},
    {"POST", VESSEL_PATH "/commands", "postCommand",
     "Has a vessel carry out commands, or plans them.", ACCESS_WRITE, post_command,
     .body = &COMMAND_RECORD, .reply = &COMMAND_RESULT, .body_form = INPUT_BATCH, .creates = true,
     .may_not_create = true},
    {"GET", VESSEL_PATH "/plan", "listPlan", "Lists a vessel's flight plan, soonest first.",
     ACCESS_READ, list_plan, .query = &PAGE_QUERY, .reply = &COMMAND_RECORD, .lists = true},
    {"DELETE", VESSEL_PATH "/plan/{command}", "deleteCommand", "Takes a command out of the plan.",
     ACCESS_WRITE, .handle = delete_command},
    {"PUT", VESSEL_PATH "/controls", "putControls", "Moves the stick and the throttle.",
     ACCESS_SHARED, put_controls, .body = &CONTROLS_RECORD, .accepts = true},
    {0},
};
