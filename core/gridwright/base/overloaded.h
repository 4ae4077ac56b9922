// Makes one visitor for std::visit out of several lambdas.
#pragma once

namespace gridwright {

template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace gridwright
