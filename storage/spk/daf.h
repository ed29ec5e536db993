/* NAIF's Double precision Array File, the container that an SPK kernel comes in: records of 1,024
 * bytes, the first a header, and a chain of others that say where each segment's words lie. */
#ifndef STORAGE_SPK_DAF_H
#define STORAGE_SPK_DAF_H

#include "storage/spk/segment.h"

enum { DAF_RECORD_BYTES = 1024 };

/* Checks that a file is a binary SPK kernel, from its first record, or all of a shorter file. */
status daf_check_header(const void *bytes, size_t size, error *err);

/* Takes a whole file whose header has passed, puts its words into this machine's byte order, and
 * lists its segments, which point into `words`. The caller frees the list, even on failure. */
status daf_read_segments(double *words, size_t size, segment **segments, size_t *count, error *err);

#endif
