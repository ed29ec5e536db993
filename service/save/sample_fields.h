/* What `fields` adds to the samples of a trajectory. */
#ifndef SERVICE_SAVE_SAMPLE_FIELDS_H
#define SERVICE_SAVE_SAMPLE_FIELDS_H

#include "service/resources/ledger.h"
#include "service/world/state.h"

/* Fills samples that come in order of time. Release it after use. */
typedef struct sample_filler {
    world *live;
    view_frame frame;
    sample_fields *fields;
    const anchor_record *anchor; /* That `book` is of. */
    ledger *book;
    arena book_memory;
} sample_filler;

/* Reads names with commas between them, or null for none. The refusal names the nearest. */
status sample_fields_read(const save_record *save, const char *text, sample_fields *fields,
                          arena *memory, error *err);

/* Charges the part of a sample's work that is known before it is filled. Paying for every sample
 * first refuses too many of them at once. */
void sample_charge(const sample_filler *filler, const snapshot *taken);

/* Adds the fields to `sample`, from a snapshot and its snapshot_state, and charges the rest of its
 * work. Where all resources are wanted, the fields come to list those that were met. */
status sample_fill(sample_filler *filler, const snapshot *taken, state_vector state,
                   sample_view *sample, arena *memory, error *err);

void sample_filler_release(sample_filler *filler);

#endif
