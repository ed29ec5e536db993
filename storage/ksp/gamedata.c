#include "storage/ksp/gamedata.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "schema/base/text.h"
#include "schema/records/limits.h"
#include "storage/files.h"
#include "storage/ksp/ratings.h"
#include "storage/ksp/values.h"

#define CACHE_NAME "ModuleManager.ConfigCache"
#define PATCH_MARKS "@+$!-%&*|#"

enum { MOST_NAME_BYTES = 256, MOST_FOLDER_DEPTH = 64, MOST_MISTYPED_BYTES = 32 };

typedef struct kept_config {
    config_span text;
    const char *path;
    int line;
    const config_entry *tree; /* Null until it is asked for. */
} kept_config;

typedef struct reader {
    gamedata *configs;
    findings *report;
    name_map visited; /* Folders, by device and inode, since links can lead in circles. */
    buffer text;      /* The file in hand. */
    const char *path; /* Its path, which lasts as long as the configs. */
    int depth;
    arena memory;
} reader;

/* The game saves a part's name with "." for each "_" and space. */
static void spell_as_saved(char *name) {
    for (char *mark = strpbrk(name, "_ "); mark; mark = strpbrk(mark, "_ ")) {
        *mark = '.';
    }
}

/* ModuleManager's conditions follow a colon. A save with the part has met them. */
static bool is_named(config_span name, const char *kind) {
    const char *colon = memchr(name.start, ':', name.length);
    name.length = colon ? (size_t)(colon - name.start) : name.length;
    return config_span_is(name, kind);
}

static bool is_part_patch(config_span name) {
    size_t length = strlen("PART");
    return name.length > length && strchr(PATCH_MARKS, name.start[0]) &&
           memcmp(name.start + 1, "PART", length) == 0;
}

static status keep(reader *work, name_map *by_name, const config_entry *node, error *err) {
    gamedata *configs = work->configs;
    const char *given = NULL;
    kept_config *kept = NULL;
    TRY(config_text(config_value(node, "name"), &given, &configs->memory, err));
    if (!given) {
        return STATUS_OK;
    }
    if (by_name == &configs->parts) {
        spell_as_saved((char *)given);
    }
    if (name_map_get(by_name, given)) {
        return STATUS_OK;
    }
    TRY(ARENA_NEW(&configs->memory, kept, 1, err));
    kept->text = (config_span){arena_text(&configs->memory, node->text.start, node->text.length),
                               node->text.length};
    kept->path = work->path;
    kept->line = node->line;
    TRY(ALLOCATED(kept->text.start, err));
    return name_map_put(by_name, given, kept, err);
}

/* The cache wraps each config in a UrlConfig. */
static status take_configs(reader *work, const config_entry *parent, error *err) {
    gamedata *configs = work->configs;
    for (const config_entry *node = parent->first; node; node = node->next) {
        if (!node->is_node) {
            continue;
        }
        if (config_span_is(node->name, "UrlConfig")) {
            TRY(take_configs(work, node, err));
        } else if (is_named(node->name, "PART")) {
            TRY(keep(work, &configs->parts, node, err));
        } else if (is_named(node->name, "RESOURCE_DEFINITION")) {
            TRY(keep(work, &configs->resources, node, err));
        } else if (is_part_patch(node->name)) {
            findings_count(work->report, FINDING_PATCH, 0);
        }
    }
    return STATUS_OK;
}

static status read_file(reader *work, const char *path, error *err) {
    arena tree = {0};
    config_entry root;
    buffer_clear(&work->text);
    TRY(ALLOCATED(work->path = arena_text(&work->configs->memory, path, strlen(path)), err));
    TRY(file_read(path, MOST_IMPORT_BYTES, &work->text, err));
    status result = config_parse(buffer_text(&work->text), work->text.length, &root, &tree, err);
    if (result == STATUS_OK) {
        result = take_configs(work, &root, err);
    } else {
        error_in(err, "%s", path);
    }
    arena_release(&tree);
    return result;
}

/* Turns a failure, unless it is for want of memory, into a line of the report. */
static status forgive(reader *work, status result, error *err) {
    if (result == STATUS_OK || result == STATUS_NO_MEMORY) {
        return result;
    }
    char cause[ERROR_TEXT_SIZE];
    const char *told = arena_format(work->report->memory, "%s", error_describe(err, cause));
    *err = (error){0};
    return findings_add(work->report, FINDING_BROKEN_CONFIG, 0, told, err);
}

static status read_folder(reader *work, const char *path, const struct stat *facts, error *err);

/* The game reads nothing in PluginData, where mods keep their settings. */
static status read_entry(reader *work, const char *folder, const char *name, error *err) {
    const char *ending = strrchr(name, '.');
    bool is_config = ending && strcasecmp(ending, ".cfg") == 0;
    struct stat facts;
    if (name[0] == '.' || text_equal(name, "PluginData")) {
        return STATUS_OK;
    }
    const char *path = arena_format(&work->memory, "%s/%s", folder, name);
    TRY(ALLOCATED(path, err));
    if (stat(path, &facts) != 0) {
        return is_config ? error_from_system(err, "read", path) : STATUS_OK;
    }
    if (S_ISDIR(facts.st_mode)) {
        if (work->depth == MOST_FOLDER_DEPTH) {
            return FAIL(err, STATUS_TOO_LARGE,
                        "folders are nested past the limit of %d levels at %s", MOST_FOLDER_DEPTH,
                        path);
        }
        work->depth++;
        status result = read_folder(work, path, &facts, err);
        work->depth--;
        return result;
    }
    return is_config && S_ISREG(facts.st_mode) ? read_file(work, path, err) : STATUS_OK;
}

static status read_folder(reader *work, const char *path, const struct stat *facts, error *err) {
    const char *identity =
        arena_format(&work->memory, "%ju:%ju", (uintmax_t)facts->st_dev, (uintmax_t)facts->st_ino);
    TRY(ALLOCATED(identity, err));
    if (name_map_get(&work->visited, identity)) {
        return STATUS_OK;
    }
    TRY(name_map_put(&work->visited, identity, work, err));
    text_list names;
    TRY(folder_list(path, &names, &work->memory, err));
    for (size_t i = 0; i < names.count; i++) {
        TRY(forgive(work, read_entry(work, path, names.items[i], err), err));
    }
    return STATUS_OK;
}

static status read_any(reader *work, const char *path, error *err) {
    struct stat facts, cached;
    char cache[PATH_MAX];
    if (stat(path, &facts) != 0) {
        return error_from_system(err, "open the GameData", path);
    }
    if (!S_ISDIR(facts.st_mode)) {
        return read_file(work, path, err);
    }
    TRY(path_format(cache, err, "%s/" CACHE_NAME, path));
    if (stat(cache, &cached) == 0 && S_ISREG(cached.st_mode)) {
        TRY(forgive(work, read_file(work, cache, err), err));
    }
    return work->configs->parts.count > 0 ? STATUS_OK : read_folder(work, path, &facts, err);
}

status gamedata_read(gamedata *configs, const char *path, findings *report, error *err) {
    reader work = {.configs = configs, .report = report};
    configs->report = report;
    status result = read_any(&work, path, err);
    name_map_release(&work.visited);
    buffer_release(&work.text);
    arena_release(&work.memory);
    return result;
}

/* Prose may have smart quotes, and a curve's keys are pairs, so neither is a slip. */
static const char *slip_of(const config_entry *value) {
    char start[MOST_MISTYPED_BYTES + 1] = "";
    if (value->text.length > MOST_MISTYPED_BYTES || config_span_is(value->name, "key")) {
        return NULL;
    }
    memcpy(start, value->text.start, value->text.length);
    bool is_prose = strpbrk(start, "abcdfghijklmnopqrstuvwxyz") != NULL;
    return !is_prose && strpbrk(start, "0123456789") ? rating_slip(value) : NULL;
}

/* The parser bounds the depth. */
static status report_slips(findings *report, const kept_config *kept, const config_entry *node,
                           error *err) {
    for (const config_entry *entry = node->first; entry; entry = entry->next) {
        const char *slip = entry->is_node ? NULL : slip_of(entry);
        if (slip) {
            const char *told =
                arena_format(report->memory, "%s: line %d: %.*s has %s", kept->path,
                             kept->line + entry->line - 1, CONFIG_QUOTE(entry->name), slip);
            TRY(findings_add(report, FINDING_MISTYPED, 0, told, err));
        }
        TRY(report_slips(report, kept, entry, err));
    }
    return STATUS_OK;
}

static status unfold(gamedata *configs, kept_config *kept, const config_entry **tree, error *err) {
    if (kept && !kept->tree) {
        config_entry root;
        TRY(config_parse(kept->text.start, kept->text.length, &root, &configs->memory, err));
        kept->tree = root.first;
        TRY(report_slips(configs->report, kept, &root, err));
    }
    *tree = kept ? kept->tree : NULL;
    return STATUS_OK;
}

status gamedata_part(gamedata *configs, const char *name, const config_entry **part, error *err) {
    char saved[MOST_NAME_BYTES];
    *part = NULL;
    if (!name || strlen(name) >= sizeof saved) {
        return STATUS_OK;
    }
    spell_as_saved(memcpy(saved, name, strlen(name) + 1));
    return unfold(configs, name_map_get(&configs->parts, saved), part, err);
}

status gamedata_resource(gamedata *configs, const char *name, const config_entry **resource,
                         error *err) {
    return unfold(configs, name_map_get(&configs->resources, name), resource, err);
}

void gamedata_release(gamedata *configs) {
    name_map_release(&configs->parts);
    name_map_release(&configs->resources);
    arena_release(&configs->memory);
}
