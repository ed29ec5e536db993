#include "tools/cli/arguments.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "schema/base/slips.h"
#include "schema/base/text.h"
#include "storage/sql/postgres/cluster.h"
#include "tools/cli/client/url.h"
#include "tools/cli/secrets.h"
#include "tools/cli/token_options.h"
#include "tools/cli/webhook_options.h"

/* What getopt_long returns for an operand, and for the first row of the flags. */
enum { FOUND_OPERAND = 1, FOUND_FIRST_FLAG = 256 };

const flag COMMON_FLAGS[] = {
    {"data", "DIR", "a folder or postgres:// URL ($VESSELD_DATA, or $XDG_DATA_HOME/vesseld)"},
    {"server", "URL", "ask this service, and open no save here"},
    {"client-token-file", "FILE", "send a service the token in this file ($VESSELD_TOKEN)"},
    {"json", NULL, "print the route's reply"},
    {"quiet", NULL, "print errors only"},
    {"threads", "N", "simulate with at most this many threads"},
    {"simd", "LEVEL", "scalar, sse2 or avx2 (the widest that runs here)"},
    {"kernel", "FILE", "load this SPK kernel; repeat it for more, of which later ones win"},
    {"webhook", "URL", "post each event here; repeat it for more"},
    {"webhook-secret-file", "FILE", "sign them with this key ($VESSELD_WEBHOOK_SECRET)"},
    {"help", NULL, "show this text"},
    {0},
};

const flag KSP_FLAGS[] = {
    {"gamedata", "DIR", "take parts' ratings from here (the GameData beside saves/)"},
    {"system", "FILE", "the bodies of another planet system, as JSON"},
    {"fly-nodes", NULL, "fly manoeuvre nodes, and do not stop for them"},
    {"resources", "MODE", "report (the default), or write them to the file too"},
    {0},
};

const char *flag_value(const invocation *call, const char *name) {
    for (size_t i = 0; i < call->flag_count; i++) {
        if (strcmp(call->flags[i]->name, name) == 0) {
            return call->values[i];
        }
    }
    return NULL;
}

status operand_check_vessel(invocation *call, const char *id, error *err) {
    return text_is_id(id) ? STATUS_OK
                          : MISUSE(call, err, "\"%.80s\" is not a vessel's id (" ID_RULE ")", id);
}

static void add_flags(invocation *call, const flag *list, struct option *options) {
    for (; list && list->name; list++) {
        size_t row = call->flag_count++;
        assert(row < MOST_FLAGS);
        call->flags[row] = list;
        options[row] = (struct option){list->name, list->value ? required_argument : no_argument,
                                       NULL, FOUND_FIRST_FLAG + (int)row};
    }
}

/* Names the flag without its value, which may be a secret. */
static status refuse_flag(invocation *call, const char *word, error *err) {
    const char *name = arena_text(&call->memory, word, strcspn(word, "="));
    TRY(ALLOCATED(name, err));
    TRY(secret_refuse(call, name, "an option", err));
    suggestion best = {.word = name + strspn(name, "-")};
    for (size_t i = 0; i < call->flag_count; i++) {
        const flag *known = call->flags[i];
        if (best.word == name + 2 && strcmp(known->name, best.word) == 0) {
            return known->value ? MISUSE(call, err, "%s needs a value: %s", name, known->value)
                                : MISUSE(call, err, "%s takes no value", name);
        }
        suggestion_offer(&best, known->name);
    }
    return MISUSE(call, err, "%s has no option %.80s; the nearest is --%s", call->command->name,
                  name, best.nearest);
}

/* A path or a name may really begin or end with a space. */
static char *trim_value(const flag *known, char *value) {
    if (strstr(known->value, "FILE") || strstr(known->value, "DIR") ||
        strstr(known->value, "TEXT")) {
        return value;
    }
    const char *start = value;
    size_t length = text_trim(&start);
    value += start - value;
    value[length] = '\0';
    return value;
}

/* A name may be any text, and an http URL may hold a login. No error repeats either. */
static status guard_value(invocation *call, const flag *known, char *value, const char **kept,
                          error *err) {
    *kept = value;
    if (text_equal(known->name, "data")) {
        return cluster_is_url(value) ? secret_withdraw(value, kept, &call->memory, err) : STATUS_OK;
    }
    if (text_equal(known->value, "TEXT") ||
        (text_equal(known->value, "URL") && strncasecmp(value, "http", strlen("http")) == 0)) {
        return STATUS_OK;
    }
    char place[ID_SIZE];
    snprintf(place, sizeof place, "the value of --%s", known->name);
    return secret_refuse(call, value, place, err);
}

/* getopt_long takes abbreviations, but any later flag could break a script that used one. */
static status take_flag(invocation *call, int found, const char *word, error *err) {
    if (found == 'h') {
        found = FOUND_FIRST_FLAG + (int)call->flag_count - 1;
        word = "--help";
    }
    if (found < FOUND_FIRST_FLAG) {
        return refuse_flag(call, word, err);
    }
    size_t row = (size_t)(found - FOUND_FIRST_FLAG);
    const flag *known = call->flags[row];
    if (strcspn(word + 2, "=") != strlen(known->name)) {
        return refuse_flag(call, word, err);
    }
    text_list *repeats = text_equal(known->name, "kernel")         ? &call->kernel_paths
                         : text_equal(known->name, "webhook")      ? &call->webhook_urls
                         : text_equal(known->name, "allow-origin") ? &call->origins
                                                                   : NULL;
    if (known->value && call->values[row] && !repeats) {
        return MISUSE(call, err, "--%s is given twice", known->name);
    }
    char *value = known->value ? trim_value(known, optarg) : "";
    if (known->value && !value[0]) {
        return MISUSE(call, err, "--%s needs a value: %s", known->name, known->value);
    }
    TRY(guard_value(call, known, value, &call->values[row], err));
    if (repeats) {
        TRY(ARENA_GROW(&call->memory, *repeats, err));
        repeats->items[repeats->count++] = value;
    }
    return STATUS_OK;
}

static void take_operand(invocation *call, const char *word, size_t *count) {
    if (*count < MOST_OPERANDS) {
        call->operands[*count] = word;
    }
    ++*count;
}

static void lower_flag_name(char *word) {
    if (word && strncmp(word, "--", 2) == 0) {
        for (; *word && *word != '='; word++) {
            *word = (char)tolower((unsigned char)*word);
        }
    }
}

/* Pasted from a page, "--by" may have become an operand that starts with a long dash. */
static status refuse_count(invocation *call, size_t operands, int count, char **words, error *err) {
    const command *chosen = call->command;
    const char *slip = NULL;
    for (int i = 0; i < count && !slip; i++) {
        slip = slip_of_character(words[i], strlen(words[i]));
    }
    return MISUSE(call, err, "too %s arguments: %s takes %s%s%s",
                  operands < chosen->least_operands ? "few" : "many", chosen->name,
                  chosen->operands[0] ? chosen->operands : "only options", SLIP_CLAUSE(slip));
}

static status read_words(invocation *call, int count, char **words, size_t *operands, error *err) {
    struct option options[MOST_FLAGS + 1] = {0};
    add_flags(call, call->command->flags, options);
    add_flags(call, call->command->reads_ksp ? KSP_FLAGS : NULL, options);
    add_flags(call, COMMON_FLAGS, options);
    for (;;) {
        char *word = words[optind];
        lower_flag_name(word);
        int found = getopt_long(count, words, "-:h", options, NULL);
        if (found == -1) {
            break;
        }
        if (found == FOUND_OPERAND) {
            take_operand(call, optarg, operands);
        } else {
            TRY(take_flag(call, found, word, err));
        }
    }
    for (int i = optind; i < count; i++) {
        take_operand(call, words[i], operands);
    }
    return STATUS_OK;
}

static status choose_threads(invocation *call, error *err) {
    const char *text = flag_value(call, "threads");
    if (text && (text[strspn(text, "0123456789")] || !text[strspn(text, "0")])) {
        return MISUSE(call, err, "--threads: must be a whole number above 0, not \"%.80s\"", text);
    }
    call->store.host.threads = text ? strtoul(text, NULL, 10) : 0;
    return STATUS_OK;
}

static status choose_simd(invocation *call, error *err) {
    const char *name = flag_value(call, "simd");
    simd_level best = simd_best_level();
    simd_level level = name ? SIMD_SCALAR : best;
    while (name && level < SIMD_LEVEL_COUNT && strcasecmp(name, simd_level_name(level)) != 0) {
        level++;
    }
    if (level == SIMD_LEVEL_COUNT) {
        return MISUSE(call, err, "--simd: must be scalar, sse2 or avx2, not \"%.80s\"", name);
    }
    if (level > best) {
        return INVALID(err, "", "--simd: this processor lacks %s; its widest is %s", name,
                       simd_level_name(best));
    }
    call->store.host.simd = level;
    return STATUS_OK;
}

static status load_kernels(invocation *call, error *err) {
    if (call->kernel_paths.count > 0 && call->store.server) {
        return MISUSE(call, err, "--kernel cannot go with --server: give it to the service");
    }
    TRY(ARENA_NEW(&call->memory, call->kernels, call->kernel_paths.count, err));
    kernel_set *loaded = &call->store.host.kernels;
    loaded->items = (const kernel *const *)call->kernels;
    for (; loaded->count < call->kernel_paths.count; loaded->count++) {
        TRY(kernel_load(call->kernel_paths.items[loaded->count], &call->kernels[loaded->count],
                        err));
    }
    return STATUS_OK;
}

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

/* Leaves the folder null if there is no home, which matters only to a command that needs it. */
static status choose_folder(invocation *call, error *err) {
    const char **folder = &call->store.host.data;
    const char *shared = environment("XDG_DATA_HOME");
    const char *home = environment("HOME");
    *folder = flag_value(call, "data") ? flag_value(call, "data") : environment("VESSELD_DATA");
    if (*folder && !cluster_is_url(*folder) &&
        (strstr(*folder, "://") || secret_is_suspected(*folder))) {
        /* The URL is not repeated, because it may hold a password. */
        return MISUSE(call, err,
                      "%s takes a folder or a postgres:// URL; for a service, use --server",
                      flag_value(call, "data") ? "--data" : "VESSELD_DATA");
    }
    if (!*folder && shared && shared[0] == '/') {
        return ALLOCATED(*folder = arena_format(&call->memory, "%s/vesseld", shared), err);
    }
    if (!*folder && home) {
        *folder = arena_format(&call->memory, "%s/.local/share/vesseld", home);
        return ALLOCATED(*folder, err);
    }
    return STATUS_OK;
}

status arguments_read(invocation *call, int count, char **words, error *err) {
    const command *chosen = call->command;
    size_t operands = 0;
    TRY(read_words(call, count, words, &operands, err));
    if (flag_value(call, "help")) {
        return STATUS_OK;
    }
    if (operands < chosen->least_operands || operands > chosen->most_operands) {
        return refuse_count(call, operands, count, words, err);
    }
    for (size_t i = 0; i < operands; i++) {
        TRY(secret_refuse(call, call->operands[i], "an argument", err));
    }
    call->json = flag_value(call, "json") != NULL;
    call->quiet = flag_value(call, "quiet") != NULL;
    call->store.server = flag_value(call, "server");
    if (call->store.server && url_classify(call->store.server) == URL_UNUSABLE) {
        return MISUSE(call, err, "--server: must be a URL such as http://127.0.0.1:7070");
    }
    TRY(choose_threads(call, err));
    TRY(choose_simd(call, err));
    TRY(load_kernels(call, err));
    TRY(webhook_options_read(call, err));
    TRY(token_options_read(call, err));
    return choose_folder(call, err);
}
