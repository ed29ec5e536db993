/* A body's air, as a system states it. */
#ifndef SCHEMA_RECORDS_ATMOSPHERE_H
#define SCHEMA_RECORDS_ATMOSPHERE_H

#include "physics/fields/atmosphere.h"
#include "schema/codec/field.h"

typedef struct atmosphere_record {
    double depth, drag_depth;
    double pressure, density, scale_height;
    LIST_OF(pressure_key) pressure_curve;
    LIST_OF(air_row) density_table;
} atmosphere_record;

extern const value_type ATMOSPHERE_RECORD;

/* Returns the air that `record` describes, with defaults for what it leaves out. The result borrows
 * the record's curve or table. */
atmosphere atmosphere_of(const atmosphere_record *record);

#endif
