#include "api/markup.h"

#include "schema/base/text.h"

/* U+FFFE and U+FFFF are good UTF-8, and yet end an XML parser's reading. */
static bool is_noncharacter(const char *text) {
    return text[0] == '\xef' && text[1] == '\xbf' && (text[2] == '\xbe' || text[2] == '\xbf');
}

void markup_append(buffer *out, const char *text) {
    static const char *const ENTITIES[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"};
    while (*text) {
        unsigned char byte = (unsigned char)*text;
        if (is_noncharacter(text)) {
            buffer_append_text(out, UTF8_REPLACEMENT);
            text += text_utf8_length(text);
        } else if (byte < COUNT_OF(ENTITIES) && ENTITIES[byte]) {
            buffer_append_text(out, ENTITIES[byte]);
            text++;
        } else {
            buffer_append(out, text++, 1);
        }
    }
}

void markup_append_shown(buffer *out, const char *text, size_t most_columns) {
    buffer shown = {0};
    terminal_append(&shown, text, most_columns);
    markup_append(out, buffer_text(&shown));
    out->failure = out->failure ? out->failure : shown.failure;
    buffer_release(&shown);
}
