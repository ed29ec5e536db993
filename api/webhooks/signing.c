#include "api/webhooks/signing.h"

#include <ctype.h>
#include <nettle/base64.h>
#include <nettle/hmac.h>
#include <stdbool.h>
#include <string.h>

#include "api/digest.h"

#define SECRET_PREFIX "whsec_"
#define SIGNATURE_PREFIX "v1,"

static status decode_secret(const char *text, size_t length, unsigned char *bytes, size_t *count,
                            error *err) {
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    bool read = base64_decode_update(&decoder, count, bytes, length, text);
    return read && base64_decode_final(&decoder)
               ? STATUS_OK
               : INVALID(err, "", "what follows \"" SECRET_PREFIX "\" in the secret is not base64");
}

status signing_read_secret(const char *text, size_t length, webhook_secret *secret, arena *memory,
                           error *err) {
    for (; length > 0 && isspace((unsigned char)text[0]); length--) {
        text++;
    }
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    unsigned char *bytes = NULL;
    TRY(ARENA_NEW(memory, bytes, length, err));
    *secret = (webhook_secret){bytes, length};
    const size_t prefix = strlen(SECRET_PREFIX);
    if (length >= prefix && memcmp(text, SECRET_PREFIX, prefix) == 0) {
        TRY(decode_secret(text + prefix, length - prefix, bytes, &secret->length, err));
    } else {
        memcpy(bytes, text, length);
    }
    return secret->length > 0 ? STATUS_OK : INVALID(err, "", "the secret is empty");
}

void signing_digest(const char *text, char digest[WEBHOOK_KEY_SIZE]) {
    digest_of(&(span){text, strlen(text)}, 1, digest);
}

void signing_sign(webhook_secret secret, const char *id, const char *timestamp, const char *body,
                  char signature[SIGNATURE_SIZE]) {
    const char *const pieces[] = {id, ".", timestamp, ".", body};
    struct hmac_sha256_ctx hash;
    uint8_t bytes[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&hash, secret.length, secret.bytes);
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        hmac_sha256_update(&hash, strlen(pieces[i]), (const uint8_t *)pieces[i]);
    }
    hmac_sha256_digest(&hash, sizeof bytes, bytes);
    memcpy(signature, SIGNATURE_PREFIX, sizeof SIGNATURE_PREFIX);
    base64_encode_raw(signature + strlen(SIGNATURE_PREFIX), sizeof bytes, bytes);
    signature[SIGNATURE_SIZE - 1] = '\0';
}
