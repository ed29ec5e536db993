/* iconv would refuse a lone surrogate, and a player's file must be written back as it came. */
#include "schema/base/encoding.h"

#define UTF8_MARK "\xef\xbb\xbf"

enum {
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_BITS = 0x3ff,
    PAST_PLANE = 0x10000
};

encoding encoding_detect(const char *bytes, size_t length) {
    if (length >= 4 &&
        (memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0)) {
        return ENCODING_UTF32;
    }
    if (length < 2) {
        return ENCODING_UTF8;
    }
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] != 0 && bytes[1] == 0)) {
        return ENCODING_UTF16_LITTLE;
    }
    if (memcmp(bytes, "\xfe\xff", 2) == 0 || (bytes[0] == 0 && bytes[1] != 0)) {
        return ENCODING_UTF16_BIG;
    }
    return ENCODING_UTF8;
}

size_t encoding_mark_length(const char *text, size_t length) {
    size_t mark = strlen(UTF8_MARK);
    return length >= mark && memcmp(text, UTF8_MARK, mark) == 0 ? mark : 0;
}

static void append_code_point(buffer *out, unsigned point) {
    static const unsigned lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length =
        1 + (size_t)(point >= 0x80) + (size_t)(point >= 0x800) + (size_t)(point >= PAST_PLANE);
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; i--, point >>= 6) {
        bytes[i] = (unsigned char)(0x80 | (point & 0x3f));
    }
    bytes[0] = (unsigned char)(lead[length] | point);
    buffer_append(out, bytes, length);
}

static unsigned code_unit(const char *bytes, encoding form) {
    bool big = form == ENCODING_UTF16_BIG;
    return (unsigned)(unsigned char)bytes[!big] << 8 | (unsigned char)bytes[big];
}

static bool is_surrogate(unsigned unit, unsigned kind) {
    return (unit | SURROGATE_BITS) == (kind | SURROGATE_BITS);
}

status encoding_to_utf8(const char *bytes, size_t length, buffer *out, error *err) {
    encoding form = encoding_detect(bytes, length);
    if (form == ENCODING_UTF8) {
        buffer_append(out, bytes, length);
        return buffer_check(out, err);
    }
    if (form == ENCODING_UTF32) {
        return FAIL(err, STATUS_UNREADABLE, "the text is UTF-32: save it as UTF-8");
    }
    if (length % 2 != 0) {
        return FAIL(err, STATUS_UNREADABLE, "the UTF-16 text ends in half a character");
    }
    for (size_t i = 0; i < length; i += 2) {
        unsigned point = code_unit(bytes + i, form);
        unsigned next = i + 2 < length ? code_unit(bytes + i + 2, form) : 0;
        if (is_surrogate(point, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            point = PAST_PLANE + ((point & SURROGATE_BITS) << 10 | (next & SURROGATE_BITS));
            i += 2;
        }
        append_code_point(out, point);
    }
    return buffer_check(out, err);
}

static void append_code_unit(buffer *out, unsigned unit, encoding form) {
    bool big = form == ENCODING_UTF16_BIG;
    unsigned char bytes[2];
    bytes[!big] = (unsigned char)(unit >> 8);
    bytes[big] = (unsigned char)unit;
    buffer_append(out, bytes, sizeof bytes);
}

status encoding_from_utf8(const char *text, size_t length, encoding form, buffer *out, error *err) {
    if (form == ENCODING_UTF8) {
        buffer_append(out, text, length);
        return buffer_check(out, err);
    }
    for (size_t i = 0; i < length;) {
        unsigned point = (unsigned char)text[i++];
        unsigned more = (unsigned)(point >= 0xc0) + (point >= 0xe0) + (point >= 0xf0);
        for (point &= 0x7fU >> more; more > 0 && i < length; more--) {
            point = point << 6 | ((unsigned char)text[i++] & 0x3fU);
        }
        if (point >= PAST_PLANE) {
            append_code_unit(out, HIGH_SURROGATE | (point - PAST_PLANE) >> 10, form);
            point = LOW_SURROGATE | (point & SURROGATE_BITS);
        }
        append_code_unit(out, point, form);
    }
    return buffer_check(out, err);
}
