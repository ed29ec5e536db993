/* Which saves are parked: their ticks kept failing, so nobody claims them until the next write. */
#ifndef STORAGE_SQL_POSTGRES_PARKING_H
#define STORAGE_SQL_POSTGRES_PARKING_H

#include "storage/sql/postgres/cluster.h"

/* Gives the last failure of a save that is parked, and otherwise null. */
status parking_cause(cluster *site, const char *id, const char **cause, arena *memory, error *err);

status parking_count(cluster *site, int64_t *count, error *err);

#endif
