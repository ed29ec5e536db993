#include "schema/records/archive.h"

static const field VESSEL_FIELDS[] = {
    {FIELD(archived_vessel, vessel, VESSEL_FILE, "As in _vessel.json."), .required = true},
    {EMBED(archived_vessel, structure, STRUCTURE_RECORD)},
};
const value_type ARCHIVED_VESSEL = {
    RECORD(archived_vessel, "archived_vessel", VESSEL_FIELDS, "A vessel's four records.")};

static const field ARCHIVE_FIELDS[] = {
    {FIELD(archive_record, save, STORED_SAVE, "As in _save.json."), .required = true},
    {FIELD(archive_record, catalog, STORED_CATALOG_PART, "The starter parts if left out."),
     .form = FORM_LIST},
    {FIELD(archive_record, designs, STORED_DESIGN, "By id."), .form = FORM_LIST},
    {FIELD(archive_record, vessels, ARCHIVED_VESSEL, "By id."), .form = FORM_LIST},
    {FIELD(archive_record, events, EVENT_RECORD, "The log, oldest first."), .form = FORM_LIST},
    {FIELD(archive_record, career, STORED_CAREER, "As in career.json."), .form = FORM_OPTIONAL},
    {FIELD(archive_record, ledger, ENTRY_RECORD, "Oldest first."), .form = FORM_LIST},
    {FIELD(archive_record, contracts, CONTRACT_RECORD, "By id."), .form = FORM_LIST},
    {FIELD(archive_record, alarms, STORED_ALARM, "By id."), .form = FORM_LIST},
    {FIELD(archive_record, crew, CREW_RECORD, "By id."), .form = FORM_LIST},
    {FIELD(archive_record, left_out, DAMAGE_RECORD, "The vessels that are too damaged to export."),
     .form = FORM_LIST, .read_only = true},
};
const value_type ARCHIVE_RECORD = {
    RECORD(archive_record, "archive", ARCHIVE_FIELDS, "A whole save.")};
