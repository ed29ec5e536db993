/* Small KSP saves, put together from pieces. All begin at UT 1000. */
#ifndef TESTS_TOOLS_KSP_SAVES_H
#define TESTS_TOOLS_KSP_SAVES_H

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/json.h"
#include "tests/tools/saves.h"

#define CAREER "career.sfs"
#define SIDECAR CAREER ".vesseld"

#define ORBIT(axis, eccentricity, anomaly, body)                                                   \
    "\t\t\tsit = ORBITING\n\t\t\tORBIT\n\t\t\t{\n\t\t\t\tSMA = " axis                              \
    "\n\t\t\t\tECC = " eccentricity "\n\t\t\t\tINC = 60\n\t\t\t\tLPE = 40\n\t\t\t\tLAN = 20"       \
    "\n\t\t\t\tMNA = " anomaly "\n\t\t\t\tEPH = 1000\n\t\t\t\tREF = " body "\n\t\t\t}\n"

/* About Kerbin, and too steep to meet a moon. The last two start at 200 km, on the way down. */
#define PARKED ORBIT("700000", "0", "0", "1")
#define ESCAPING ORBIT("-2000000", "1.5", "0", "1")
#define FALLING ORBIT("500000", "0.6", "3.141592653589793", "1")
#define DIPPING ORBIT("705000", "0.1347517730496454", "3.141592653589793", "1")

#define PART(name, rest)                                                                           \
    "\t\t\tPART\n\t\t\t{\n\t\t\t\tname = " name "\n\t\t\t\tparent = 0\n\t\t\t\tposition = 0,0,0\n" \
    "\t\t\t\trotation = 0,0,0,1\n\t\t\t\tmass = 1\n" rest "\t\t\t}\n"
#define TANK(name, amount, most)                                                                   \
    "RESOURCE\n{\nname = " name "\namount = " amount "\nmaxAmount = " most "\n}\n"
#define POD PART("pod", "")
#define NODE(time, push) "\t\t\t\tMANEUVER\n\t\t\t\t{\nUT = " time "\ndV = " push "\n\t\t\t\t}\n"
#define PLAN(nodes) "\t\t\tFLIGHTPLAN\n\t\t\t{\n" nodes "\t\t\t}\n"

/* Its name is its pid too, and so its id. */
#define VESSEL(name, type, rest)                                                                   \
    "\t\tVESSEL\n\t\t{\n\t\t\tpid = " name "\n\t\t\tname = " name "\n\t\t\ttype = " type           \
    "\n\t\t\trot = 0,0,0,1\n" rest "\t\t}\n"
#define STATION VESSEL("Station", "Station", PARKED POD)

static const double KERBIN_GM = 3.5316e12, KERBIN_SOI = 84159286.48;

/* `rest` follows FLIGHTSTATE: scenarios, parameters and the roster. */
static inline const char *game_text(workspace *space, const char *time, int active,
                                    const char *vessels, const char *rest) {
    return workspace_format(space,
                            "GAME\n{\n\tversion = 1.12.5\n\tTitle = Test // a remark\n"
                            "\tFLIGHTSTATE\n\t{\n\t\tUT = %s\n\t\tactiveVessel = %d\n%s\t}\n%s}\n",
                            time, active, vessels, rest);
}

static inline const char *write_career(workspace *space, const char *vessels, const char *rest) {
    const char *text = game_text(space, "1000.000", 0, vessels, rest);
    workspace_write(CAREER, text);
    return text;
}

/* Returns the number after the first "`key` = " that follows `place` in the file. */
static inline double value_in(workspace *space, const char *path, const char *place,
                              const char *key) {
    const char *from = strstr(workspace_read(space, path), place);
    assert_non_null(from);
    const char *found = strstr(from, workspace_format(space, "%s = ", key));
    assert_non_null(found);
    return strtod(found + strlen(key) + strlen(" = "), NULL);
}

static inline double career_time(workspace *space) {
    return value_in(space, CAREER, "FLIGHTSTATE", "UT");
}

#define assert_file(space, path, text) assert_same_text(workspace_read(space, path), text)

/* Dates the file's last change to so many seconds ago. */
static inline void age_file(const char *path, time_t seconds) {
    struct timespec then = {.tv_sec = time(NULL) - seconds};
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){then, then}, 0), 0);
}

#endif
