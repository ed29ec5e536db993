#include "schema/records/ksp_import.h"

static const field SFS_FIELDS[] = {
    {EMBED(sfs_query, import, IMPORT_QUERY)},
    {FIELD(sfs_query, fly_nodes, BOOLEAN_TYPE,
           "Whether manoeuvre nodes are burns, and not alarms."),
     DEFAULT(bool, false)},
};
const value_type SFS_QUERY = {RECORD(sfs_query, "query", SFS_FIELDS, "")};

static const field CRAFT_FIELDS[] = {
    {FIELD(craft_query, replace, BOOLEAN_TYPE, "Whether a design of this id may be replaced."),
     DEFAULT(bool, false)},
    {FIELD(craft_query, id, ID_TYPE, "The design's. By default it is made from the ship's name.")},
};
const value_type CRAFT_QUERY = {RECORD(craft_query, "query", CRAFT_FIELDS, "")};

static const field ITEM_FIELDS[] = {
    {FIELD(import_finding_item, name, TEXT_TYPE, "Of a part, module, resource or the like."),
     .required = true},
    {FIELD(import_finding_item, count, INTEGER_TYPE, "How many cases have that name."),
     .required = true},
};
static const value_type FINDING_ITEM = {
    RECORD(import_finding_item, "import_finding_item", ITEM_FIELDS, "What a finding is about.")};

static const field FINDING_FIELDS[] = {
    {FIELD(import_finding, kind, TEXT_TYPE, "A stable word, such as `unrated_part`."),
     .required = true},
    {FIELD(import_finding, message, TEXT_TYPE, "The same for people."), .required = true},
    {FIELD(import_finding, count, INTEGER_TYPE, "How many cases."), .required = true},
    {FIELD(import_finding, line, INTEGER_TYPE, "Of the first, if it is in the imported file.")},
    {FIELD(import_finding, items, FINDING_ITEM, "The commonest first."), .form = FORM_LIST,
     .required = true},
};
static const value_type IMPORT_FINDING = {
    RECORD(import_finding, "import_finding", FINDING_FIELDS,
           "One kind of thing that an import mended or passed over."),
    .writes_nulls = true};

static const field REPORT_FIELDS[] = {
    {FIELD(import_report, notes, TEXT_TYPE, "A line for people for each entry of `report`."),
     .form = FORM_LIST},
    {FIELD(import_report, report, IMPORT_FINDING, "Also kept in `meta.ksp.report`."),
     .form = FORM_LIST, .required = true},
};
const value_type IMPORT_REPORT = {RECORD(import_report, "import_report", REPORT_FIELDS, "")};

static const field IMPORTED_SFS_FIELDS[] = {
    {EMBED(imported_sfs, save, IMPORT_REPLY)},
    {EMBED(imported_sfs, found, IMPORT_REPORT)},
};
const value_type IMPORTED_SFS = {RECORD(imported_sfs, "imported_sfs", IMPORTED_SFS_FIELDS,
                                        "What a KSP save brought in, and what it did not.")};

static const field IMPORTED_CRAFT_FIELDS[] = {
    {EMBED(imported_craft, design, DESIGN_RECORD)},
    {EMBED(imported_craft, found, IMPORT_REPORT)},
};
const value_type IMPORTED_CRAFT = {RECORD(imported_craft, "imported_craft", IMPORTED_CRAFT_FIELDS,
                                          "The design made of a craft, and what it lacks.")};
