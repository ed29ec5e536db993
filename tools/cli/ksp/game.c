#include "tools/cli/ksp/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "storage/files.h"

enum { MOST_COMMAND_BYTES = 1 << 21 };

/* The last is the program on macOS, but anywhere else a likely name for a folder. */
static const char *const PROGRAMS[] = {"KSP.x86_64", "KSP.x86", "KSP_x64.exe", "KSP.exe", "KSP"};

/* In rising order of danger. */
typedef enum verdict { NO_GAME, UNPLACED_GAME, OTHER_GAME, OWN_GAME } verdict;

typedef struct suspect {
    const char *folder; /* The process's own, among the others. */
    const char *save;
    verdict found;
} suspect;

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool lies_under(const char *path, const char *folder) {
    char above[PATH_MAX];
    snprintf(above, sizeof above, "%s", path);
    for (char *slash = strrchr(above, '/'); slash; slash = strrchr(above, '/')) {
        *slash = '\0';
        if (is_same_file(above, folder)) {
            return true;
        }
    }
    return false;
}

/* Players link careers, and single files, to synced folders. What cannot be listed may hold it. */
static bool is_linked_from(const char *folder, const char *save, int depth, arena *memory) {
    text_list names;
    if (folder_list(folder, &names, memory, &(error){0}) != STATUS_OK) {
        return true;
    }
    for (size_t i = 0; i < names.count; i++) {
        struct stat facts;
        const char *path = arena_format(memory, "%s/%s", folder, names.items[i]);
        bool is_folder = path && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
        if (!path || is_same_file(path, save) || (is_folder && lies_under(save, path)) ||
            (is_folder && depth > 0 && is_linked_from(path, save, depth - 1, memory))) {
            return true;
        }
    }
    return false;
}

/* `install` counts only if it has both the program and a `saves` folder. */
static void try_install(suspect *process, const char *install, const char *program, arena *memory) {
    const char *path = install ? arena_format(memory, "%s/%s", install, program) : NULL;
    const char *saves = install ? arena_format(memory, "%s/saves", install) : NULL;
    verdict found = UNPLACED_GAME;
    if (path && saves && access(path, F_OK) == 0 && access(saves, F_OK) == 0) {
        bool is_own = lies_under(process->save, install) || lies_under(process->save, saves) ||
                      is_linked_from(saves, process->save, 1, memory);
        found = is_own ? OWN_GAME : OTHER_GAME;
    }
    process->found = found > process->found ? found : process->found;
}

static bool is_program(const char *name, bool is_run) {
    for (size_t i = 0; i < COUNT_OF(PROGRAMS) - !is_run; i++) {
        if (strcasecmp(name, PROGRAMS[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Looks at one word of a command, which it changes. Wine has the root as Z:, and any other drive
 * is found only through the working directory. A sandbox may have a root of its own. */
static void try_word(suspect *process, char *word, bool is_run, arena *memory) {
    for (char *slash = strchr(word, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    word += strncasecmp(word, "Z:/", 3) == 0 ? 2 : 0;
    char *slash = strrchr(word, '/');
    const char *program = slash ? slash + 1 : word;
    if (!is_program(program, is_run)) {
        return;
    }
    if (slash) {
        *slash = '\0';
        const char *base = word[0] == '/' ? "root" : "cwd";
        try_install(process, arena_format(memory, "%s/%s/%s", process->folder, base, word), program,
                    memory);
        try_install(process, word[0] == '/' ? word : NULL, program, memory);
    }
    try_install(process, arena_format(memory, "%s/cwd", process->folder), program, memory);
}

static bool read_entry(const suspect *process, const char *name, buffer *text) {
    char path[PATH_MAX];
    error ignored;
    buffer_clear(text);
    return path_format(path, &ignored, "%s/%s", process->folder, name) == STATUS_OK &&
           file_read(path, MOST_COMMAND_BYTES, text, &ignored) == STATUS_OK && text->length > 0;
}

/* A process that has ended, and not yet been waited for, has no command. */
static void examine(suspect *process, buffer *text, arena *memory) {
    if (!read_entry(process, "cmdline", text)) {
        return;
    }
    for (size_t at = 0; at < text->length;) {
        size_t length = strlen(text->bytes + at);
        try_word(process, text->bytes + at, at == 0, memory);
        at += length + 1;
    }
    char program[PATH_MAX] = "";
    const char *link = arena_format(memory, "%s/exe", process->folder);
    if (link && readlink(link, program, sizeof program - 1) > 0) {
        try_word(process, program, true, memory);
    }
    if (read_entry(process, "comm", text)) {
        text->bytes[strcspn(text->bytes, "\n")] = '\0';
        try_word(process, text->bytes, true, memory);
    }
}

static status check_process(const char *processes, const char *id, const char *save, buffer *text,
                            arena *memory, error *err) {
    suspect process = {arena_format(memory, "%s/%s", processes, id), save, NO_GAME};
    TRY(ALLOCATED(process.folder, err));
    examine(&process, text, memory);
    if (process.found == NO_GAME || process.found == OTHER_GAME) {
        return STATUS_OK;
    }
    return FAIL(err, STATUS_BUSY,
                "%s was not changed: Kerbal Space Program is running (process %s), and %s", save,
                id,
                process.found == OWN_GAME ? "the save is in its install"
                                          : "which install it uses cannot be told");
}

static status check_all(const char *processes, const char *save, buffer *text, arena *memory,
                        error *err) {
    text_list names;
    size_t seen = 0;
    TRY(folder_list(processes, &names, memory, err));
    for (size_t i = 0; i < names.count; i++) {
        char *end = NULL;
        long id = strtol(names.items[i], &end, 10);
        seen += *end == '\0';
        if (*end == '\0' && id != getpid()) {
            TRY(check_process(processes, names.items[i], save, text, memory, err));
        }
    }
    return seen > 0 ? STATUS_OK
                    : FAIL(err, STATUS_BUSY,
                           "%s was not changed: %s lists no processes, so the game may be running",
                           save, processes);
}

status game_check_closed(const char *processes, const char *save, error *err) {
    arena memory = {0};
    buffer text = {0};
    status result = check_all(processes, save, &text, &memory, err);
    buffer_release(&text);
    arena_release(&memory);
    return result;
}
