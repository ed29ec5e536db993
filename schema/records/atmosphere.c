#include "schema/records/atmosphere.h"

#include "schema/records/limits.h"

/* What is left out is Earth's: its air at sea level, and about its scale heights to 100 km. */
static const double STANDARD_PRESSURE = 101325, STANDARD_DENSITY = 1.225;
static const double SCALE_HEIGHTS_DEEP = 12;

/* Ratios of such values, and products of those, stay finite. */
#define LEAST_AIR 1e-30
#define MOST_AIR 1e15
#define AIR_VALUE BETWEEN(LEAST_AIR, MOST_AIR)

static double or_else(double value, double fallback) {
    return isnan(value) ? fallback : value;
}

atmosphere atmosphere_of(const atmosphere_record *record) {
    atmosphere air = {.top = or_else(record->drag_depth, record->depth),
                      .pressure = or_else(record->pressure, STANDARD_PRESSURE),
                      .scale_height =
                          or_else(record->scale_height, record->depth / SCALE_HEIGHTS_DEEP),
                      .curve = record->pressure_curve.items,
                      .table = record->density_table.items,
                      .count = record->pressure_curve.count + record->density_table.count};
    if (air.curve) {
        air.pressure = atmosphere_pressure(&air, 0);
    }
    air.density = or_else(record->density, STANDARD_DENSITY * (air.pressure / STANDARD_PRESSURE));
    return air;
}

static status check_rising(double below, double altitude, error *err) {
    return altitude > below
               ? STATUS_OK
               : INVALID(err, "/altitude", "must be above the one before, %g m", below);
}

static status check_curve(const atmosphere_record *record, error *err) {
    const pressure_key *keys = record->pressure_curve.items;
    size_t count = record->pressure_curve.count;
    if (count < 2) {
        return INVALID(err, "", "needs two keys or more");
    }
    for (size_t i = 1; i < count; i++) {
        TRY_UNDER(check_rising(keys[i - 1].altitude, keys[i].altitude, err), err, "/%zu", i);
    }
    atmosphere air = atmosphere_of(record);
    if (keys[count - 1].pressure != 0 || keys[count - 1].altitude > air.top) {
        return INVALID(err, "", "must end with a pressure of 0, at or below the top (%g m)",
                       air.top);
    }
    return air.pressure >= LEAST_AIR ? STATUS_OK
                                     : INVALID(err, "", "gives no pressure at sea level");
}

static status check_table(atmosphere_record *record, error *err) {
    air_row *rows = record->density_table.items;
    size_t count = record->density_table.count;
    if (count < 2) {
        return INVALID(err, "", "needs two rows or more");
    }
    for (size_t i = 1; i < count; i++) {
        TRY_UNDER(check_rising(rows[i - 1].altitude, rows[i].altitude, err), err, "/%zu", i);
    }
    double top = atmosphere_of(record).top;
    if (rows[count - 1].altitude < top) {
        return INVALID(err, "", "must reach the top (%g m)", top);
    }
    for (air_row *row = rows; row < rows + count; row++) {
        double standard = STANDARD_PRESSURE * (row->density / STANDARD_DENSITY);
        row->pressure = or_else(row->pressure, fmin(standard, MOST_AIR));
    }
    return STATUS_OK;
}

/* Refuses a value that the curve or table called `owner` would leave without effect. */
static status check_unused(bool given, const char *pointer, const char *owner, error *err) {
    return given ? INVALID(err, pointer, "cannot be given with a %s", owner) : STATUS_OK;
}

static status check_atmosphere(void *record, error *err) {
    atmosphere_record *air = record;
    if (air->drag_depth < air->depth) {
        return INVALID(err, "/drag_depth", "must be at least the depth, %g m", air->depth);
    }
    if (!air->density_table.items && !air->pressure_curve.items) {
        return STATUS_OK;
    }
    const char *owner = air->density_table.items ? "density_table" : "pressure_curve";
    TRY(check_unused(!isnan(air->pressure), "/pressure", owner, err));
    TRY(check_unused(!isnan(air->scale_height), "/scale_height", owner, err));
    if (air->density_table.items) {
        TRY(check_unused(!isnan(air->density), "/density", owner, err));
        TRY(check_unused(air->pressure_curve.items != NULL, "/pressure_curve", owner, err));
    }
    TRY_UNDER(air->density_table.items ? check_table(air, err) : check_curve(air, err), err, "/%s",
              owner);
    return STATUS_OK;
}

#define ALTITUDE(record)                                                                           \
    FIELD(record, altitude, NUMBER_TYPE, "Above the one before."), ANY_DISTANCE, .required = true
#define SLOPE(member, text)                                                                        \
    FIELD(pressure_key, member, NUMBER_TYPE, text), .unit = "Pa/m", BETWEEN(-MOST_AIR, MOST_AIR),  \
                                                    .required = true

static const field KEY_FIELDS[] = {
    {ALTITUDE(pressure_key)},
    {FIELD(pressure_key, pressure, NUMBER_TYPE, "There."), .unit = "Pa", BETWEEN(0, MOST_AIR),
     .required = true},
    {SLOPE(slope_in, "Just below.")},
    {SLOPE(slope_out, "Just above.")},
};
static const value_type KEY = {
    RECORD(pressure_key, "pressure_key", KEY_FIELDS, "A knot of a cubic Hermite curve.")};

static const field ROW_FIELDS[] = {
    {ALTITUDE(air_row)},
    {FIELD(air_row, density, NUMBER_TYPE, "There."), .unit = "kg/m³", AIR_VALUE, .required = true},
    {FIELD(air_row, pressure, NUMBER_TYPE, "That of Earth's air at 15 °C if left out."),
     .unit = "Pa", AIR_VALUE},
};
static const value_type ROW = {RECORD(air_row, "air_row", ROW_FIELDS, "The air at one altitude.")};

static const field ATMOSPHERE_FIELDS[] = {
    {FIELD(atmosphere_record, depth, NUMBER_TYPE, "The altitude of its top, for flight and entry."),
     .unit = "m", BETWEEN(LEAST_LENGTH, MOST_DISTANCE), .required = true},
    {FIELD(atmosphere_record, drag_depth, NUMBER_TYPE,
           "The altitude up to which thin air gives drag; the depth if left out."),
     .unit = "m", ABOVE(0, MOST_DISTANCE)},
    {FIELD(atmosphere_record, pressure, NUMBER_TYPE, "At sea level; 101325 if left out."),
     .unit = "Pa", AIR_VALUE},
    {FIELD(atmosphere_record, density, NUMBER_TYPE,
           "At sea level; 1.225 for each 101325 Pa if left out."),
     .unit = "kg/m³", AIR_VALUE},
    {FIELD(atmosphere_record, scale_height, NUMBER_TYPE, "A twelfth of the depth if left out."),
     .unit = "m", ABOVE(0, MOST_DISTANCE)},
    {FIELD(atmosphere_record, pressure_curve, KEY, "Density is then in proportion to pressure."),
     .form = FORM_LIST, .most_items = MOST_AIR_ROWS},
    {FIELD(atmosphere_record, density_table, ROW, "Log-linear between its rows."),
     .form = FORM_LIST, .most_items = MOST_AIR_ROWS},
};
const value_type ATMOSPHERE_RECORD = {
    RECORD(atmosphere_record, "atmosphere", ATMOSPHERE_FIELDS,
           "A body's air: exponential, unless it has a curve or a table."),
    .check = check_atmosphere};
