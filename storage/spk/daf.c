/* No number in the file is trusted: each address is checked against the file's size before use. */
#include "storage/spk/daf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define UNREADABLE(err, ...) FAIL(err, STATUS_UNREADABLE, __VA_ARGS__)
#define CORRUPT(err, ...) UNREADABLE(err, "the kernel is corrupt: " __VA_ARGS__)

/* Byte offsets in the header, in a record of summaries, and in one summary. */
enum { DOUBLE_COUNT = 8, INTEGER_COUNT = 12, FIRST_LIST = 76, LAST_LIST = 80, NUMBER_FORMAT = 88 };
enum { NEXT_LIST = 0, SUMMARY_COUNT = 16, SUMMARIES = 24 };
enum { START = 0, END = 8, TARGET = 16, CENTRE = 20, FRAME = 24, TYPE = 28, FIRST = 32, LAST = 36 };

enum { SPK_DOUBLES = 2, SPK_INTEGERS = 6, SUMMARY_BYTES = 40, MOST_SUMMARIES = 25 };
enum { ID_BYTES = 8, MOST_SEGMENTS = 1000000 };

/* The header holds the bytes that a transfer in text mode would change, so that it shows. */
static const char TRANSFER_PROBE[] = "FTPSTR:\r:\n:\r\n:\r\0:\x81:\x10\xce:";

typedef struct daf_file {
    const char *bytes;
    size_t size;
    bool swapped; /* Its byte order is not this machine's. */
} daf_file;

static int32_t integer_at(const daf_file *file, size_t offset) {
    uint32_t bits;
    memcpy(&bits, file->bytes + offset, sizeof bits);
    return (int32_t)(file->swapped ? __builtin_bswap32(bits) : bits);
}

static double double_at(const daf_file *file, size_t offset) {
    uint64_t bits;
    memcpy(&bits, file->bytes + offset, sizeof bits);
    bits = file->swapped ? __builtin_bswap64(bits) : bits;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Old files do not name their byte order, but a number that is always 2 shows it. */
static daf_file open_bytes(const void *bytes, size_t size) {
    daf_file file = {bytes, size, false};
    file.swapped = integer_at(&file, DOUBLE_COUNT) != SPK_DOUBLES;
    return file;
}

static bool begins_with(const char *bytes, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static status check_kind(const char *bytes, size_t size, error *err) {
    static const struct {
        const char *prefix, *kind;
    } OTHERS[] = {
        {"DAFETF", "in NAIF's text transfer format, which their tobin converts"},
        {"DAF/CK", "a CK kernel, of attitudes"},
        {"DAF/PCK", "a PCK kernel, of bodies' orientations"},
        {"KPL/", "a text kernel"},
        {"\x1f\x8b", "compressed with gzip"},
        {"version https://git-lfs", "a Git LFS pointer"},
    };
    if (begins_with(bytes, size, "DAF/SPK ") || begins_with(bytes, size, "NAIF/DAF")) {
        return STATUS_OK;
    }
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        if (begins_with(bytes, size, OTHERS[i].prefix)) {
            return UNREADABLE(err, "not a binary SPK kernel: it is %s", OTHERS[i].kind);
        }
    }
    return UNREADABLE(err, "not a binary SPK kernel: %s",
                      size == 0 ? "it is empty" : "it does not begin with \"DAF/SPK\"");
}

status daf_check_header(const void *bytes, size_t size, error *err) {
    TRY(check_kind(bytes, size, err));
    if (size < DAF_RECORD_BYTES) {
        return UNREADABLE(err, "the kernel is cut short: it ends in its header, after %zu bytes",
                          size);
    }
    daf_file file = open_bytes(bytes, size);
    if (memmem(bytes, DAF_RECORD_BYTES, "FTPSTR", strlen("FTPSTR")) &&
        !memmem(bytes, DAF_RECORD_BYTES, TRANSFER_PROBE, sizeof TRANSFER_PROBE - 1)) {
        return UNREADABLE(err, "the kernel was damaged by a transfer in text mode: fetch it again "
                               "as binary");
    }
    if (begins_with(file.bytes + NUMBER_FORMAT, ID_BYTES, "VAX-")) {
        return UNREADABLE(err, "the kernel holds VAX numbers, and only IEEE ones are supported");
    }
    if (integer_at(&file, DOUBLE_COUNT) != SPK_DOUBLES ||
        integer_at(&file, INTEGER_COUNT) != SPK_INTEGERS) {
        return CORRUPT(err, "its header does not describe SPK segments");
    }
    return STATUS_OK;
}

static status check_length(const daf_file *file, uint64_t needed, error *err) {
    if (needed > file->size) {
        return UNREADABLE(err, "the kernel is cut short: it has %zu bytes, and needs %llu at least",
                          file->size, (unsigned long long)needed);
    }
    return STATUS_OK;
}

static status read_summary(const daf_file *file, size_t offset, size_t number, segment *read,
                           error *err) {
    *read = (segment){.start = double_at(file, offset + START),
                      .end = double_at(file, offset + END),
                      .target = integer_at(file, offset + TARGET),
                      .centre = integer_at(file, offset + CENTRE),
                      .frame = integer_at(file, offset + FRAME),
                      .type = integer_at(file, offset + TYPE),
                      .number = number};
    if (!isfinite(read->start) || !isfinite(read->end) || read->start > read->end) {
        return CORRUPT(err, "segment %zu has no valid span of time", number);
    }
    /* Addresses count words, from 1. */
    int32_t first = integer_at(file, offset + FIRST), last = integer_at(file, offset + LAST);
    if (first <= (int32_t)(DAF_RECORD_BYTES / sizeof(double)) || last < first) {
        return CORRUPT(err, "segment %zu has no valid place in the file", number);
    }
    TRY(check_length(file, (uint64_t)last * sizeof(double), err));
    read->words = (const double *)(const void *)file->bytes + first - 1;
    read->word_count = (size_t)(last - first) + 1;
    return STATUS_OK;
}

/* Counts the segments, and reads them too unless `segments` is null. */
static status walk_summaries(const daf_file *file, segment *segments, size_t *count, error *err) {
    *count = 0;
    size_t record = 1;
    for (double next = integer_at(file, FIRST_LIST); next != 0;) {
        /* A file only ever grows at its end, so a link that leads back is wrong, and might loop. */
        if (!segment_read_count(next, record + 1, INT32_MAX, &record)) {
            return CORRUPT(err, "its list of segments is broken after record %zu", record);
        }
        TRY(check_length(file, (uint64_t)record * DAF_RECORD_BYTES, err));
        size_t offset = (record - 1) * DAF_RECORD_BYTES, held;
        if (!segment_read_count(double_at(file, offset + SUMMARY_COUNT), 0, MOST_SUMMARIES,
                                &held)) {
            return CORRUPT(err, "record %zu has no valid count of segments", record);
        }
        for (size_t i = 0; segments && i < held; i++) {
            TRY(read_summary(file, offset + SUMMARIES + i * SUMMARY_BYTES, *count + i + 1,
                             &segments[*count + i], err));
        }
        *count += held;
        next = double_at(file, offset + NEXT_LIST);
    }
    if ((int32_t)record != integer_at(file, LAST_LIST)) {
        return CORRUPT(err, "its list of segments does not end where its header says");
    }
    return STATUS_OK;
}

status daf_read_segments(double *words, size_t size, segment **segments, size_t *count,
                         error *err) {
    daf_file file = open_bytes(words, size);
    TRY(walk_summaries(&file, NULL, count, err));
    if (*count == 0) {
        return UNREADABLE(err, "the kernel has no segments");
    }
    if (*count > MOST_SEGMENTS) {
        return FAIL(err, STATUS_TOO_LARGE, "the kernel has over %d segments", MOST_SEGMENTS);
    }
    *segments = calloc(*count, sizeof **segments);
    TRY(ALLOCATED(*segments, err));
    TRY(walk_summaries(&file, *segments, count, err));
    size_t unclaimed = size / sizeof *words;
    for (size_t i = 0; file.swapped && i < unclaimed; i++) {
        words[i] = double_at(&file, i * sizeof *words);
    }
    for (size_t i = 0; i < *count; i++) {
        /* Otherwise a small file could have the same epochs checked a million times. */
        if ((*segments)[i].word_count > unclaimed) {
            return CORRUPT(err, "its segments overlap");
        }
        unclaimed -= (*segments)[i].word_count;
        TRY(segment_prepare(&(*segments)[i], err));
    }
    return STATUS_OK;
}
