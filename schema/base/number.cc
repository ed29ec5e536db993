// The project's only C++: neither <charconv> nor double-conversion has a C interface.
#include "schema/base/number.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <double-conversion/double-conversion.h>

using double_conversion::StringToDoubleConverter;

namespace {

/* Numbers of a size from the first of these up to the second have no exponent. */
const double LEAST_PLAIN = 1e-6, PAST_PLAIN = 1e15;

/* Turns the "1e+15" and "1e-07" that end at `end` into "1e15" and "1e-7". Returns the new end. */
char *trim_exponent(char *start, char *end) {
    char *sign = std::find(start, end, 'e') + 1;
    char *kept = *sign == '-' ? sign + 1 : sign;
    char *digits = sign[1] == '0' ? sign + 2 : sign + 1;
    return std::copy(digits, end, kept);
}

} // namespace

number_text number_format(double value) {
    if (!std::isfinite(value)) {
        return std::isnan(value) ? number_text{"NaN"}
               : value > 0       ? number_text{"Infinity"}
                                 : number_text{"-Infinity"};
    }
    number_text result;
    char *start = result.text;
    char *end = start + NUMBER_TEXT_SIZE - 1;
    const double size = std::fabs(value);
    if (size < PAST_PLAIN && value == static_cast<double>(static_cast<long long>(value))) {
        end = std::to_chars(start, end, static_cast<long long>(value)).ptr;
    } else if (size >= LEAST_PLAIN && size < PAST_PLAIN) {
        end = std::to_chars(start, end, value, std::chars_format::fixed).ptr;
    } else {
        end = trim_exponent(start,
                            std::to_chars(start, end, value, std::chars_format::scientific).ptr);
    }
    *end = '\0';
    return result;
}

size_t number_parse(const char *text, double *value) {
    const size_t most_bytes = 4096;
    const StringToDoubleConverter converter(StringToDoubleConverter::ALLOW_TRAILING_JUNK, 0, 0,
                                            nullptr, nullptr);
    const size_t length = std::min(std::strspn(text, "0123456789+-.eE"), most_bytes);
    int taken = 0;
    *value = converter.StringToDouble(text, static_cast<int>(length), &taken);
    return static_cast<size_t>(taken);
}
