#include <gridwright/time/easing.h>

#include <gridwright/base/portable_math.h>

#include <cmath>
#include <numbers>

namespace gridwright {

double ease(Easing easing, double u, double sineAmplitude) {
    switch (easing) {
    case Easing::Linear: break;
    case Easing::In: return u * u;
    case Easing::Out: return 1 - (1 - u) * (1 - u);
    case Easing::InOut: {
        const double root = (u - 1) * (u - 1) * (u - 1) + 1;
        return root * root;
    }
    case Easing::Sine: return u + sineAmplitude * portable::sin(2 * std::numbers::pi * (u - std::floor(u)));
    }
    return u;
}

} // namespace gridwright
