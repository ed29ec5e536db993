#include "service/career/terms.h"

#include "schema/base/number.h"
#include "schema/codec/encode.h"
#include "schema/records/limits.h"
#include "service/career/conditions.h"
#include "service/career/contracts.h"
#include "storage/sql/career.h"

static status resolve(const world *live, moment *when, error *err) {
    if (!isnan(when->seconds)) {
        TRY(moment_resolve(*when, world_timeline(live), &when->seconds, err));
        when->origin = MOMENT_FROM_EPOCH;
    }
    return STATUS_OK;
}

static status refuse_past(const world *live, double time, const char *pointer, error *err) {
    return time < live->now ? INVALID(err, pointer, "%s s is before the save's time of %s s",
                                      number_format(time).text, number_format(live->now).text)
                            : STATUS_OK;
}

/* Gives the first of `names`, which end with null, in which two records differ; or null. */
static status find_change(const value_type *type, const char *const *names, const void *old,
                          const void *edited, const char **changed, error *err) {
    for (bool same = true; (*changed = *names) != NULL; names++) {
        TRY(encode_compare(field_find(type, *names), old, edited, &same, err));
        if (!same) {
            break;
        }
    }
    return STATUS_OK;
}

status terms_reread(world *live, agenda **open, error *err) {
    TRY(agenda_write(live, err));
    agenda_drop(live);
    TRY(agenda_of(live, open, err));
    if ((*open)->contracts.count > MOST_CONTRACTS) {
        return INVALID(err, "", "that is past the limit of %d active contracts", MOST_CONTRACTS);
    }
    return (*open)->alarms.count > MOST_ALARMS
               ? INVALID(err, "", "that is past the limit of %d pending alarms", MOST_ALARMS)
               : STATUS_OK;
}

status terms_complete_contract(const world *live, contract_record *contract, error *err) {
    TRY(conditions_check(live, contract->conditions, err));
    TRY_UNDER(resolve(live, &contract->deadline, err), err, "/deadline");
    bool watches = contract->status == CONTRACT_ACTIVE && contract->conditions.count > 0;
    contract->due = watches ? live->now : INFINITY;
    contract->carrier = NULL;
    if (contract->status < CONTRACT_COMPLETED) {
        contract->closed = NAN;
        contract->completed_by = NULL;
    }
    return STATUS_OK;
}

static status check_closed(const contract_record *old, contract_record *contract, error *err) {
    static const char *const terms[] = {"status", "vessel",  "conditions", "deadline",
                                        "reward", "penalty", NULL};
    const char *changed = NULL;
    TRY(find_change(&CONTRACT_RECORD, terms, old, contract, &changed, err));
    TRY_UNDER(changed ? FAIL(err, STATUS_CONFLICT, "the contract has ended") : STATUS_OK, err,
              "/%s", changed);
    contract->closed = old->closed;
    contract->completed_by = old->completed_by;
    return STATUS_OK;
}

status terms_put_contract(world *live, const contract_record *old, contract_record *contract,
                          error *err) {
    contract_status wanted = contract->status, was = old ? old->status : CONTRACT_OFFERED;
    bool ends = wanted >= CONTRACT_COMPLETED && was < CONTRACT_COMPLETED;
    if (ends && was != CONTRACT_ACTIVE) {
        return FAIL_AT(err, STATUS_CONFLICT, "/status", "only an active contract can end");
    }
    if (wanted == CONTRACT_OFFERED && was == CONTRACT_ACTIVE) {
        return FAIL_AT(err, STATUS_CONFLICT, "/status", "the contract has been accepted");
    }
    contract->status = ends ? CONTRACT_ACTIVE : wanted;
    TRY(terms_complete_contract(live, contract, err));
    TRY(old && was >= CONTRACT_COMPLETED ? check_closed(old, contract, err) : STATUS_OK);
    TRY(wanted == CONTRACT_ACTIVE ? refuse_past(live, contract->deadline.seconds, "/deadline", err)
                                  : STATUS_OK);
    agenda *open = NULL;
    TRY(store_write_item(live->records, TABLE_CONTRACTS, contract, err));
    TRY(terms_reread(live, &open, err));
    return ends ? contracts_close(live, open, contract->id, wanted, err) : STATUS_OK;
}

status terms_complete_alarm(const world *live, alarm_record *alarm, error *err) {
    TRY_UNDER(resolve(live, &alarm->time, err), err, "/time");
    TRY_UNDER(alarm->resource ? save_require_resource(&live->save, alarm->resource, err)
                              : STATUS_OK,
              err, "/resource");
    alarm->set = fmin(alarm->set, live->now);
    if (alarm->event == AWAITED_TIME) {
        alarm->expected = alarm->recheck = NAN;
    } else if (alarm->status == ALARM_PENDING && isnan(alarm->expected) && isnan(alarm->recheck)) {
        alarm->recheck = live->now;
    }
    return STATUS_OK;
}

static status arm(world *live, alarm_record *alarm, error *err) {
    vessel *holder = NULL;
    alarm->status = ALARM_PENDING;
    alarm->expected = alarm->fired = alarm->recheck = alarm->set = NAN;
    alarm->carrier = NULL;
    TRY(terms_complete_alarm(live, alarm, err));
    TRY(refuse_past(live, alarm->time.seconds, "/time", err));
    TRY(alarm->vessel ? agenda_find_holder(live, alarm->vessel, &holder, err) : STATUS_OK);
    return holder || !alarm->vessel
               ? STATUS_OK
               : INVALID(err, "/vessel", "there is no vessel \"%s\", or only its wreck",
                         alarm->vessel);
}

status terms_put_alarm(world *live, const alarm_record *old, alarm_record *alarm, error *err) {
    static const char *const setting[] = {"vessel", "time", "event", "resource", "lead", NULL};
    const char *changed = NULL;
    TRY_UNDER(resolve(live, &alarm->time, err), err, "/time");
    TRY(old ? find_change(&ALARM_RECORD, setting, old, alarm, &changed, err) : STATUS_OK);
    alarm_record kept = old && !changed ? *old : *alarm;
    kept.name = alarm->name;
    kept.type = alarm->type;
    kept.meta = alarm->meta;
    TRY(old && !changed ? STATUS_OK : arm(live, &kept, err));
    agenda *open = NULL;
    TRY(store_write_item(live->records, TABLE_ALARMS, &kept, err));
    return terms_reread(live, &open, err);
}
