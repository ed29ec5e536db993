/* A design that brings along the resources that it needs, as one made from a KSP craft does. */
#ifndef SCHEMA_RECORDS_DESIGN_IMPORT_H
#define SCHEMA_RECORDS_DESIGN_IMPORT_H

#include "schema/records/design.h"
#include "schema/records/save.h"

typedef struct design_import {
    design_record design;
    resource_list resources;
} design_import;

extern const value_type DESIGN_IMPORT;

#endif
