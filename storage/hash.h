/* SHA-256, in hexadecimal. */
#ifndef STORAGE_HASH_H
#define STORAGE_HASH_H

#include <stddef.h>

enum { HASH_SIZE = 65 };

void hash_of(const void *bytes, size_t length, char hash[HASH_SIZE]);

struct sha256_ctx;

/* Ends a hash that Nettle has been fed, and gives its first `size` - 1 digits, an even number. */
void hash_finish(struct sha256_ctx *context, char *hash, size_t size);

#endif
