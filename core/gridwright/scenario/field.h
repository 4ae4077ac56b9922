// Each member of an authored struct is described once, in the `describeFields` that follows the struct. The file's
// reader and writer, the checks, inheritance and the property sheet all work from that. A member's default is its
// initialiser, and its type decides how it is stored and edited.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gridwright {

/// What `field(&Struct::member, "key", "Label", "Help", options...)` says of a member. Only the key is required.
class Field {
public:
    enum Flag : std::uint8_t {
        Required,    ///< A file must have it.
        AlwaysSaved, ///< It is written even if it has its default value.
        RangeOnRead, ///< The reader refuses a whole number outside the range, and does not leave that to the checks.
        OwnId,       ///< The item's own id. Any other `Id` refers to another item, which a file gives by name or id.
        ById,        ///< A file may give only the id.
        ByName,      ///< A file may give only the name.
        Code,        ///< Source text. It is saved a line at a time, and has an editor of its own.
        ShownLast,   ///< The sheet shows it after the fields that lack this flag.
        Hidden,      ///< The sheet has no row for it.
        Format2,     ///< A file in which it lacks its default value says format 2.
    };
    struct Range {
        double low;
        double high;
    };
    /// An enum's names, in its order.
    struct Choices {
        std::span<const std::string_view> names;
    };
    /// What messages call it, if "the" and its key would not do.
    struct Called {
        std::string_view noun;
    };
    /// Allows an empty reference or a zero, and says what that stands for.
    struct NoneIs {
        std::string_view meaning;
    };
    /// The text of the command that adds to a list.
    struct Adds {
        std::string_view text;
    };
    /// Neighbouring fields of one group share an object in the file, and a heading in the sheet.
    struct Group {
        std::string_view key;
        std::string_view label;
    };

    constexpr Field() = default;
    constexpr explicit Field(const char* fileKey, auto... rest) : key(fileKey) { (set(rest), ...); }

    constexpr bool has(Flag flag) const { return (flags_ >> flag & 1) != 0; }
    constexpr bool allows(double value) const { return !range || (value >= range->low && value <= range->high); }

    std::string_view key;   ///< In the file. If it is empty, the member's own keys go among its neighbours'.
    std::string_view label; ///< Of its row in the sheet, or of the heading above its rows.
    std::string_view help;  ///< The row's tooltip.
    std::optional<Range> range;
    std::span<const std::string_view> choices;
    std::string_view noun;
    std::string_view none;
    std::string_view addText;
    Group group;

private:
    constexpr void set(const char* text) { (label.data() ? help : label) = text; }
    constexpr void set(Flag flag) { flags_ |= 1U << flag; }
    constexpr void set(Range option) { range = std::optional(option); }
    constexpr void set(Choices option) { choices = option.names; }
    constexpr void set(Called option) { noun = option.noun; }
    constexpr void set(NoneIs option) { none = option.meaning; }
    constexpr void set(Adds option) { addText = option.text; }
    constexpr void set(Group option) { group = option; }

    unsigned flags_ = 0;
};

/// Tells the overloads of `describeFields` apart.
template <typename Struct>
struct Of {};

struct IgnoreFields {
    constexpr void operator()(auto... /*description*/) const {}
};

template <typename Struct>
concept Described = requires { describeFields(Of<std::remove_const_t<Struct>>(), IgnoreFields()); };

/// The `id` and the `name` with which every listed item begins.
template <typename Item>
constexpr void describeIdAndName(auto field, const char* label = "Name",
                                 const char* help = "What scripts and lists call it") {
    field(&Item::id, "id", Field::OwnId, Field::ById, Field::AlwaysSaved);
    field(&Item::name, "name", label, help, Field::Required);
}

/// The member that has the type `T`, and the key if one is given. Null if there is none.
template <typename T, typename Struct>
constexpr T Struct::*findMember(std::string_view key = {}) {
    T Struct::*found = nullptr;
    describeFields(Of<Struct>(), [&](auto member, const char* ownKey, auto...) {
        if constexpr (std::same_as<decltype(member), T Struct::*>)
            if (key.empty() || key == ownKey) found = member;
    });
    return found;
}

/// `Section` is a part of the scenario, such as `World`.
template <typename Section, typename Item>
concept HasListOf = findMember<std::vector<Item>, std::remove_const_t<Section>>() != nullptr;

template <typename Item, HasListOf<Item> Section>
auto& itemsOf(Section& section) {
    return section.*findMember<std::vector<Item>, std::remove_const_t<Section>>();
}

} // namespace gridwright
