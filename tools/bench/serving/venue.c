#include "tools/bench/serving/venue.h"

#include <stdlib.h>
#include <string.h>

#include "api/server.h"
#include "service/host/timekeeper.h"
#include "tools/bench/serving/ships.h"

static status serve(const venue_def *def, host *saves, report *out, error *err) {
    server *running = NULL;
    timekeeper *clocks = NULL;
    TRY(scratch_request(saves, "POST", "{\"id\": \"" VENUE_SAVE "\"}", err, "/v1/saves"));
    TRY(crowd_launch(saves, VENUE_SAVE, def->crowd, err));
    TRY(ships_launch(saves, VENUE_SAVE, def->ships, err));
    TRY(server_start(saves, &(server_def){.address = "127.0.0.1:0"}, &running, err));
    venue place = {saves, (int)strtol(strrchr(server_url(running), ':') + 1, NULL, 10)};
    status result = timekeeper_start(saves, 0, &clocks, err);
    if (result == STATUS_OK) {
        result = def->play(&place, out, err);
    }
    timekeeper_stop(clocks);
    server_stop(running);
    return result;
}

bool venue_run(const venue_def *def, report *out) {
    scratch_saves scratch;
    error err = {0};
    status result = scratch_open(&scratch, &err);
    if (result == STATUS_OK) {
        result = serve(def, scratch.saves, out, &err);
        scratch_close(&scratch);
    }
    return report_outcome(result, &err);
}
