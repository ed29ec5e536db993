/* The saves that the tests of the command line start from. */
#ifndef TESTS_TOOLS_SAVES_H
#define TESTS_TOOLS_SAVES_H

#include <dirent.h>
#include <string.h>

#include "tests/support/service.h"

#define KSP_SAVE (SOURCE_DIR "/tests/data/cli/persistent.sfs")

/* Makes `save` with the vessel `tug`, 100 km above Kerbin. */
static inline void save_with_tug(workspace *space, const char *save) {
    run_ok(space, "new", save);
    run_ok(space, "launch", save, EXAMPLE("tug.json"), "--orbit", "Kerbin:100km", "--id", "tug");
}

/* Makes the save `slow`, whose vessel takes every physics step: no test outlasts an advance of it
 * by a century. */
static inline void slow_save(workspace *space) {
    save_with_tug(space, "slow");
    run_fed(space, "{\"observers\": [\"tug\"], \"settings\": {\"sleep\": false}}", 0, "api",
            "PATCH", "/v1/saves/slow", "-");
}

static inline double time_of(workspace *space, const char *save) {
    return number_at(run_ok(space, "status", save, "--json").json, "time");
}

static inline size_t vessels_in(workspace *space, const char *save) {
    return count_at(run_ok(space, "vessels", save, "--json").json, "items");
}

/* Counts the entries of a folder, hidden ones apart. */
static inline int entries_in(const char *path) {
    int count = 0;
    DIR *listing = opendir(path);
    assert_non_null(listing);
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        count += entry->d_name[0] != '.';
    }
    closedir(listing);
    return count;
}

#endif
