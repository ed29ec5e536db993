/* Routes about the service itself. */
#include "api/openapi/openapi.h"
#include "api/route.h"
#include "api/watch/metrics.h"

static status get_health(call *request, error *err) {
    return reply_record(request, &(health_reply){"ok", VESSELD_VERSION}, err);
}

static status get_metrics(call *request, error *err) {
    request->reply->content_type = METRICS_MEDIA_TYPE;
    metrics_write(request->saves, request->request, &request->reply->body);
    return buffer_check(&request->reply->body, err);
}

static status get_description(call *request, error *err) {
    request->reply->content_type = JSON_MEDIA_TYPE;
    return openapi_write(&request->reply->body, err);
}

const route SERVICE_ROUTES[] = {
    {"GET", "/healthz", "getHealth", "Tells that the service is alive.", ACCESS_HOST, get_health,
     .reply = &HEALTH_REPLY, .is_public = true},
    {"GET", "/metrics", "getMetrics", "Gives the service's metrics, in Prometheus text.",
     ACCESS_HOST, get_metrics, .other_types = (const char *const[]){"text/plain", NULL},
     .spans_saves = true},
    {"GET", "/v1/openapi.json", "getDescription", "Gives this description.", ACCESS_HOST,
     get_description, .other_types = (const char *const[]){JSON_MEDIA_TYPE, NULL}},
    {0},
};
