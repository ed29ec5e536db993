/* vesseld-guides TEMPLATE OUTPUT: writes the man page, or a shell's completion, for the build. */
#include <stdio.h>
#include <stdlib.h>

#include "schema/base/text.h"
#include "storage/files.h"
#include "tools/packaging/guides/guides.h"

#define COMMANDS_MARK "@COMMANDS@\n"
#define VERSION_MARK "@VERSION@"

typedef struct guide {
    const char *ending; /* Of the template's name. */
    void (*write_commands)(buffer *out);
} guide;

static const guide GUIDES[] = {
    {".1", write_man_commands},
    {".bash", write_bash_commands},
    {".zsh", write_zsh_commands},
    {".fish", write_fish_commands},
};

static bool skip_mark(const char **text, const char *mark) {
    bool found = strncmp(*text, mark, strlen(mark)) == 0;
    *text += found ? strlen(mark) : 0;
    return found;
}

static void fill(buffer *out, const char *text, const guide *chosen) {
    while (*text) {
        if (skip_mark(&text, COMMANDS_MARK)) {
            chosen->write_commands(out);
        } else if (skip_mark(&text, VERSION_MARK)) {
            buffer_append_text(out, VESSELD_VERSION);
        } else {
            buffer_append(out, text++, 1);
        }
    }
}

static status write_guide(const char *source, const char *target, buffer *template, buffer *out,
                          error *err) {
    TRY(file_read(source, BUFFER_MOST_BYTES, template, err));
    for (size_t i = 0; i < COUNT_OF(GUIDES); i++) {
        if (text_ends_with(source, GUIDES[i].ending)) {
            fill(out, buffer_text(template), &GUIDES[i]);
            TRY(buffer_check(out, err));
            return file_replace(target, out, NULL, err);
        }
    }
    return INVALID(err, "", "%s is neither a man page nor a known shell's script", source);
}

int main(int argc, char **argv) {
    buffer template = {0};
    buffer out = {0};
    error err = {0};
    status result = argc == 3 ? write_guide(argv[1], argv[2], &template, &out, &err)
                              : INVALID(&err, "", "it takes TEMPLATE OUTPUT");
    if (result != STATUS_OK) {
        char text[ERROR_TEXT_SIZE];
        fprintf(stderr, "vesseld-guides: %s\n", error_describe(&err, text));
    }
    buffer_release(&template);
    buffer_release(&out);
    return result == STATUS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
