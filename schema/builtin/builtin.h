/* The systems and parts that come with vesseld. They are JSON files in this folder, read by the
 * same codec as a user's. A save takes copies, so a later release cannot move its planets. */
#ifndef SCHEMA_BUILTIN_BUILTIN_H
#define SCHEMA_BUILTIN_BUILTIN_H

#include "schema/records/part.h"
#include "schema/records/system.h"

#define DEFAULT_SYSTEM "kerbol"

/* Reads the system called `name` in any letter case, or refuses with the names that exist. */
status builtin_system(const char *name, system_record *system, arena *memory, error *err);

/* Reads the starter parts. */
status builtin_catalog(catalog_list *parts, arena *memory, error *err);

#endif
