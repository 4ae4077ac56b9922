// An easing curve by name: a built-in one, or the user's own formula.
#pragma once

#include <gridwright/script/vm.h>
#include <gridwright/time/easing.h>

#include <variant>

namespace gridwright {

struct Plan;

using Curve = std::variant<Easing, script::ProgramPtr>;

Result<Curve> findCurve(const Plan& plan, std::string_view name);

/// A formula sees `u` and the standard library, and nothing of the scripts in `vm`.
Result<double> shape(const Curve& curve, double u, script::Vm& vm);

/// The curve at `count` points from 0 to 1, both included, for a plot. `count` is at least 2.
Result<std::vector<double>> sampleCurve(const Curve& curve, int count);

} // namespace gridwright
