#include "storage/ksp/writing/amounts.h"

#include <ctype.h>
#include <string.h>

#include "schema/base/text.h"
#include "storage/ksp/writing/matching.h"

/* Of a tank's capacity. Pouring through a pool changes an amount by less, by round-off. */
static const double AMOUNT_TOLERANCE = 1e-12;

/* The scenarios of mods that use up and make resources while a vessel is unloaded. */
static const char *const BOOKKEEPERS[] = {
    "Kerbalism",
    "TacLifeSupport",
    "UnloadedResources",
    "LifeSupportScenario",
    "KolonizationScenario",
    "SnacksScenario",
    "BackgroundProcessing",
    "BackgroundResourceProcessing",
};

typedef enum amount_scope { SCOPE_NONE, SCOPE_PROPELLANTS, SCOPE_ALL } amount_scope;

/* One vessel's tanks, as they are being written. */
typedef struct audit {
    ksp_writer *writer;
    part_list parts;
    amount_scope scope;
    bool unwritten; /* An amount outside the scope has changed. */
} audit;

status ksp_check_bookkeepers(const config_entry *root, error *err) {
    const config_entry *game = config_node(root, "GAME");
    const config_entry *node = game ? config_node(game, "SCENARIO") : NULL;
    for (; node; node = config_next(node)) {
        for (size_t i = 0; i < COUNT_OF(BOOKKEEPERS); i++) {
            if (config_value_is(node, "name", BOOKKEEPERS[i])) {
                return FAIL_ON_LINE(err, STATUS_INVALID, node->line,
                                    "resources cannot be written: the mod behind the scenario %s "
                                    "keeps its own books, and would count the same time again",
                                    BOOKKEEPERS[i]);
            }
        }
    }
    return STATUS_OK;
}

static bool lists(rate_list rates, const char *resource) {
    for (size_t i = 0; i < rates.count; i++) {
        if (text_equal(rates.items[i].resource, resource)) {
            return true;
        }
    }
    return false;
}

static bool burns(const component_record *component, const char *resource) {
    return component->type == COMPONENT_ENGINE && lists(component->propellants, resource);
}

static bool converts(const component_record *component, const char *resource) {
    if (component->type == COMPONENT_SOLAR_PANEL) {
        return component->active && text_equal(component->resource, resource);
    }
    return component->type == COMPONENT_CONVERTER && component->active &&
           (lists(component->inputs, resource) || lists(component->outputs, resource));
}

static bool any_component(part_list parts, bool (*test)(const component_record *, const char *),
                          const char *resource) {
    for (size_t i = 0; i < parts.count; i++) {
        const part_traits *traits = &parts.items[i].traits;
        for (size_t k = 0; k < traits->components.count; k++) {
            if (test(&traits->components.items[k], resource)) {
                return true;
            }
        }
    }
    return false;
}

/* Returns a propellant with mass in which what was burned cannot be told from what was converted.
 * A massless one, such as an ion engine's charge, is simply left as the file has it. */
static const char *mixed_propellant(const save_record *save, part_list parts) {
    for (size_t i = 0; i < save->resources.count; i++) {
        const resource_record *resource = &save->resources.items[i];
        if (resource->mass_per_unit > 0 && any_component(parts, burns, resource->name) &&
            any_component(parts, converts, resource->name)) {
            return resource->name;
        }
    }
    return NULL;
}

static status choose_scope(audit *books, const saved_vessel *vessel, error *err) {
    ksp_writer *writer = books->writer;
    if (writer->with_resources || !vessel_event(vessel, EVENT_BURN_STARTED)) {
        books->scope = writer->with_resources ? SCOPE_ALL : SCOPE_NONE;
        return STATUS_OK;
    }
    const char *mixed = mixed_propellant(&writer->archive->save, books->parts);
    books->scope = mixed ? SCOPE_ALL : SCOPE_PROPELLANTS;
    if (!mixed) {
        return STATUS_OK;
    }
    if (ksp_check_bookkeepers(writer->root, err) != STATUS_OK) {
        return REFUSE_VESSEL(err, vessel, "has burned a propellant that a mod also accounts for");
    }
    return vessel_warn(writer, vessel,
                       arena_format(writer->memory,
                                    "both burns and converts %s, so all its amounts were written",
                                    mixed),
                       err);
}

/* The import spells a name's other characters as "_", and gives a repeat a suffix. */
static bool is_id_of(config_span name, const char *id) {
    size_t at = 0;
    for (size_t i = 0; i < name.length; i++) {
        char byte = name.start[i];
        if (id[at] == byte || (id[at] == '_' && !isalnum((unsigned char)byte))) {
            at++;
        } else if (at > 0 || isalnum((unsigned char)byte)) {
            return false;
        }
    }
    return id[at] == '\0' || index_in_id(id + at, "-") != SIZE_MAX;
}

static bool holds(const config_entry *node, const char *resource, bool exactly) {
    const config_entry *name = config_value(node, "name");
    return name &&
           (exactly ? config_span_is(name->text, resource) : is_id_of(name->text, resource));
}

/* Returns the first RESOURCE from `node` on that holds `resource`, or null. */
static const config_entry *find_tank(const config_entry *node, const char *resource, bool exactly) {
    while (node && !holds(node, resource, exactly)) {
        node = config_next(node);
    }
    return node;
}

static status read_amount(const config_entry *node, const char *name, double *amount, error *err) {
    TRY(config_numbers(node, name, amount, 1, err));
    *amount = isfinite(*amount) ? fmax(*amount, 0) : 0;
    return STATUS_OK;
}

/* Several nodes of one resource were imported as one tank. They are filled in turn. */
static status pour(ksp_writer *writer, const config_entry *node, const stock_record *tank,
                   bool exactly, error *err) {
    for (double left = tank->amount; node;) {
        const config_entry *next = find_tank(config_next(node), tank->resource, exactly);
        double room = 0, saved = 0;
        TRY(read_amount(node, "maxAmount", &room, err));
        TRY(config_required_number(node, "amount", &saved, err));
        double share = next ? fmin(left, room) : left;
        TRY(patch_number(&writer->patch, config_value(node, "amount"), share, err));
        left -= share;
        node = next;
    }
    writer->changes->tanks++;
    return STATUS_OK;
}

static status write_tank(audit *books, const config_entry *part, const stock_record *tank,
                         error *err) {
    const config_entry *first = config_node(part, "RESOURCE");
    bool exactly = find_tank(first, tank->resource, true) != NULL;
    double saved = 0;
    first = find_tank(first, tank->resource, exactly);
    for (const config_entry *node = first; node;
         node = find_tank(config_next(node), tank->resource, exactly)) {
        double amount = 0;
        TRY(read_amount(node, "amount", &amount, err));
        saved += amount;
    }
    if (fabs(tank->amount - saved) <= AMOUNT_TOLERANCE * tank->capacity) {
        return STATUS_OK;
    }
    bool is_wanted =
        books->scope == SCOPE_ALL ||
        (books->scope == SCOPE_PROPELLANTS && any_component(books->parts, burns, tank->resource) &&
         !any_component(books->parts, converts, tank->resource));
    if (!is_wanted) {
        books->unwritten = true;
        return STATUS_OK;
    }
    return first ? pour(books->writer, first, tank, exactly, err)
                 : FAIL_ON_LINE(err, STATUS_CONFLICT, part->line,
                                "this PART has no RESOURCE to hold its %s", tank->resource);
}

/* The clock moves by the time that was simulated. If it was behind UT, the game still owes the
 * player that time, and goes on owing it. */
static status move_clock(ksp_writer *writer, const config_entry *part,
                         const component_record *component, error *err) {
    const config_entry *module = config_node(part, "MODULE");
    for (size_t left = index_in_id(component->id, "m"); module && left > 0; left--) {
        module = config_next(module);
    }
    const config_entry *clock = module ? config_value(module, "lastUpdateTime") : NULL;
    if (!clock || component->type != COMPONENT_CONVERTER || !component->active ||
        writer->now == writer->from) {
        return STATUS_OK;
    }
    double updated = NAN;
    TRY(config_numbers(module, "lastUpdateTime", &updated, 1, err));
    double owed = updated > 0 ? fmax(writer->from - updated, 0) : 0;
    return patch_number(&writer->patch, clock, writer->now - owed, err);
}

static status write_part(audit *books, const config_entry *node, const part_traits *traits,
                         error *err) {
    for (size_t i = 0; i < traits->resources.count; i++) {
        TRY(write_tank(books, node, &traits->resources.items[i], err));
    }
    for (size_t i = 0; books->scope == SCOPE_ALL && i < traits->components.count; i++) {
        TRY(move_clock(books->writer, node, &traits->components.items[i], err));
    }
    return STATUS_OK;
}

status amounts_write(ksp_writer *writer, const saved_vessel *vessel, error *err) {
    audit books = {writer, vessel->archived->structure.parts, SCOPE_NONE, false};
    const config_entry **nodes = NULL;
    const config_entry *node = config_node(vessel->node, "PART");
    TRY(choose_scope(&books, vessel, err));
    TRY(ARENA_NEW(writer->memory, nodes, books.parts.count, err));
    for (size_t i = 0; i < books.parts.count; i++, node = config_next(node)) {
        nodes[i] = node;
    }
    for (size_t i = 0; i < books.parts.count; i++) {
        const part_record *part = &books.parts.items[i];
        TRY(write_part(&books, nodes[index_in_id(part->id, "p")], &part->traits, err));
    }
    /* With nothing running aboard, it was a command that changed them. */
    return books.unwritten && !vessel->archived->vessel.anchor.economy
               ? vessel_warn(writer, vessel,
                             "has changed amounts that only --resources write would write", err)
               : STATUS_OK;
}
