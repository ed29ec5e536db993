/* Background vessels, found by their distances [m] from their body. Those on conics have an index
 * of their own, since they may be a crowd. */
#ifndef STORAGE_SQL_HEIGHTS_H
#define STORAGE_SQL_HEIGHTS_H

#include "storage/sql/vessels.h"

/* The vessels whose least distance is between one pair, and whose most is between the other. */
typedef struct height_band {
    double least_from, least_to;
    double most_from, most_to;
} height_band;

/* Returns the band of those that are ever between `least` and `most`. */
static inline height_band band_meeting(double least, double most) {
    return (height_band){0, most, least, INFINITY};
}

/* Lists all that are ever between `least` and `most`. */
status store_list_in_shell(store *save, const char *body, double least, double most,
                           vessel_list *vessels, arena *memory, error *err);

/* Lists those in the band that are not on conics. */
status store_list_off_conics(store *save, const char *body, height_band band, vessel_list *vessels,
                             arena *memory, error *err);

/* Of the first `limit` vessels on conics that a search of the band would go through. */
typedef struct band_sample {
    int64_t searched, found;
} band_sample;

status store_sample_band(store *save, const char *body, height_band band, int64_t limit,
                         band_sample *sample, arena *memory, error *err);

/* All that it takes to place a vessel on a conic. */
typedef struct stored_conic {
    const char *id;
    double time;
    state_vector state;
    double least_radius;
} stored_conic;

/* `found` lasts only until it returns. */
typedef status conic_visitor(void *context, const stored_conic *found, error *err);

/* Goes through those in the band that are on conics, in no order. */
status store_visit_conics(store *save, const char *body, height_band band, conic_visitor *visit,
                          void *context, error *err);

#endif
