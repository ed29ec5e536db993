/* Doubles to and from text, exactly and in any locale. */
#ifndef SCHEMA_BASE_NUMBER_H
#define SCHEMA_BASE_NUMBER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NUMBER_TEXT_SIZE = 32 };

typedef struct number_text {
    char text[NUMBER_TEXT_SIZE];
} number_text;

/* Returns the shortest text that reads back as `value`, with an exponent from 1e15 and below
 * 1e-6. It comes by value so that `number_format(x).text` can be an argument. */
number_text number_format(double value);

/* Reads the decimal number at the start of `text`. Returns how many bytes it took, 0 if none.
 * Words, hexadecimal and leading spaces are not numbers; one too large comes back infinite. */
size_t number_parse(const char *text, double *value);

#ifdef __cplusplus
}
#endif

#endif
