// Goes through the fields of a described struct. A description that omits or repeats a member does not compile.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/scenario/field.h>

#include <array>
#include <map>
#include <utility>
#include <variant>

namespace gridwright {

template <typename T, template <typename...> typename Template>
inline constexpr bool isInstanceOf = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool isInstanceOf<Template<Arguments...>, Template> = true;

/// For a value that is no struct's member.
inline constexpr Field noField;

template <Described Struct>
inline constexpr std::size_t fieldCount = [] {
    std::size_t count = 0;
    describeFields(Of<Struct>(), [&count](auto...) { ++count; });
    return count;
}();

/// Can initialise a member of any type.
struct AnyValue {
    template <typename T>
    operator T() const;
};

template <typename Struct, std::size_t... Index>
constexpr bool takesInitialisers(std::index_sequence<Index...> /*one for each*/) {
    return requires { Struct{(void(Index), AnyValue())...}; };
}

/// An aggregate takes as many initialisers as it has members, and no more.
template <typename Struct, std::size_t Count>
inline constexpr bool hasMembers = takesInitialisers<Struct>(std::make_index_sequence<Count>()) &&
                                   !takesInitialisers<Struct>(std::make_index_sequence<Count + 1>());

template <Described Struct>
inline constexpr bool hasAFieldForEachMember = hasMembers<Struct, fieldCount<Struct>>;

template <typename T, Described Struct>
constexpr int timesDescribed(T Struct::*member) {
    int times = 0;
    describeFields(Of<Struct>(), [&](auto other, auto...) {
        if constexpr (std::same_as<decltype(other), T Struct::*>) times += other == member;
    });
    return times;
}

template <Described Struct>
constexpr bool repeatsAMember() {
    bool repeats = false;
    describeFields(Of<Struct>(), [&repeats](auto member, auto...) { repeats = repeats || timesDescribed(member) > 1; });
    return repeats;
}

template <Described Struct>
inline constexpr auto fieldsOf = [] {
    static_assert(!repeatsAMember<Struct>(), "describeFields names a member twice");
    static_assert(hasAFieldForEachMember<Struct>, "describeFields must name every member of the struct");
    std::array<Field, fieldCount<Struct>> fields;
    auto next = fields.begin();
    describeFields(Of<Struct>(), [&next](auto /*member*/, auto... description) { *next++ = Field(description...); });
    return fields;
}();

/// Calls `visit(&Struct::member, field)` for each member, in the order of the description, which is the file's.
template <Described Struct>
void forEachMember(auto visit) {
    const Field* field = fieldsOf<Struct>.data();
    describeFields(Of<Struct>(), [&](auto member, auto...) { visit(member, *field++); });
}

/// Calls `visit(whole.member, field)` for each.
template <Described Struct>
void forEachField(Struct& whole, auto visit) {
    forEachMember<std::remove_const_t<Struct>>([&](auto member, const Field& field) { visit(whole.*member, field); });
}

/// Calls `visit(part, field)` for everything inside `value` at any depth, and last for `value` itself.
template <typename T>
void forEachValue(const T& value, const Field& field, auto&& visit) {
    if constexpr (Described<T>) {
        forEachField(value, [&visit](const auto& member, const Field& own) { forEachValue(member, own, visit); });
    } else if constexpr (isInstanceOf<T, std::optional>) {
        if (value) forEachValue(*value, field, visit);
    } else if constexpr (isInstanceOf<T, std::variant>) {
        std::visit([&](const auto& alternative) { forEachValue(alternative, field, visit); }, value);
    } else if constexpr (isInstanceOf<T, std::vector>) {
        for (const auto& element : value)
            forEachValue(element, field, visit);
    } else if constexpr (isInstanceOf<T, std::map>) {
        for (const auto& entry : value)
            forEachValue(entry.second, field, visit);
    }
    visit(value, field);
}

/// Calls `visit(id)` for each item that `whole` refers to. That item may have been removed.
void forEachReference(const Described auto& whole, auto visit) {
    forEachValue(whole, noField, [&visit]<typename T>(const T& value, const Field& field) {
        if constexpr (isInstanceOf<T, Id>)
            if (value && !field.has(Field::OwnId)) visit(value);
    });
}

} // namespace gridwright
