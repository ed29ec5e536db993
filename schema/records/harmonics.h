/* The terms of a body's gravity beyond its point mass. A system may give them as zonal J's, as
 * spherical harmonics, or as some of each; together they make one series. */
#ifndef SCHEMA_RECORDS_HARMONICS_H
#define SCHEMA_RECORDS_HARMONICS_H

#include "physics/fields/harmonics.h"
#include "schema/codec/field.h"

typedef LIST_OF(double) zonal_list; /* J2, J3 and so on. */

typedef struct coefficient_record {
    int64_t degree, order;
    double c, s;
} coefficient_record;

typedef struct harmonics_record {
    double radius;
    LIST_OF(coefficient_record) terms;
} harmonics_record;

extern const value_type HARMONICS_RECORD;

/* In each of these `harmonics` may be null, and `gm` and `radius` are the body's. */

/* Returns the highest degree and order that are given; 0 if none is. */
harmonic_extent harmonics_extent(zonal_list zonal, const harmonics_record *harmonics);

/* Refuses a term that is given twice, or terms with no radius, with a pointer into the body. */
status harmonics_check(zonal_list zonal, const harmonics_record *harmonics, double radius,
                       error *err);

/* Gives the series, ready to sum, or null if there are no terms. */
status harmonics_build(zonal_list zonal, const harmonics_record *harmonics, double gm,
                       double radius, const harmonic_field **built, arena *memory, error *err);

#endif
