#include "schema/records/design_import.h"

#include "schema/records/limits.h"

static const field FIELDS[] = {
    {FIELD(design_import, design, DESIGN_RECORD, "To be stored."), .required = true},
    {FIELD(design_import, resources, RESOURCE_RECORD,
           "Added to the save's, by name. One that it has already must be the same."),
     .form = FORM_MAP, .most_items = MOST_RESOURCES},
};
const value_type DESIGN_IMPORT = {
    RECORD(design_import, "design_import", FIELDS, "A design, and the resources that it needs.")};
