#include "service/world/neighbours.h"

#include <stdlib.h>

#include "service/motion/approach.h"
#include "service/world/radar.h"
#include "storage/sql/heights.h"

/* Entries of the index. A longer search is made once, for the radar, and not after every burn. */
enum { LONGEST_SEARCH = 2048 };

/* Gives the distances from `centre` at which a vessel can be in the observer's bubble, if any. */
static bool shell_near(const world *live, const vessel *observer, const body *centre, shell *near) {
    shell own = {observer->record.least_radius, observer->record.most_radius};
    return !path_is_gone(&observer->record.anchor.path) &&
           approach_shell(observer->track.body, own, centre, live->save.settings.rails_range.load,
                          near);
}

bool neighbours_could_meet(const world *live, const vessel *observer, const vessel *craft) {
    shell near;
    return craft->record.anchor.path.type == PATH_KERNEL ||
           (shell_near(live, observer, craft->track.body, &near) &&
            craft->record.least_radius <= near.most && craft->record.most_radius >= near.least);
}

bool neighbours_are_possible(const world *live, const body *centre) {
    bool possible = false;
    for (size_t i = 0; !possible && i < live->observers.count; i++) {
        possible = shell_near(live, live->observers.items[i], centre, &(shell){0, 0});
    }
    return possible;
}

static status admit_all(world *live, vessel_list records, error *err) {
    for (size_t i = 0; i < records.count; i++) {
        vessel *craft = NULL;
        TRY(residents_admit(live, &records.items[i], &craft, err));
    }
    return STATUS_OK;
}

typedef struct gathering {
    world *live;
    bool crowded; /* A crowd was found, and left out for want of a radar. */
    arena scratch;
} gathering;

static status gather_shell(gathering *job, const body *centre, shell heights, error *err) {
    world *live = job->live;
    height_band band = band_meeting(heights.least, heights.most);
    vessel_list found = {0};
    if (live->radar) {
        TRY(radar_cover(live, centre, heights, err));
        TRY(store_list_off_conics(live->records, centre->name, band, &found, &job->scratch, err));
        return admit_all(live, found, err);
    }
    band_sample sample;
    TRY(store_sample_band(live->records, centre->name, band, LONGEST_SEARCH, &sample, &job->scratch,
                          err));
    job->crowded |= sample.found >= FEWEST_IN_A_CROWD || sample.searched == LONGEST_SEARCH;
    TRY(job->crowded ? STATUS_OK
                     : store_list_in_shell(live->records, centre->name, heights.least, heights.most,
                                           &found, &job->scratch, err));
    return admit_all(live, found, err);
}

static int compare_shells(const void *a, const void *b) {
    double first = ((const shell *)a)->least;
    double second = ((const shell *)b)->least;
    return (first > second) - (first < second);
}

/* Shells that overlap are read as one, so that observers at one height share the cost. */
static status gather_about(gathering *job, vessel_array observers, const body *centre, error *err) {
    shell *shells = NULL;
    size_t count = 0;
    TRY(ARENA_NEW(&job->scratch, shells, observers.count, err));
    for (size_t i = 0; i < observers.count; i++) {
        count += shell_near(job->live, observers.items[i], centre, &shells[count]);
    }
    qsort(shells, count, sizeof *shells, compare_shells);
    for (size_t i = 0; i < count;) {
        shell merged = shells[i++];
        for (; i < count && shells[i].least <= merged.most; i++) {
            merged.most = fmax(merged.most, shells[i].most);
        }
        TRY(gather_shell(job, centre, merged, err));
    }
    return STATUS_OK;
}

static status gather_for(world *live, vessel_array observers, bool *crowded, error *err) {
    gathering job = {.live = live};
    status result = STATUS_OK;
    for (size_t i = 0; result == STATUS_OK && observers.count > 0 && i < live->planets.bodies.count;
         i++) {
        result = gather_about(&job, observers, &live->planets.bodies.items[i], err);
    }
    arena_release(&job.scratch);
    *crowded = job.crowded;
    return result;
}

status neighbours_gather_bubbles(world *live, error *err) {
    arena scratch = {0};
    vessel_list found;
    status result = store_list_in_bubbles(live->records, &found, &scratch, err);
    if (result == STATUS_OK) {
        result = admit_all(live, found, err);
    }
    arena_release(&scratch);
    return result;
}

status neighbours_gather(world *live, vessel *observer, error *err) {
    vessel_array asking =
        observer ? (vessel_array){.items = &observer, .count = 1} : live->observers;
    bool crowded = false;
    if (live->observers.count == 0) {
        radar_stop(live);
    }
    TRY(observer ? STATUS_OK : neighbours_gather_bubbles(live, err));
    TRY(gather_for(live, asking, &crowded, err));
    if (crowded) {
        TRY(radar_start(live, err));
        TRY(gather_for(live, live->observers, &crowded, err));
    }
    if (live->radar) {
        (observer ? radar_doubt : radar_upset)(live);
    }
    return STATUS_OK;
}
