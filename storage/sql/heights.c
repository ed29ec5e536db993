#include "storage/sql/heights.h"

#include "storage/sql/query.h"

#define SEARCHED                                                                                   \
    "FROM vessels WHERE simulation = 'background' AND path_body = ?1 AND "                         \
    "least_radius BETWEEN ?2 AND ?3 "
#define ON_CONICS "AND path_type = 'conic' "
#define FOUND "coalesce(most_radius, ?6) BETWEEN ?4 AND ?5"
#define CONICS "SELECT {columns} " SEARCHED ON_CONICS "AND " FOUND
#define OTHERS "SELECT {columns} " SEARCHED "AND path_type <> 'conic' AND " FOUND
#define BAND(body, band)                                                                           \
    sql_text(body), sql_real((band).least_from), sql_real((band).least_to),                        \
        sql_real((band).most_from), sql_real((band).most_to), sql_real(INFINITY)

static const field SAMPLE_FIELDS[] = {{FIELD(band_sample, searched, INTEGER_TYPE, "")},
                                      {FIELD(band_sample, found, INTEGER_TYPE, "")}};
static const value_type SAMPLE_ROW = {RECORD(band_sample, "sample", SAMPLE_FIELDS, "")};

static const field CONIC_FIELDS[] = {
    {FIELD(stored_conic, id, ID_TYPE, "")},
    {FIELD_AT(stored_conic, time, "path_time", NUMBER_TYPE, "")},
    {FIELD_AT(stored_conic, state.position, "path_position", VECTOR_TYPE, "")},
    {FIELD_AT(stored_conic, state.velocity, "path_velocity", VECTOR_TYPE, "")},
    {FIELD(stored_conic, least_radius, NUMBER_TYPE, "")},
};
static const value_type CONIC_ROW = {RECORD(stored_conic, "conic", CONIC_FIELDS, "")};

status store_list_in_shell(store *save, const char *body, double least, double most,
                           vessel_list *vessels, arena *memory, error *err) {
    height_band band = band_meeting(least, most);
    const query select = {CONICS " UNION ALL " OTHERS, &VESSEL_STUB, WITH(BAND(body, band))};
    return query_list(save, &select, vessels, memory, err);
}

status store_list_off_conics(store *save, const char *body, height_band band, vessel_list *vessels,
                             arena *memory, error *err) {
    const query select = {OTHERS, &VESSEL_STUB, WITH(BAND(body, band))};
    return query_list(save, &select, vessels, memory, err);
}

status store_sample_band(store *save, const char *body, height_band band, int64_t limit,
                         band_sample *sample, arena *memory, error *err) {
    const query select = {"SELECT count(*), count(*) FILTER (WHERE " FOUND ") "
                          "FROM (SELECT most_radius " SEARCHED ON_CONICS "LIMIT ?7) AS sample",
                          &SAMPLE_ROW, WITH(BAND(body, band), sql_integer(limit))};
    band_sample *row = NULL;
    TRY(query_first(save, &select, &row, memory, err));
    *sample = *row;
    return STATUS_OK;
}

typedef struct visit_plan {
    conic_visitor *visit;
    void *context;
} visit_plan;

static status visit_conic(void *context, const void *record, error *err) {
    const visit_plan *plan = context;
    return plan->visit(plan->context, record, err);
}

/* The index alone would go to and fro in the table. By way of their ids, rows come in its order. */
status store_visit_conics(store *save, const char *body, height_band band, conic_visitor *visit,
                          void *context, error *err) {
    const query select = {"SELECT {columns} FROM vessels WHERE damage IS NULL AND {row_order} IN "
                          "(SELECT {row_order} " SEARCHED ON_CONICS "AND " FOUND ")",
                          &CONIC_ROW, WITH(BAND(body, band))};
    return query_each(save, &select, visit_conic, &(visit_plan){visit, context}, err);
}
