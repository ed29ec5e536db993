/* What a vessel holds at a time, as its anchor tells it. */
#ifndef SERVICE_RESOURCES_AMOUNTS_H
#define SERVICE_RESOURCES_AMOUNTS_H

#include "service/resources/network.h"

/* Gives a state for each pool of `economy`, less what steering has spent. */
status amounts_of_pools(const economy_record *economy, ledger *book, double time,
                        pool_state **states, arena *memory, error *err);

/* Gives the whole vessel's stocks, and its mass [kg]. */
status amounts_of_vessel(const track *path, double time, stock_list *stocks, double *mass,
                         arena *memory, error *err);

/* The same, going on with `book` if that is not null. It must be of the track's economy. */
status amounts_from_ledger(const track *path, ledger *book, double time, stock_list *stocks,
                           double *mass, arena *memory, error *err);

/* Brings the tanks and the islands' masses of `built`, a copy of the track's vessel, to `time`. */
status amounts_of_parts(const save_record *save, const track *path, double time, assembly *built,
                        arena *memory, error *err);

#endif
