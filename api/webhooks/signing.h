/* Secrets, message ids and signatures, as the Standard Webhooks specification has them. */
#ifndef API_WEBHOOKS_SIGNING_H
#define API_WEBHOOKS_SIGNING_H

#include "schema/base/arena.h"
#include "service/host/webhook.h"

/* "v1," and 32 bytes in base64. */
enum { SIGNATURE_SIZE = 3 + 44 + 1 };

/* Reads "whsec_" and base64, or else takes the bytes themselves. White space at either end is left
 * out. An error never repeats the text. */
status signing_read_secret(const char *text, size_t length, webhook_secret *secret, arena *memory,
                           error *err);

/* Gives the first half of the SHA-256 of `text`, in hexadecimal. */
void signing_digest(const char *text, char digest[WEBHOOK_KEY_SIZE]);

/* Gives the value of `webhook-signature`: the HMAC-SHA256 of "ID.TIMESTAMP.BODY". */
void signing_sign(webhook_secret secret, const char *id, const char *timestamp, const char *body,
                  char signature[SIGNATURE_SIZE]);

#endif
