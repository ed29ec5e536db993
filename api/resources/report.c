/* The route of the report. */
#include "service/report/report.h"
#include "api/report/formats.h"
#include "api/route.h"

static status get_report(call *request, error *err) {
    const report_query *query = request->query;
    report_record report;
    outline worded;
    TRY(report_gather(request->live, query, &report, &request->memory, err));
    if (query->format == REPORT_JSON) {
        return reply_record(request, &report, err);
    }
    TRY(outline_of(&report, &worded, &request->memory, err));
    if (query->format == REPORT_HTML) {
        request->reply->content_type = "text/html; charset=utf-8";
        request->reply->policy = REPORT_POLICY "; frame-ancestors 'none'";
        report_write_html(&request->reply->body, &worded);
    } else {
        request->reply->content_type = "text/plain; charset=utf-8";
        report_write_text(&request->reply->body, &worded);
    }
    return buffer_check(&request->reply->body, err);
}

const route REPORT_ROUTES[] = {
    {"GET", SAVE_PATH "/report", "getReport", "Says what happened, and what will go wrong next.",
     ACCESS_READ, get_report, .query = &REPORT_QUERY, .reply = &REPORT_RECORD,
     .other_types = (const char *const[]){"text/plain", "text/html", NULL}, .records_only = true,
     .costly = true},
    {0},
};
