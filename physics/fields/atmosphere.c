#include "physics/fields/atmosphere.h"

#include <math.h>

/* The share of the top's altitude over which air that would not end by itself fades out. */
static const double FADING_SHARE = 0.02;

/* Returns a step from 1 to 0 whose slope and curvature vanish at both ends. */
static double fading(const atmosphere *air, double altitude) {
    double x = (air->top - altitude) / (FADING_SHARE * air->top);
    return x >= 1 ? 1 : x * x * x * (10 + x * (6 * x - 15));
}

static double altitude_of(const atmosphere *air, size_t index) {
    return air->curve ? air->curve[index].altitude : air->table[index].altitude;
}

/* Returns the index of the item that begins the interval nearest `altitude`, and sets how far along
 * it that lies, from 0 to 1. */
static size_t find_interval(const atmosphere *air, double altitude, double *along) {
    size_t low = 0, high = air->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(altitude_of(air, middle) <= altitude ? &low : &high) = middle;
    }
    double start = altitude_of(air, low);
    *along = fmin(fmax((altitude - start) / (altitude_of(air, high) - start), 0), 1);
    return low;
}

static double curve_pressure(const atmosphere *air, double altitude) {
    double t = 0;
    const pressure_key *below = &air->curve[find_interval(air, altitude, &t)], *above = below + 1;
    double u = 1 - t, width = above->altitude - below->altitude;
    double pressure = u * u * ((1 + 2 * t) * below->pressure + t * width * below->slope_out) +
                      t * t * ((1 + 2 * u) * above->pressure - u * width * above->slope_in);
    return fmax(pressure, 0);
}

static double log_linear(double below, double above, double along) {
    return below * pow(above / below, along);
}

/* Returns the share of its sea-level values that an exponential atmosphere has. */
static double exponential(const atmosphere *air, double altitude) {
    return fading(air, altitude) * exp(fmin(-altitude / air->scale_height, 1));
}

double atmosphere_density(const atmosphere *air, double altitude) {
    if (air->top == 0 || altitude >= air->top) {
        return 0;
    }
    if (air->table) {
        double along = 0;
        const air_row *row = &air->table[find_interval(air, altitude, &along)];
        return fading(air, altitude) * log_linear(row[0].density, row[1].density, along);
    }
    return air->density * (air->curve ? curve_pressure(air, altitude) / air->pressure
                                      : exponential(air, altitude));
}

double atmosphere_pressure(const atmosphere *air, double altitude) {
    if (air->top == 0 || altitude >= air->top) {
        return 0;
    }
    if (air->table) {
        double along = 0;
        const air_row *row = &air->table[find_interval(air, altitude, &along)];
        return fading(air, altitude) * log_linear(row[0].pressure, row[1].pressure, along);
    }
    return air->curve ? curve_pressure(air, altitude) : air->pressure * exponential(air, altitude);
}
