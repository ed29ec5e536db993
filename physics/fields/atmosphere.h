/* Air that depends on altitude alone: an exponential, a curve of pressures, or a table. Each is
 * continuous, never negative, and zero from its top upwards. */
#ifndef PHYSICS_FIELDS_ATMOSPHERE_H
#define PHYSICS_FIELDS_ATMOSPHERE_H

#include <stddef.h>

/* A knot of a cubic Hermite curve, as Kerbal Space Program gives them. */
typedef struct pressure_key {
    double altitude;            /* [m] */
    double pressure;            /* [Pa] */
    double slope_in, slope_out; /* [Pa/m] below and above the knot */
} pressure_key;

/* Between two rows, the logarithms of both values are linear in altitude. */
typedef struct air_row {
    double altitude; /* [m] */
    double density;  /* [kg/m³] above 0 */
    double pressure; /* [Pa] above 0 */
} air_row;

/* It borrows its arrays, which have two or more items in rising order of altitude. With neither it
 * is exponential. All zeros is a vacuum. */
typedef struct atmosphere {
    double top;                /* [m] of altitude */
    double pressure, density;  /* At sea level. Their ratio holds all along a curve. */
    double scale_height;       /* [m] */
    const pressure_key *curve; /* It ends at no pressure, at the top or below. */
    const air_row *table;      /* It reaches the top. */
    size_t count;              /* Of keys or rows. */
} atmosphere;

/* Each returns the value, in kg/m³ or Pa, at `altitude` [m]. A curve or table is constant below its
 * first item, and an exponential from one scale height under the sea. A table or exponential is
 * eased to zero over the last 2% of the top's altitude. */
double atmosphere_density(const atmosphere *air, double altitude);
double atmosphere_pressure(const atmosphere *air, double altitude);

#endif
