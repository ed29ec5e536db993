/* What a parameter or a column of SQL holds. */
#ifndef STORAGE_SQL_VALUE_H
#define STORAGE_SQL_VALUE_H

#include <stdint.h>

typedef enum sql_kind { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT } sql_kind;

typedef struct sql_value {
    sql_kind kind;
    union {
        int64_t integer;
        double real;
        const char *text;
    };
} sql_value;

static inline sql_value sql_integer(int64_t value) {
    return (sql_value){SQL_INTEGER, .integer = value};
}

static inline sql_value sql_real(double value) {
    return (sql_value){SQL_REAL, .real = value};
}

static inline sql_value sql_text(const char *value) {
    return (sql_value){value ? SQL_TEXT : SQL_NULL, .text = value};
}

#endif
