#include "schema/records/upkeep.h"

static const field PROBLEM_FIELDS[] = {
    {FIELD(finding_record, place, TEXT_TYPE, "The file, or the record at fault."),
     .required = true},
    {FIELD(finding_record, vessel, TEXT_TYPE, "Its id, if that is a vessel.")},
    {FIELD(finding_record, message, TEXT_TYPE, "What is wrong."), .required = true},
};
static const value_type PROBLEM = {
    RECORD(finding_record, "finding", PROBLEM_FIELDS, "One thing that is wrong with a save.")};

static const field CHECK_FIELDS[] = {
    {FIELD(check_record, save, ID_TYPE, "The save's id."), .required = true},
    {FIELD(check_record, file_is_whole, BOOLEAN_TYPE,
           "Whether it opens as a save, with intact pages and every table and column."),
     .required = true},
    {FIELD(check_record, vessels, INTEGER_TYPE, "How many were checked."), .required = true},
    {FIELD(check_record, problems, PROBLEM, "Empty if the save is sound."), .form = FORM_LIST,
     .required = true},
    {FIELD(check_record, more_problems, INTEGER_TYPE, "How many are left out of that list."),
     .required = true},
};
const value_type CHECK_RECORD = {
    RECORD(check_record, "check", CHECK_FIELDS, "What a check found.")};

static const field DAMAGE_FIELDS[] = {
    {FIELD(damage_record, id, TEXT_TYPE, "The vessel's."), .required = true},
    {FIELD(damage_record, damage, TEXT_TYPE, "What is wrong with it."), .required = true},
};
const value_type DAMAGE_RECORD = {
    RECORD(damage_record, "damaged_vessel", DAMAGE_FIELDS, "A vessel that is set aside.")};

static const field BACKUP_FIELDS[] = {
    {FIELD(backup_record, number, INTEGER_TYPE,
           "Higher for a later one. A copy elsewhere has none.")},
    {FIELD(backup_record, name, TEXT_TYPE, "Of its file, which says when and why it was made."),
     .required = true},
    {FIELD(backup_record, bytes, INTEGER_TYPE, "Its size."), .required = true},
    {FIELD(backup_record, check, CHECK_RECORD, "If it has just been checked."),
     .form = FORM_OPTIONAL},
};
const value_type BACKUP_RECORD = {
    RECORD(backup_record, "backup", BACKUP_FIELDS, "A copy of a save's database.")};

static const field REQUEST_FIELDS[] = {
    {FIELD(restore_request, backup, INTEGER_TYPE, "Its number; the newest if left out."),
     BETWEEN(1, 1e15)},
    {FIELD(restore_request, force, BOOLEAN_TYPE,
           "Whether to take one that has problems, so long as its file is whole."),
     DEFAULT(bool, false)},
};
const value_type RESTORE_REQUEST = {
    RECORD(restore_request, "restore", REQUEST_FIELDS, "Which backup to bring back.")};

static const field REPLY_FIELDS[] = {
    {FIELD(restore_reply, restored, BACKUP_RECORD, "What the save now is."), .required = true},
    {FIELD(restore_reply, kept, BACKUP_RECORD, "What it was, if there was one."),
     .form = FORM_OPTIONAL},
};
const value_type RESTORE_REPLY = {
    RECORD(restore_reply, "restoration", REPLY_FIELDS, "What a restore did.")};
