#include "api/digest.h"

#include <nettle/sha2.h>

#include "storage/hash.h"

void digest_of(const span *pieces, size_t count, char digest[DIGEST_SIZE]) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (size_t i = 0; i < count; i++) {
        sha256_update(&hash, pieces[i].length, (const uint8_t *)pieces[i].start);
    }
    hash_finish(&hash, digest, DIGEST_SIZE);
}
