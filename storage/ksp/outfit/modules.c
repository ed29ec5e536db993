#include "storage/ksp/outfit/modules.h"

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "schema/records/limits.h"
#include "storage/ksp/resources.h"

static const double MOST_RATE = 1e20; /* units a second */

typedef status module_reader(const ksp_module *module, error *err);

/* For those that only qualify another module, or the part's links. */
static status read_nothing(const ksp_module *module, error *err) {
    (void)module, (void)err;
    return STATUS_OK;
}

static status read_scale(const ksp_module *module, error *err) {
    double scale = rating_number(module->saved, "currentScale", NAN);
    bool resized = scale > 0 && scale != rating_number(module->saved, "defaultScale", scale);
    return resized ? findings_add(&module->ship->importer->report, FINDING_RESCALED,
                                  module->piece->node->line, module->part->name, err)
                   : STATUS_OK;
}

static const struct {
    const char *name;
    module_reader *read;
} READERS[] = {
    {"ModuleEngines", module_read_engine},
    {"ModuleEnginesFX", module_read_engine},
    {"ModuleRCS", module_read_rcs},
    {"ModuleRCSFX", module_read_rcs},
    {"ModuleReactionWheel", module_read_wheel},
    {"ModuleDeployableSolarPanel", module_read_panel},
    {"KopernicusSolarPanel", module_read_panel},
    {"ModuleCurvedSolarPanel", module_read_curved_panel},
    {"ModuleGenerator", module_read_generator},
    {"ModuleResourceConverter", module_read_converter},
    {"ModuleCommand", module_read_command},
    {"ModuleDecouple", module_read_decoupler},
    {"ModuleAnchoredDecoupler", module_read_radial_decoupler},
    {"LaunchClamp", module_read_radial_decoupler},
    {"ModuleDockingNode", module_read_port},
    {"TweakScale", read_scale},
    {"MultiModeEngine", read_nothing},
    {"ModuleGimbal", read_nothing},
    {"ModuleToggleCrossfeed", read_nothing},
    {"CModuleStrut", read_nothing},
    {"CModuleFuelLine", read_nothing},
};

static module_reader *reader_of(const config_entry *node) {
    const config_entry *name = config_value(node, "name");
    for (size_t i = 0; name && i < COUNT_OF(READERS); i++) {
        if (config_span_is(name->text, READERS[i].name)) {
            return READERS[i].read;
        }
    }
    return NULL;
}

static bool have_one_name(const config_entry *a, const config_entry *b) {
    return rating_same(config_value(a, "name"), config_value(b, "name"));
}

static bool have_one_reader(const config_entry *a, const config_entry *b) {
    return reader_of(a) == reader_of(b);
}

typedef bool likeness(const config_entry *a, const config_entry *b);

/* The n-th of its like in the config has its state in the n-th in the file. Gives its index too. */
static const config_entry *find_like(const ship_piece *piece, const config_entry *config,
                                     likeness *alike, size_t *index) {
    size_t earlier = 0;
    const config_entry *node = config_node(piece->config, "MODULE");
    for (; node != config; node = config_next(node)) {
        earlier += alike(node, config);
    }
    node = config_node(piece->node, "MODULE");
    for (*index = 0; node; node = config_next(node), ++*index) {
        if (alike(node, config) && earlier-- == 0) {
            return node;
        }
    }
    return NULL;
}

static bool config_has_like(const ship_piece *piece, const config_entry *saved) {
    const config_entry *node = config_node(piece->config, "MODULE");
    while (node && !have_one_name(node, saved)) {
        node = config_next(node);
    }
    return node != NULL;
}

/* Patches and updates rename modules, as from ModuleEngines to ModuleEnginesFX. */
static const config_entry *find_state(const ship_piece *piece, const config_entry *config,
                                      size_t *index) {
    const config_entry *saved = find_like(piece, config, have_one_name, index);
    if (saved || reader_of(config) == read_nothing) {
        return saved;
    }
    saved = find_like(piece, config, have_one_reader, index);
    return saved && !config_has_like(piece, saved) ? saved : NULL;
}

static status report_unusable(const ksp_module *module, const char *name, const error *refusal,
                              error *err) {
    ksp_importer *importer = module->ship->importer;
    char cause[ERROR_TEXT_SIZE];
    return findings_add(&importer->report, FINDING_UNUSABLE_MODULE, module->piece->node->line,
                        arena_format(importer->memory, "%s of %s (%s)", name, module->part->name,
                                     error_describe(refusal, cause)),
                        err);
}

static status fit_module(ksp_module *module, size_t place, error *err) {
    ksp_importer *importer = module->ship->importer;
    module_reader *read = reader_of(module->config);
    const char *name = NULL;
    TRY(config_text(config_value(module->config, "name"), &name, importer->memory, err));
    if (!read) {
        return findings_add(&importer->report, FINDING_IGNORED_MODULE, module->piece->node->line,
                            name ? name : "(no name)", err);
    }
    size_t index = 0, before = module->part->traits.components.count;
    module->saved = find_state(module->piece, module->config, &index);
    module->id = arena_format(importer->memory, "%c%zu", module->saved ? 'm' : 'c',
                              module->saved ? index : place);
    TRY(ALLOCATED(module->id, err));
    error refusal = {0};
    status result = read(module, &refusal);
    if (result == STATUS_INVALID) {
        module->part->traits.components.count = before;
        return report_unusable(module, name, &refusal, err);
    }
    *err = result == STATUS_OK ? *err : refusal;
    return result;
}

status modules_fit(ksp_ship *ship, size_t index, error *err) {
    ksp_module module = {ship, index, &ship->pieces.items[index],
                         .part = &ship->structure.parts.items[index]};
    module.config = config_node(module.piece->config, "MODULE");
    for (size_t place = 0; module.config; module.config = config_next(module.config), place++) {
        TRY(fit_module(&module, place, err));
    }
    return STATUS_OK;
}

double module_number(const ksp_module *module, const char *name, double fallback) {
    return rating_number(module->saved, name, rating_number(module->config, name, fallback));
}

bool module_flag(const ksp_module *module, const char *name, bool fallback) {
    return rating_flag(module->saved, name, rating_flag(module->config, name, fallback));
}

double module_share(const ksp_module *module, const char *name) {
    return fmax(0, fmin(module_number(module, name, 100) / 100, 1));
}

ksp_module module_sibling(const ksp_module *module, const char *name) {
    ksp_module sibling = *module;
    size_t index = 0;
    sibling.config = config_find_named(config_node(module->piece->config, "MODULE"), name);
    sibling.saved = sibling.config ? find_state(module->piece, sibling.config, &index) : NULL;
    return sibling;
}

component_record module_component(const ksp_module *module, component_kind type) {
    component_record component = component_of(type);
    component.id = module->id;
    return component;
}

/* A vessel's `stg` is the stage that fired last. */
void module_stage(const ksp_module *module, bool fired, component_record *component) {
    const ksp_ship *ship = module->ship;
    double stage = rating_number(module->piece->node, "istg", NAN);
    if (stage >= 0 && stage < MOST_PARTS && module_flag(module, "stagingEnabled", true)) {
        component->stage = (int64_t)stage;
        component->staged =
            !ship->is_craft && (fired || stage >= rating_number(ship->node, "stg", NAN));
    }
}

/* A rating that is no number is written as if left out, and would come back as the default. */
static status check_defaults(const component_record *component, error *err) {
    for (size_t i = 0; i < COMPONENT_RECORD.count; i++) {
        const field *entry = &COMPONENT_RECORD.fields[i];
        if (entry->fallback && entry->type->kind == VALUE_NUMBER &&
            field_applies(entry, &COMPONENT_RECORD, component) &&
            field_is_absent(entry, component)) {
            return INVALID(err, "", "its %s is not a number", entry->name);
        }
    }
    return STATUS_OK;
}

/* The rules are in the field table, and only the decoder applies them. */
static status check_component(component_record component, error *err) {
    TRY(check_defaults(&component, err));
    buffer text = {0};
    arena scratch = {0};
    component.stage = NO_INTEGER;
    status result = encode_document(&text, &COMPONENT_RECORD, &component, false, err);
    if (result == STATUS_OK) {
        result =
            decode_document(&COMPONENT_RECORD, text.bytes, text.length, &component, &scratch, err);
    }
    buffer_release(&text);
    arena_release(&scratch);
    return result;
}

status module_add(const ksp_module *module, const component_record *component, error *err) {
    part_traits *traits = &module->part->traits;
    TRY(ALLOCATED(component->id, err));
    if (traits->components.count == MOST_PART_ENTRIES) {
        return INVALID(err, "", "the part is past the limit of %d components", MOST_PART_ENTRIES);
    }
    TRY(check_component(*component, err));
    TRY(ARENA_GROW(module->ship->importer->memory, traits->components, err));
    traits->components.items[traits->components.count++] = *component;
    return STATUS_OK;
}

/* A resource that is named twice has the sum. */
static status add_rate(rate_list *rates, resource_rate added, arena *memory, error *err) {
    for (size_t i = 0; i < rates->count; i++) {
        if (rates->items[i].resource == added.resource) {
            rates->items[i].rate += added.rate;
            return STATUS_OK;
        }
    }
    TRY(ARENA_GROW(memory, *rates, err));
    rates->items[rates->count++] = added;
    return STATUS_OK;
}

status module_rates(const ksp_module *module, rate_keys keys, double scale, rate_list *rates,
                    error *err) {
    ksp_importer *importer = module->ship->importer;
    for (const config_entry *entry = config_node(module->config, keys.block); entry;
         entry = config_next(entry)) {
        const config_entry *name = config_value(entry, keys.resource);
        resource_rate flow = {.rate = scale * rating_number(entry, keys.rate, NAN)};
        if (!name || !(flow.rate >= 0 && flow.rate <= MOST_RATE)) {
            return INVALID(err, "", "each %s needs a %s, and a %s of 0 or more", keys.block,
                           keys.resource, keys.rate);
        }
        if (flow.rate > 0) {
            TRY(ksp_resource_id(importer, name->text, module->piece->node->line, &flow.resource,
                                err));
            TRY(add_rate(rates, flow, importer->memory, err));
        }
    }
    return STATUS_OK;
}
