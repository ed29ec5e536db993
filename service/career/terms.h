/* What a contract or an alarm may say, and how a client may change it. */
#ifndef SERVICE_CAREER_TERMS_H
#define SERVICE_CAREER_TERMS_H

#include "service/career/agenda.h"

/* Each checks a record against the save, and completes it for the store. */
status terms_complete_contract(const world *live, contract_record *contract, error *err);
status terms_complete_alarm(const world *live, alarm_record *alarm, error *err);

/* Each stores a client's record in place of `old`, which is null for a new one. */
status terms_put_contract(world *live, const contract_record *old, contract_record *contract,
                          error *err);
status terms_put_alarm(world *live, const alarm_record *old, alarm_record *alarm, error *err);

/* Reads the agenda again, after rows were written behind it, and refuses too long a one. */
status terms_reread(world *live, agenda **open, error *err);

#endif
