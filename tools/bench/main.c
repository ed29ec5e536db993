/* vesseld-bench: times the code that the service runs, on fixed scenes, and measures its error. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

#include "tools/bench/scenes.h"

typedef struct scene {
    const char *name, *summary;
    bool (*run)(report *out);
} scene;

static const scene SCENES[] = {
    {"kepler", "the states of a million Earth orbits, up to a year ahead", scene_kepler},
    {"crossing", "the next boundary of orbits about a planet with two moons", scene_crossing},
    {"fleet", "256 jointed stacks of 16 cubes, under thrust", scene_fleet},
    {"fleet-rigid", "the same with rigid edges, and their loads", scene_fleet_rigid},
    {"fleet-mixed", "256 different jointed trees of 4 to 28 cubes", scene_fleet_mixed},
    {"noodle", "40 cubes of 10 t and 10 kg in turn, pushed off their axis", scene_noodle},
    {"pile", "2,000 cubes dropped on the ground", scene_pile},
    {"tumble", "a box and a jointed stack, left to spin", scene_tumble},
    {"station", "10,000 parts in 200 islands with 500 struts, under thrust", scene_station},
    {"landers", "256 jointed landers at rest on the ground", scene_landers},
    {"j2", "30 days in low Earth orbit with J2", scene_j2},
    {"career", "up to a million vessels about Kerbin, left alone", scene_career},
    {"scaling", "ten times the vessels, parts, events and file size", scene_scaling},
    {"http", "state queries, idle and during a long advance", scene_http},
    {"players", "50 pilots among 100,000 vessels, through the whole service", scene_players},
    {"workers", "two workers against one, over PostgreSQL", scene_workers},
};
enum { SCENE_COUNT = sizeof SCENES / sizeof *SCENES };

static void print_usage(FILE *stream) {
    fputs("usage: vesseld-bench [SCENE...] [--json]\n\nScenes (all, if none is named):\n", stream);
    for (int i = 0; i < SCENE_COUNT; i++) {
        fprintf(stream, "  %-12s %s\n", SCENES[i].name, SCENES[i].summary);
    }
}

/* Returns the scene's row, or -1. */
static int find_scene(const char *name) {
    for (int i = 0; i < SCENE_COUNT; i++) {
        if (strcmp(SCENES[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

int main(int argc, char **argv) {
    report out = {0};
    bool chosen[SCENE_COUNT] = {false};
    bool all = true;
    for (int i = 1; i < argc; i++) {
        int row = find_scene(argv[i]);
        if (row >= 0) {
            chosen[row] = true;
            all = false;
        } else if (strcmp(argv[i], "--json") == 0) {
            out.json = true;
        } else if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return EXIT_SUCCESS;
        } else {
            fprintf(stderr, "vesseld-bench: no scene or option is called '%s'\n", argv[i]);
            print_usage(stderr);
            return EX_USAGE;
        }
    }
    for (int i = 0; i < SCENE_COUNT; i++) {
        out.scene = SCENES[i].name;
        if ((all || chosen[i]) && !SCENES[i].run(&out)) {
            fprintf(stderr, "vesseld-bench: %s could not finish\n", out.scene);
            return EXIT_FAILURE;
        }
    }
    report_finish(&out);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EX_IOERR;
}
