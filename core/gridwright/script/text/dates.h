// The calendar behind Date: milliseconds since 1970 in UTC, to and from their fields and text. NaN is an invalid date.
#pragma once

#include <gridwright/script/text/unicode.h>

#include <array>

namespace gridwright::script {

enum DateField { Year, Month, Day, Hour, Minute, Second, Millisecond, Weekday };
/// As JavaScript counts them: January and Sunday are 0, and the first day of a month is 1.
using DateFields = std::array<double, Weekday + 1>;

/// Whole, or NaN if it is more than 100 million days from 1970.
double clipTime(double time);
DateFields fieldsOf(double time);
/// A field beyond its range carries over into the next. The weekday is ignored.
double timeOf(const DateFields& fields);

/// "1970-01-01T00:00:00.000Z". The time must be valid.
std::string formatIsoDate(double time);
/// "Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)", or "Invalid Date".
std::string formatDate(double time);
/// Reads the ISO form, in which all but the year is optional.
double parseIsoDate(TextView text);

} // namespace gridwright::script
