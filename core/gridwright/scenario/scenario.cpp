#include <gridwright/scenario/scenario.h>

#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/libraries.h>

namespace gridwright {

bool Scenario::operator==(const Scenario&) const = default;

} // namespace gridwright
