/* Saves in empty space, whose events are the launches that a test makes. */
#ifndef TESTS_API_PROBES_H
#define TESTS_API_PROBES_H

#include "tests/support/fixtures.h"
#include "tests/support/json.h"
#include "tests/support/wire.h"

static inline const char *probe_launch(workspace *space, const char *id) {
    return json_text(space, "{'id': '%s', 'design': " PROBE ", " ADRIFT "}", id, "[0, 0, 0]",
                     "[1, 0, 0]");
}

static inline const char *vessels_path(workspace *space, const char *save) {
    return workspace_format(space, "/v1/saves/%s/vessels", save);
}

static inline void make_save(workspace *space, const char *save) {
    run_ok(space, "new", save, "--system", "void");
}

static inline void launch_by_service(const service *running, const char *save, const char *id) {
    workspace *space = running->process.space;
    service_expect(running, 201, "POST", vessels_path(space, save), probe_launch(space, id));
}

static inline void launch_by_command(workspace *space, const char *save, const char *id) {
    run_fed(space, probe_launch(space, id), 0, "api", "POST", vessels_path(space, save), "-");
}

#endif
