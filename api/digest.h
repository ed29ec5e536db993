/* A short, collision-resistant name for some bytes: half of a SHA-256, in hexadecimal. */
#ifndef API_DIGEST_H
#define API_DIGEST_H

#include "api/target.h"

enum { DIGEST_SIZE = 33 };

/* Hashes the pieces, one straight after another. */
void digest_of(const span *pieces, size_t count, char digest[DIGEST_SIZE]);

#endif
