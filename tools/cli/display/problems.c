#include "tools/cli/display/problems.h"

double problems_count(const json_t *check) {
    return (double)json_array_size(json_object_get(check, "problems")) +
           member_number(check, "more_problems");
}

void problems_report(const char *kind, const json_t *check) {
    const json_t *problems = json_object_get(check, "problems");
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const json_t *problem = json_array_get(problems, i);
        buffer line = {0};
        member_append(&line, check, "save");
        buffer_append_text(&line, ": ");
        member_append(&line, problem, "place");
        buffer_append_text(&line, ": ");
        member_append(&line, problem, "message");
        report_line(kind, buffer_text(&line));
        buffer_release(&line);
    }
}
