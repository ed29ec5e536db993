#include "schema/records/limits.h"
#include "storage/ksp/career/career.h"
#include "storage/ksp/ratings.h"

enum { DEADLINE_AT = 10 }; /* Among a contract's `values`. */

/* Gives NaN if the save has none. */
static status read_total(ksp_importer *importer, const config_entry *game, const char *scenario,
                         const char *key, double *total, error *err) {
    const config_entry *node = ksp_scenario(game, scenario);
    *total = rating_number(node, key, NAN);
    if (!rating_value(node, key) || fabs(*total) <= MOST_FUNDS) {
        return STATUS_OK;
    }
    *total = NAN;
    return findings_add(&importer->report, FINDING_UNUSABLE_ENTRY, node->line, scenario, err);
}

static status read_totals(ksp_importer *importer, const config_entry *game, error *err) {
    double funds = NAN, reputation = NAN, science = NAN;
    TRY(read_total(importer, game, "Funding", "funds", &funds, err));
    TRY(read_total(importer, game, "Reputation", "rep", &reputation, err));
    TRY(read_total(importer, game, "ResearchAndDevelopment", "sci", &science, err));
    if (isnan(funds) && isnan(reputation) && isnan(science)) {
        return STATUS_OK;
    }
    TRY(ARENA_NEW(importer->memory, importer->archive->career, 1, err));
    career_record *career = importer->archive->career;
    record_init(&STORED_CAREER, career);
    career->funds = funds;
    career->reputation = isnan(reputation) ? 0 : reputation;
    career->science = isnan(science) ? 0 : science;
    return STATUS_OK;
}

/* The game judges its own contracts, so ours has no conditions or stakes. It words most titles
 * afresh each time, and saves only their type. */
static status read_contract(ksp_importer *importer, const config_entry *node, name_map *taken,
                            contract_record *contract, error *err) {
    static const char *const kept[] = {"type", "agent", NULL};
    const config_entry *title = config_value(node, "title");
    const char *guid = NULL;
    double values[DEADLINE_AT + 1];
    record_init(&CONTRACT_RECORD, contract);
    TRY(config_text(config_value(node, "guid"), &guid, importer->memory, err));
    TRY(importer_new_id(importer, taken, guid, "contract", &contract->id, err));
    TRY(config_text(title && title->text.length > 0 ? title : config_value(node, "type"),
                    &contract->name, importer->memory, err));
    if (rating_list(config_value(node, "values"), values, COUNT_OF(values)) < COUNT_OF(values)) {
        TRY(findings_add(&importer->report, FINDING_UNUSABLE_ENTRY, node->line,
                         "the deadline of a CONTRACT", err));
    }
    if (values[DEADLINE_AT] != 0 && importer_is_ahead(importer, values[DEADLINE_AT])) {
        contract->deadline = (moment){values[DEADLINE_AT], MOMENT_FROM_EPOCH};
    }
    json_writer meta = importer_begin_meta(importer);
    TRY(importer_copy_values(importer, &meta, node, kept, err));
    return importer_end_meta(importer, &meta, &contract->meta, err);
}

static status read_contracts(ksp_importer *importer, const config_entry *game, name_map *taken,
                             error *err) {
    contract_list *contracts = &importer->archive->contracts;
    const config_entry *all = rating_node(ksp_scenario(game, "ContractSystem"), "CONTRACTS");
    for (const config_entry *node = rating_node(all, "CONTRACT"); node; node = config_next(node)) {
        if (!rating_is(node, "state", "Active")) {
            continue;
        }
        if (contracts->count == MOST_CONTRACTS) {
            return FAIL_ON_LINE(err, STATUS_TOO_LARGE, node->line,
                                "the save is past the limit of %d active contracts",
                                MOST_CONTRACTS);
        }
        TRY(ARENA_GROW(importer->memory, *contracts, err));
        TRY(read_contract(importer, node, taken, &contracts->items[contracts->count++], err));
    }
    return STATUS_OK;
}

status ksp_read_standing(ksp_importer *importer, const config_entry *game, error *err) {
    name_map taken = {0};
    TRY(read_totals(importer, game, err));
    status result = read_contracts(importer, game, &taken, err);
    name_map_release(&taken);
    return result;
}
