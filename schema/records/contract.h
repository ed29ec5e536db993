/* Contracts: what one vessel must do, by when, and for what. */
#ifndef SCHEMA_RECORDS_CONTRACT_H
#define SCHEMA_RECORDS_CONTRACT_H

#include "schema/codec/field.h"

/* A limit that is left out is none. Both are included. */
typedef struct bounds_record {
    double min, max;
} bounds_record;

typedef enum condition_kind {
    CONDITION_ORBIT,
    CONDITION_LANDED,
    CONDITION_RESOURCE
} condition_kind;

/* Only the members of its `type` mean anything. */
typedef struct condition_record {
    condition_kind type;
    const char *body;
    bounds_record *periapsis_altitude, *apoapsis_altitude, *inclination_deg, *eccentricity;
    const char *resource;
    bounds_record *amount;
} condition_record;

typedef LIST_OF(condition_record) condition_list;

/* What is gained or forfeited. None is negative. */
typedef struct stakes_record {
    double funds, reputation, science;
} stakes_record;

typedef enum contract_status {
    CONTRACT_OFFERED,
    CONTRACT_ACTIVE,
    CONTRACT_COMPLETED,
    CONTRACT_FAILED
} contract_status;

typedef struct contract_record {
    const char *id, *name;
    contract_status status;
    const char *vessel; /* Null: any. */
    condition_list conditions;
    moment deadline;
    stakes_record reward, penalty;
    double closed;
    const char *completed_by, *meta;
    /* Only in a store, and found again on import: */
    double due;          /* The conditions are not met before this. */
    const char *carrier; /* That `vessel` is docked to. */
} contract_record;

typedef LIST_OF(contract_record) contract_list;

extern const value_type CONTRACT_RECORD, CONTRACT_ROW;

#endif
