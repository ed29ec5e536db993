#include "api/digest.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

void digest_of(const span *pieces, size_t count, char digest[DIGEST_SIZE]) {
    struct sha256_ctx hash;
    uint8_t bytes[DIGEST_SIZE / 2];
    sha256_init(&hash);
    for (size_t i = 0; i < count; i++) {
        sha256_update(&hash, pieces[i].length, (const uint8_t *)pieces[i].start);
    }
    sha256_digest(&hash, sizeof bytes, bytes);
    base16_encode_update(digest, sizeof bytes, bytes);
    digest[DIGEST_SIZE - 1] = '\0';
}
