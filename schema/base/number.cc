// The project's only C++: double-conversion has no C interface.
#include "schema/base/number.h"

#include <algorithm>
#include <cstring>
#include <double-conversion/double-conversion.h>

using double_conversion::DoubleToStringConverter;
using double_conversion::StringToDoubleConverter;

number_text number_format(double value) {
    const int lowest_plain_exponent = -6;
    const int first_written_exponent = 15;
    const DoubleToStringConverter converter(DoubleToStringConverter::UNIQUE_ZERO, "Infinity", "NaN",
                                            'e', lowest_plain_exponent, first_written_exponent, 0,
                                            0);
    number_text result;
    double_conversion::StringBuilder builder(result.text, NUMBER_TEXT_SIZE);
    converter.ToShortest(value, &builder);
    builder.Finalize();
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
