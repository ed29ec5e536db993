/* Routes about the service itself. */
#include "api/openapi.h"
#include "api/route.h"

static status get_health(call *request, error *err) {
    return reply_record(request, &(health_reply){"ok", VESSELD_VERSION}, err);
}

static status get_description(call *request, error *err) {
    request->reply->content_type = "application/json";
    return openapi_write(&request->reply->body, err);
}

const route SERVICE_ROUTES[] = {
    {"GET", "/healthz", "getHealth", "Tells that the service is alive.", ACCESS_HOST, get_health,
     .reply = &HEALTH_REPLY},
    {"GET", "/v1/openapi.json", "getDescription", "Gives this description.", ACCESS_HOST,
     .handle = get_description},
    {0},
};
