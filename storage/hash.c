#include "storage/hash.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

void hash_of(const void *bytes, size_t length, char hash[HASH_SIZE]) {
    struct sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, length, bytes);
    hash_finish(&context, hash, HASH_SIZE);
}

void hash_finish(struct sha256_ctx *context, char *hash, size_t size) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(context, sizeof digest, digest);
    base16_encode_update(hash, size / 2, digest);
    hash[size - 1] = '\0';
}
