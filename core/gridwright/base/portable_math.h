// Mathematical functions that give the same bits on every platform, which the C library's do not.
#pragma once

/// Each result is within 0.6 of a unit in the last place, or 1 if it is subnormal. So a result that a double can hold
/// is exact: `cbrt(27)` is 3. Zeros, infinities and NaN are treated as in JavaScript's `Math`. `sqrt`, `floor`, `round`
/// and `fmod` are not here, because the standard ones already give the same bits everywhere.
namespace gridwright::portable {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);

double sinh(double x);
double cosh(double x);
double tanh(double x);

double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);

/// Unlike C's, it gives NaN for 1 to the power of NaN or infinity.
double pow(double base, double exponent);
double cbrt(double x);
double hypot(double x, double y);

} // namespace gridwright::portable
