/* Engines, RCS blocks and reaction wheels. */
#include "storage/ksp/outfit/modules.h"
#include "storage/ksp/resources.h"

static const rate_keys PROPELLANTS = {"PROPELLANT", "name", "ratio"};
static const rate_keys WHEEL_INPUTS = {"RESOURCE", "name", "rate"};

/* Each key is a pressure [atm] and a specific impulse [s]. The curve is taken as straight between
 * its keys, and level beyond them. */
static double isp_at(const ksp_module *module, double pressure) {
    double below[2] = {-INFINITY, NAN}, above[2] = {INFINITY, NAN};
    const config_entry *key = rating_value(config_node(module->config, "atmosphereCurve"), "key");
    for (; key; key = config_next(key)) {
        double point[2];
        rating_list(key, point, COUNT_OF(point));
        double *side = point[0] <= pressure ? below : above;
        if (fabs(point[0] - pressure) < fabs(side[0] - pressure)) {
            side[0] = point[0];
            side[1] = point[1];
        }
    }
    if (isnan(below[1]) || isnan(above[1])) {
        return fmax(below[1], above[1]);
    }
    return below[1] + (above[1] - below[1]) * (pressure - below[0]) / (above[0] - below[0]);
}

/* Gives the share of the propellants' mass for which the game states the specific impulse. It
 * leaves out some, such as a jet's air. */
static status counted_share(const ksp_module *module, rate_list propellants, double *share,
                            error *err) {
    ksp_importer *importer = module->ship->importer;
    double all = 0, ignored = 0;
    for (size_t i = 0; i < propellants.count; i++) {
        all += propellants.items[i].rate *
               save_find_resource(importer->save, propellants.items[i].resource)->mass_per_unit;
    }
    for (const config_entry *entry = config_node(module->config, PROPELLANTS.block); entry;
         entry = config_next(entry)) {
        const char *id = NULL;
        if (rating_flag(entry, "ignoreForIsp", false)) {
            TRY(ksp_resource_id(importer, config_value(entry, "name")->text,
                                module->piece->node->line, &id, err));
            ignored += rating_number(entry, PROPELLANTS.rate, 0) *
                       save_find_resource(importer->save, id)->mass_per_unit;
        }
    }
    *share = 1 - ignored / all;
    return *share > 0 ? STATUS_OK : INVALID(err, "", "none of its propellants has a known density");
}

static status read_thruster(const ksp_module *module, component_record *thruster, error *err) {
    double share = 1;
    TRY(module_rates(module, PROPELLANTS, 1, &thruster->propellants, err));
    TRY(counted_share(module, thruster->propellants, &share, err));
    thruster->isp = share * isp_at(module, 0);
    if (thruster->type == COMPONENT_ENGINE) {
        thruster->isp_sea_level = share * isp_at(module, 1);
    }
    return STATUS_OK;
}

/* An engine with two modes has a module for each, and only one of them answers to its stage. */
static bool is_other_mode(const ksp_module *module) {
    ksp_module modes = module_sibling(module, "MultiModeEngine");
    const char *idle =
        module_flag(&modes, "runningPrimary", true) ? "secondaryEngineID" : "primaryEngineID";
    return rating_same(rating_value(modes.config, idle), config_value(module->config, "engineID"));
}

static double gimbal_of(const ksp_module *module) {
    ksp_module gimbal = module_sibling(module, "ModuleGimbal");
    double degrees = rating_number(gimbal.config, "gimbalRange", 0);
    bool swings = degrees > 0 && !module_flag(&gimbal, "gimbalLock", false);
    return swings ? fmin(degrees, 90) * module_share(&gimbal, "gimbalLimiter") : 0;
}

static status report_air(const ksp_module *module, rate_list propellants, error *err) {
    for (size_t i = 0; i < propellants.count; i++) {
        if (text_equal(propellants.items[i].resource, "IntakeAir")) {
            return findings_add(&module->ship->importer->report, FINDING_AIR_BREATHER,
                                module->piece->node->line, module->part->name, err);
        }
    }
    return STATUS_OK;
}

/* The limiter narrows the range above the least thrust. One that leaves none is off. */
status module_read_engine(const ksp_module *module, error *err) {
    component_record engine = module_component(module, COMPONENT_ENGINE);
    double most = KILO * rating_number(module->config, "maxThrust", NAN);
    double least = fmin(fmax(KILO * rating_number(module->config, "minThrust", 0), 0), most);
    double limited = least + (most - least) * module_share(module, "thrustPercentage");
    TRY(read_thruster(module, &engine, err));
    engine.thrust = limited > 0 ? limited : most;
    engine.min_throttle =
        module_flag(module, "throttleLocked", false) ? 1 : fmin(least / engine.thrust, 1);
    engine.gimbal_deg = gimbal_of(module);
    if (limited > 0 && !is_other_mode(module)) {
        engine.active = rating_flag(module->saved, "EngineIgnited", false);
        module_stage(module, engine.active || rating_flag(module->saved, "staged", false), &engine);
    }
    TRY(module_add(module, &engine, err));
    return report_air(module, engine.propellants, err);
}

/* The vessel has one switch for all of its jets, as in "RCS = True, R". */
static bool rcs_is_on(const ksp_ship *ship) {
    return rating_lists(rating_value(config_node(ship->node, "ACTIONGROUPS"), "RCS"), "true");
}

status module_read_rcs(const ksp_module *module, error *err) {
    ksp_importer *importer = module->ship->importer;
    component_record jets = module_component(module, COMPONENT_RCS);
    const config_entry *sole = config_value(module->config, "resourceName");
    if (sole && !config_node(module->config, PROPELLANTS.block)) {
        TRY(ARENA_GROW(importer->memory, jets.propellants, err));
        resource_rate *share = &jets.propellants.items[jets.propellants.count++];
        share->rate = 1;
        TRY(ksp_resource_id(importer, sole->text, module->piece->node->line, &share->resource,
                            err));
    }
    TRY(read_thruster(module, &jets, err));
    double share = module_share(module, "thrustPercentage");
    jets.thrust =
        KILO * rating_number(module->config, "thrusterPower", NAN) * (share > 0 ? share : 1);
    jets.active = share > 0 && rcs_is_on(module->ship) && module_flag(module, "rcsEnabled", true);
    return module_add(module, &jets, err);
}

/* It has one torque for all axes, so it gets the least of the three that is not zero. */
status module_read_wheel(const ksp_module *module, error *err) {
    static const char *const axes[] = {"PitchTorque", "YawTorque", "RollTorque"};
    component_record wheel = module_component(module, COMPONENT_REACTION_WHEEL);
    double share = module_share(module, "authorityLimiter");
    wheel.active = share > 0 && !rating_is(module->saved, "WheelState", "Disabled") &&
                   !rating_is(module->saved, "WheelState", "Broken");
    share = share > 0 ? share : 1;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        double torque = KILO * share * rating_number(module->config, axes[i], NAN);
        wheel.torque = torque > 0 ? fmin(wheel.torque, torque) : wheel.torque;
    }
    TRY(module_rates(module, WHEEL_INPUTS, share, &wheel.inputs, err));
    return module_add(module, &wheel, err);
}
