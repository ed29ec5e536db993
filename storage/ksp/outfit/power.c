/* Solar panels, generators, converters, and the command modules that draw on them. */
#include "storage/ksp/outfit/modules.h"
#include "storage/ksp/resources.h"

/* The game rates a panel in 1360 W/m², and a save in 1361. */
static const double SUNLIGHT_RATIO = 1361.0 / 1360;

static const double USUAL_HIBERNATION = 0.01; /* Of a probe core's load. */
static const double LEAST_OFFSET = 1e-3;      /* m */

static const rate_keys GENERATOR_INPUTS = {"INPUT_RESOURCE", "name", "rate"};
static const rate_keys GENERATOR_OUTPUTS = {"OUTPUT_RESOURCE", "name", "rate"};
static const rate_keys CONVERTER_INPUTS = {"INPUT_RESOURCE", "ResourceName", "Ratio"};
static const rate_keys CONVERTER_OUTPUTS = {"OUTPUT_RESOURCE", "ResourceName", "Ratio"};
static const rate_keys COMMAND_INPUTS = {"RESOURCE", "name", "rate"};

/* Only its model says which way a fixed panel faces. It is taken to face away from its parent's
 * long axis, or along that if it sits on it. */
static vec3 outward_normal(const ksp_module *module) {
    const part_record *parent = &module->ship->structure.parts.items[module->piece->parent];
    vec3 offset =
        quat_unrotate(parent->rotation, vec3_subtract(module->part->position, parent->position));
    vec3 outward = hypot(offset.x, offset.y) > LEAST_OFFSET
                       ? vec3_unit((vec3){offset.x, offset.y, 0})
                       : (vec3){0, 0, offset.z < 0 ? -1 : 1};
    return vec3_tidy(quat_unrotate(module->part->rotation, quat_rotate(parent->rotation, outward)));
}

static status add_panel(const ksp_module *module, component_record *panel, double rate,
                        const char *resource_key, error *err) {
    const config_entry *resource = config_value(module->config, resource_key);
    panel->rate = rate * SUNLIGHT_RATIO;
    panel->normal = panel->tracking ? panel->normal : outward_normal(module);
    TRY(ksp_resource_id(module->ship->importer,
                        resource ? resource->text : CONFIG_WORD("ElectricCharge"),
                        module->piece->node->line, &panel->resource, err));
    return module_add(module, panel, err);
}

/* One with no animation cannot fold, whatever its state says. */
status module_read_panel(const ksp_module *module, error *err) {
    component_record panel = module_component(module, COMPONENT_SOLAR_PANEL);
    const config_entry *animation = config_value(module->config, "animationName");
    const char *state = rating_value(module->saved, "deployState") ? "deployState" : "stateString";
    panel.active = animation && animation->text.length > 0
                       ? rating_is(module->saved, state, "EXTENDED") ||
                             rating_is(module->saved, state, "EXTENDING")
                       : !rating_is(module->saved, state, "BROKEN");
    panel.tracking =
        rating_flag(module->config, "isTracking", rating_flag(module->config, "sunTracking", true));
    double rate = rating_number(module->config, "chargeRate", NAN) *
                  module_number(module, "efficiencyMult", 1);
    return add_panel(module, &panel, rate, "resourceName", err);
}

status module_read_curved_panel(const ksp_module *module, error *err) {
    component_record panel = module_component(module, COMPONENT_SOLAR_PANEL);
    panel.active = !rating_flag(module->config, "Deployable", false) ||
                   rating_is(module->saved, "SavedState", "EXTENDED");
    panel.tracking = false;
    return add_panel(module, &panel, rating_number(module->config, "TotalEnergyRate", NAN),
                     "ResourceName", err);
}

status module_read_generator(const ksp_module *module, error *err) {
    component_record generator = module_component(module, COMPONENT_CONVERTER);
    generator.active = rating_flag(module->config, "isAlwaysActive", false) ||
                       module_flag(module, "generatorIsActive", false);
    TRY(module_rates(module, GENERATOR_INPUTS, 1, &generator.inputs, err));
    TRY(module_rates(module, GENERATOR_OUTPUTS, 1, &generator.outputs, err));
    return module_add(module, &generator, err);
}

static status list_dumped(const ksp_module *module, text_list *dump, error *err) {
    ksp_importer *importer = module->ship->importer;
    for (const config_entry *entry = config_node(module->config, CONVERTER_OUTPUTS.block); entry;
         entry = config_next(entry)) {
        if (rating_flag(entry, "DumpExcess", false)) {
            TRY(ARENA_GROW(importer->memory, *dump, err));
            TRY(ksp_resource_id(importer, config_value(entry, CONVERTER_OUTPUTS.resource)->text,
                                module->piece->node->line, &dump->items[dump->count++], err));
        }
    }
    return STATUS_OK;
}

status module_read_converter(const ksp_module *module, error *err) {
    component_record converter = module_component(module, COMPONENT_CONVERTER);
    double scale = module_number(module, "EfficiencyBonus", 1);
    if (rating_flag(module->config, "ConvertByMass", false)) {
        return INVALID(err, "", "its ratios are by mass");
    }
    converter.active = rating_flag(module->config, "AlwaysActive", false) ||
                       module_flag(module, "IsActivated", false);
    TRY(module_rates(module, CONVERTER_INPUTS, scale, &converter.inputs, err));
    TRY(module_rates(module, CONVERTER_OUTPUTS, scale, &converter.outputs, err));
    TRY(list_dumped(module, &converter.dump, err));
    return module_add(module, &converter, err);
}

status module_read_command(const ksp_module *module, error *err) {
    component_record control = module_component(module, COMPONENT_CONTROL);
    component_record load = module_component(module, COMPONENT_CONVERTER);
    double scale = module_flag(module, "hibernation", false)
                       ? rating_number(module->config, "hibernationMultiplier", USUAL_HIBERNATION)
                       : 1;
    TRY(module_add(module, &control, err));
    TRY(module_rates(module, COMMAND_INPUTS, scale, &load.inputs, err));
    load.id = arena_format(module->ship->importer->memory, "%s-load", module->id);
    return load.inputs.count > 0 ? module_add(module, &load, err) : STATUS_OK;
}
