/* One segment of an SPK file: the motion of one target about one centre over a span of time, in one
 * of the forms that NAIF numbers as types. A new type is two functions and a row in segment.c. */
#ifndef STORAGE_SPK_SEGMENT_H
#define STORAGE_SPK_SEGMENT_H

#include <stdbool.h>
#include <stdint.h>

#include "physics/math/vector.h"
#include "schema/base/status.h"

/* A position [km] and then a velocity [km/s]. */
enum { STATE_WORDS = 6 };

typedef struct segment segment;

typedef struct segment_form {
    int32_t type;
    size_t most_terms;

    /* Fills in the layout from the segment's last words. Returns false unless they describe exactly
     * the words that there are, so that `evaluate` need check only what is inside a record. */
    bool (*lay_out)(segment *self);

    /* Gives the state and the index of the record used. Returns false if that is corrupt. */
    bool (*evaluate)(const segment *self, double time, double *state, size_t *record);
} segment_form;

struct segment {
    /* From its summary. */
    double start, end;
    int32_t target, centre, frame, type;
    size_t number; /* Its place in the file, from 1. */
    const double *words;
    size_t word_count;

    /* Its layout. */
    const segment_form *form; /* Null for an unknown type. */
    size_t record_count, record_size;
    size_t terms;            /* Of a series, a window of states or a table of differences. */
    const double *epochs;    /* One a record, or null if records are evenly spaced... */
    double origin, interval; /* ...from this time, and this far apart. */

    /* The kernel's index. */
    const char *kernel_name;
    double reach; /* The latest end among this target's segments, up to this one. */
};

/* Works out the layout, once the words are in this machine's byte order. */
status segment_prepare(segment *self, error *err);

/* Returns whether its type and frame are known. */
bool segment_is_usable(const segment *self);

/* Gives the target's state [m, m/s] about the centre in J2000 axes, at a time in the span. */
status segment_state(const segment *self, double time, state_vector *state, error *err);

/* Reads a count that is stored as a double. Returns false unless it is whole and in the range. */
bool segment_read_count(double word, size_t least, size_t most, size_t *count);

/* Points `epochs` at the words after the records. Returns false unless they are in order, and are
 * followed by exactly `words_after` more. */
bool segment_find_epochs(segment *self, size_t words_after);

/* Returns how many of `count` rising times are before `time`. */
size_t times_before(const double *times, size_t count, double time);

/* A segment's span may overhang its records by this much [s], through rounding in its writer. */
#define SEGMENT_OVERHANG 1e-3

/* Every hundredth epoch is repeated in a directory, which a search in memory does not need. */
enum { EPOCHS_PER_DIRECTORY_ENTRY = 100 };

extern const segment_form CHEBYSHEV_POSITIONS, CHEBYSHEV_STATES; /* chebyshev.c */
extern const segment_form LAGRANGE_STATES, HERMITE_STATES;       /* samples.c */
extern const segment_form DIFFERENCES, EXTENDED_DIFFERENCES;     /* differences.c */

#endif
