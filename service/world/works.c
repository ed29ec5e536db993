#include "service/world/works.h"

#include "schema/codec/encode.h"
#include "service/career/life_support.h"
#include "service/resources/prospects.h"
#include "service/world/helm.h"
#include "service/world/tanks.h"

/* Of its mass. The centre of mass and the inertia are summed again after this much has gone. */
static const double MOST_MASS_DRIFT = 0.02;

bool works_are_in_use(const vessel_record *record) {
    return record->working || record->feeds_crew || record->helm || record->anchor.economy;
}

status works_unload(world *live, vessel *craft, error *err) {
    if (!works_are_in_use(&craft->record)) {
        return STATUS_OK;
    }
    TRY(residents_load_detail(live, craft, err));
    TRY(helm_follow_burn(live, craft, err));
    return tanks_are_behind(live, craft) ? tanks_catch_up(live, craft, err) : STATUS_OK;
}

static status tick_all(const works *job, draft *next, error *err) {
    vessel *craft = job->craft;
    const assembly *built = &craft->detail->built;
    happening now = {job->live, craft, .at = &next->at, .due = NAN};
    for (size_t i = 0; propagator_of(&craft->record)->feels_forces && i < built->fittings.count;
         i++) {
        fitted self = component_at(built, i);
        const component_type *type = component_type_of(self.record);
        TRY(self.record->active && type->tick ? type->tick(&now, self, err) : STATUS_OK);
    }
    next->drive.opens_at = now.opens_at;
    craft->record.tick_due = now.due;
    craft->detail->rig_is_stale |= now.reshaped;
    craft->record.drag_area = assembly_whole_drag_area(built);
    return STATUS_OK;
}

static status load_all(works *job, arena *memory, error *err) {
    vessel *craft = job->craft;
    const assembly *built = &craft->detail->built;
    TRY(tanks_connect(job->live, craft, err));
    job->loaded = (loading){craft->detail->pipes, helm_throttle(craft->record.helm),
                            propagator_of(&craft->record)->feels_forces, .memory = memory};
    for (size_t i = 0; i < built->fittings.count; i++) {
        fitted self = component_at(built, i);
        const component_type *type = component_type_of(self.record);
        TRY(self.record->active && type->load ? type->load(&job->loaded, self, err) : STATUS_OK);
    }
    return craft->record.feeds_crew ? life_support_load(&job->loaded, built, err) : STATUS_OK;
}

/* Steering spends from the pools, so one that may be steered has an economy, though nothing runs.
 */
static status make_economy(const works *job, economy_record **economy, arena *memory, error *err) {
    const vessel_record *record = &job->craft->record;
    const network *pipes = job->loaded.pipes;
    process_list processes = job->loaded.processes;
    *economy = NULL;
    if (processes.count == 0 && !(record->helm && pipes->pools.count > 0)) {
        return STATUS_OK;
    }
    TRY(ARENA_NEW(memory, *economy, 1, err));
    **economy = (economy_record){job->live->now, .processes = processes, .ducts = pipes->ducts,
                                 .mass_rate = NAN};
    if (economy_is_solar(*economy)) {
        (*economy)->light_models = propagator_models(job->live, "sunlight");
    }
    return tanks_list_pools(job->craft, &(*economy)->pools, memory, err);
}

static bool is_idle(const vessel *craft) {
    const vessel_detail *detail = craft->detail;
    return !detail || !(works_are_in_use(&craft->record) || components_work(&detail->built));
}

status works_load(works *job, draft *next, error *err) {
    vessel *craft = job->craft;
    next->anchor.economy = NULL;
    craft->record.tick_due = NAN;
    bool wrecked = next->anchor.path.type == PATH_WRECK;
    if (is_idle(craft) || wrecked) {
        craft->record.working = false;
        return wrecked ? life_support_lose_vessel(job->live, craft, err) : STATUS_OK;
    }
    craft->record.working = components_work(&craft->detail->built);
    TRY(life_support_tick(job->live, craft, err));
    TRY(tick_all(job, next, err));
    TRY(helm_light_burn(job->live, craft, err));
    TRY(load_all(job, next->memory, err));
    TRY(ARENA_NEW(next->memory, job->shares, job->loaded.processes.count, err));
    return make_economy(job, &next->anchor.economy, next->memory, err);
}

static status take_thrust(const works *job, draft *next, error *err) {
    process_list processes = job->loaded.processes;
    const thruster_record *full = job->loaded.thrusters.items;
    thruster_list running = {0};
    for (size_t i = 0; i < processes.count; i++) {
        if (isnan(processes.items[i].share)) {
            continue;
        }
        thruster_record own = *full++;
        processes.items[i].share = job->shares[i];
        own.thrust *= job->shares[i];
        if (own.thrust > 0) {
            TRY(ARENA_GROW(next->memory, running, err));
            running.items[running.count++] = own;
        }
    }
    next->drive.thrusters = running;
    next->drive.pressure_models =
        running.count > 0 ? propagator_models(job->live, "air_pressure") : (model_list){0};
    return STATUS_OK;
}

status works_balance(works *job, const draft *guess, draft *next, error *err) {
    economy_record *economy = next->anchor.economy;
    if (!economy) {
        return STATUS_OK;
    }
    track path = track_about(&job->live->planets, guess->centre, &guess->anchor);
    ledger *book = NULL;
    TRY(ledger_open(economy, &path, &book, next->memory, err));
    ledger_page page = ledger_at(book, economy->time);
    for (size_t i = 0; i < economy->processes.count; i++) {
        job->shares[i] = page.shares[i];
    }
    economy->mass_rate = page.mass_rate + 0.0;
    job->page_end = page.end;
    return take_thrust(job, next, err);
}

bool works_follow_light(const draft *next) {
    const economy_record *economy = next->anchor.economy;
    return economy && economy_is_solar(economy) && next->anchor.dynamics;
}

static status start_all(const works *job, const draft *next, bool *again, error *err) {
    const assembly *built = &job->craft->detail->built;
    happening now = {job->live, job->craft, .at = &next->at};
    size_t process = 0;
    for (uint32_t i = 0; i < built->fittings.count; i++) {
        bool runs = process < job->loaded.owners.count && job->loaded.owners.items[process] == i;
        double share = runs ? job->shares[process++] : NAN;
        fitted self = component_at(built, i);
        const component_type *type = component_type_of(self.record);
        *again = *again || (self.record->lit && share == 0);
        TRY(type->start ? type->start(&now, self, share, err) : STATUS_OK);
    }
    return STATUS_OK;
}

static void plan_weighing(vessel_record *record, const anchor_record *anchor) {
    double start = anchor->economy->time;
    double due = start + MOST_MASS_DRIFT * anchor->totals.mass / fabs(anchor->economy->mass_rate);
    if (due <= TIME_LIMIT) {
        record->tick_due = fmin(record->tick_due, fmax(due, nextafter(start, INFINITY)));
    }
}

/* An engine that runs on what fixed panels give changes with each spell of light. Saying so spares
 * integrating a long way on, only to find that out. */
static bool follows_panels(const economy_record *economy) {
    bool fixed = false, starved = false;
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        fixed = fixed || !isnan(process->normal.x);
        starved = starved || (process->share > 0 && process->share < 1);
    }
    return fixed && starved;
}

static bool mass_matters(const works *job, const dynamics_record *dynamics) {
    return job->loaded.thrusters.count > 0 ||
           (dynamics &&
            (dynamics->pushes.count > 0 || dynamics->drag_area > 0 || dynamics->drive.steered));
}

status works_start(works *job, draft *next, bool *again, error *err) {
    economy_record *economy = next->anchor.economy;
    *again = false;
    if (!job->loaded.pipes) {
        return STATUS_OK;
    }
    if (economy) {
        vessel_record *record = &job->craft->record;
        plan_weighing(record, &next->anchor);
        bool brief = follows_panels(economy) && job->page_end <= TIME_LIMIT;
        record->tick_due = brief ? fmin(record->tick_due, job->page_end) : record->tick_due;
    }
    if (economy && !mass_matters(job, next->anchor.dynamics)) {
        economy->mass_rate = NAN;
    }
    TRY(start_all(job, next, again, err));
    TRY(job->craft->record.feeds_crew
            ? life_support_start(job->live, job->craft, &job->loaded, job->shares, err)
            : STATUS_OK);
    if (!helm_is_firing(job->craft->record.helm)) {
        return STATUS_OK;
    }
    bool hopeful = next->drive.thrusters.count > 0;
    TRY(hopeful || !economy ? STATUS_OK
                            : prospects_of_thrust(economy, &hopeful, next->memory, err));
    if (!hopeful) {
        *again = true;
        return helm_starve_burn(job->live, job->craft, err);
    }
    helm_time_burn(job->craft->record.helm, next);
    return STATUS_OK;
}

/* What was found by balancing, or has gathered since, is taken over before the two are compared. So
 * is a panel's normal, if joints may have `bent` since. */
static void take_findings(economy_record *fresh, const economy_record *stored, bool bent) {
    fresh->time = stored->time;
    fresh->mass_rate = stored->mass_rate;
    for (size_t i = 0; i < fresh->pools.count && i < stored->pools.count; i++) {
        fresh->pools.items[i].spent = stored->pools.items[i].spent;
    }
    for (size_t i = 0; i < fresh->processes.count && i < stored->processes.count; i++) {
        process_record *own = &fresh->processes.items[i];
        const process_record *other = &stored->processes.items[i];
        own->share = isnan(own->share) == isnan(other->share) ? other->share : own->share;
        own->need = own->need != NEED_NONE && other->need != NEED_NONE ? other->need : own->need;
        own->normal = bent && !isnan(own->normal.x) ? other->normal : own->normal;
    }
}

status works_are_current(world *live, vessel *craft, bool *current, arena *scratch, error *err) {
    static const field member = {FIELD(anchor_record, economy, ECONOMY_RECORD, ""),
                                 .form = FORM_OPTIONAL};
    const anchor_record *anchor = &craft->record.anchor;
    anchor_record fresh = {.economy = NULL};
    works job = {.live = live, .craft = craft};
    TRY(works_are_in_use(&craft->record) ? residents_load_detail(live, craft, err) : STATUS_OK);
    if (!is_idle(craft) && anchor->path.type != PATH_WRECK) {
        TRY(load_all(&job, scratch, err));
        TRY(make_economy(&job, &fresh.economy, scratch, err));
    }
    if (fresh.economy && anchor->economy) {
        take_findings(fresh.economy, anchor->economy, craft->record.flight != NULL);
    }
    TRY(encode_compare(&member, anchor, &fresh, current, err));
    if (*current && craft->record.feeds_crew && craft->detail) {
        double deadline = life_support_deadline(&craft->detail->built);
        *current = deadline > TIME_LIMIT || craft->record.tick_due <= deadline;
    }
    return STATUS_OK;
}

double works_mass_drift(const vessel_record *record, double time) {
    const anchor_record *anchor = &record->anchor;
    return fabs(anchor_mass_rate(anchor)) * (time - anchor->start) / anchor->totals.mass;
}

double works_limit(const vessel_record *record) {
    double limit = fmin(record->tick_due, INFINITY);
    return record->helm ? fmin(limit, record->helm->burn.ends) : limit;
}
