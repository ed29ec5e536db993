/* Quantities as people read and type them. */
#ifndef SCHEMA_BASE_UNITS_H
#define SCHEMA_BASE_UNITS_H

#include <stdbool.h>
#include <stddef.h>

#define NO_VALUE "-"

enum { QUANTITY_TEXT_SIZE = 64 };

/* It comes by value, so that `units_distance(x).text` can be an argument. */
typedef struct quantity_text {
    char text[QUANTITY_TEXT_SIZE];
} quantity_text;

/* Each takes SI units and gives NO_VALUE for NaN. The first three keep four significant digits. */
quantity_text units_distance(double metres);
quantity_text units_speed(double metres_per_second);
quantity_text units_mass(double kilograms);
quantity_text units_degrees(double degrees);

/* Gives "1d 6h 0.5s", to the millisecond, in a form that duration_parse reads. */
quantity_text units_duration(double seconds);

/* Gives the `most_units` largest units of a duration and cuts off the rest, as in "3d 4h". It never
 * says more than there is, and has seconds only under an hour. */
quantity_text units_rough_duration(double seconds, int most_units);

/* Gives "1,234,568", or "12.50" for a small sum with a fraction. */
quantity_text units_funds(double funds);

/* Gives an RFC 3339 date to the millisecond, or NO_VALUE if `date` is none. */
quantity_text units_date(const char *date);

/* Gives "1 vessel" or "3 vessels". A null `noun` gives the number alone. */
quantity_text units_count(double count, const char *noun);

/* Takes a distance such as "100km" from the front of `*text`. A bare number is in metres. */
bool units_read_distance(const char **text, double *metres);

#endif
