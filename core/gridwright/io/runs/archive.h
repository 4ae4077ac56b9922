// Writes a run's plain data as JSON and reads it back. One `describe` serves both ways, so the two cannot disagree.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/world/state/world_state.h>

#include <nlohmann/json.hpp>

#include <limits>

namespace gridwright {

class PlanCodec;

/// Every member has a key, and one that is zero, false or empty is left out. No meaning rests on a C++ default, so a
/// later release can change those, and can migrate a file as JSON.
class Archive {
public:
    /// `fail` throws this. `readArchive` turns it into an error.
    struct Refusal {
        std::string message;
    };
    static constexpr std::size_t mostItems = 20'000'000;

    /// It may change what it is given to write, so give it a copy.
    explicit Archive(nlohmann::json& out) : out_(&out) {}
    explicit Archive(const nlohmann::json& in) : in_(&in) {}

    bool reading() const { return in_ != nullptr; }

    template <typename T>
    void operator()(const char* key, T& value) {
        within(key, [&] { describe(*this, value); });
    }
    /// A number from `low` to `high`.
    template <typename T>
    void operator()(const char* key, T& value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
        within(key, [&] {
            describe(*this, value);
            require(value >= low && value <= high, "it is out of range");
        });
    }
    /// For a bit-field, or a value that is stored in another form: `body.solid = archive.pass("solid", body.solid)`.
    template <typename T>
    T pass(const char* key, T value) {
        (*this)(key, value);
        return value;
    }
    /// A position in a list of `count` things.
    template <typename T>
    void index(const char* key, T& value, std::size_t count) {
        within(key, [&] {
            describe(*this, value);
            require(value >= T{} && static_cast<std::size_t>(value) < count, "there is no such item");
        });
    }

    /// Calls `body` to describe the member.
    template <typename Body>
    void within(const char* key, Body body) {
        nlohmann::json child;
        const Place outer = enter(key, child);
        body();
        leave(outer, key, child);
    }

    /// Describes a list of `count` items with `item(position)`. One that is read grows by `resize(size)` an item at a
    /// time, so that a file of bad items is refused before it has taken their memory.
    template <typename Resize, typename Item>
    void list(std::size_t count, std::size_t most, Resize resize, Item item) {
        count = beginList(count, most);
        if (reading()) resize(0);
        for (std::size_t position = 0; position < count; ++position) {
            if (reading()) resize(position + 1);
            const Place outer = enterItem(position);
            item(position);
            leaveItem(outer);
        }
    }
    template <typename Items, typename Item>
    void list(const char* key, Items& items, std::size_t most, Item item) {
        within(key, [&] {
            list(
                items.size(), most, [&](std::size_t count) { items.resize(count); }, item);
        });
    }
    /// A list that always has that many items.
    template <typename Item>
    void tuple(std::size_t count, Item item) {
        require(!reading() || in_->size() >= count, "items are missing");
        list(
            count, count, [](std::size_t /*size*/) {}, item);
    }

    void scalar(bool& value);
    void scalar(std::int64_t& value);
    void scalar(std::uint64_t& value);
    void scalar(double& value);
    void scalar(std::string& value);
    void choice(std::size_t& position, std::span<const std::string_view> names);

    /// Whether the member that is being read is there, and whether it is text.
    bool isPresent() const { return !in_->is_null(); }
    bool isText() const { return in_->is_string(); }
    /// The member itself.
    const nlohmann::json& in() const { return *in_; }
    nlohmann::json& out() { return *out_; }

    /// Only what is read is checked.
    void require(bool satisfied, std::string_view cause) const {
        if (!satisfied && reading()) fail(cause);
    }
    template <typename T>
    T require(Result<T> result) const {
        if (!result) fail(result.error().describe());
        return *std::move(result);
    }
    [[noreturn]] void fail(std::string_view cause) const;

    /// The run whose parts are being described. When reading, those that have been read so far.
    WorldState* state = nullptr;
    std::size_t roots = 0;  ///< How many of these the run's VM has.
    std::size_t scopes = 0; ///< And of these.
    PlanCodec* plans = nullptr;

private:
    struct Place {
        const nlohmann::json* in;
        nlohmann::json* out;
    };
    struct PathStep {
        const char* key; ///< Null for an item.
        std::size_t position;
    };

    Place enter(const char* key, nlohmann::json& child);
    void leave(Place outer, const char* key, nlohmann::json& child);
    std::size_t beginList(std::size_t count, std::size_t most);
    Place enterItem(std::size_t position);
    void leaveItem(Place outer);

    const nlohmann::json* in_ = nullptr;
    nlohmann::json* out_ = nullptr;
    std::vector<PathStep> path_;
};

/// Parses the text, and hands `read` an archive at its root.
Status readArchive(std::string_view text, const std::function<void(Archive&)>& read);
/// A value takes far more memory than its text, so their number has a limit of its own.
Status checkValueCount(std::string_view text);
/// Refuses a file of another kind, or of a later format. `key` holds the format's number.
void checkFormat(Archive& archive, const char* key, std::string_view kind, int newest);

std::string jsonLine(const nlohmann::json& json);

inline void describe(Archive& archive, bool& value) {
    archive.scalar(value);
}
inline void describe(Archive& archive, double& value) {
    archive.scalar(value);
}
inline void describe(Archive& archive, std::string& value) {
    archive.scalar(value);
}
void describe(Archive& archive, float& value);
void describe(Archive& archive, Duration& value);
/// No farther from the map than a script can name.
void describe(Archive& archive, Cell& cell);
void describe(Archive& archive, Point& point);
void describe(Archive& archive, Rect& area);

template <std::integral T>
void describe(Archive& archive, T& value) {
    auto wide = static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(+value);
    archive.scalar(wide);
    archive.require(std::in_range<T>(wide), "it is out of range");
    value = static_cast<T>(wide);
}

/// An enum is saved by name, through a `savedNames(Of<Enum>)` that has them in its order.
template <typename Enum>
    requires std::is_enum_v<Enum>
void describe(Archive& archive, Enum& value) {
    static constexpr auto names = savedNames(Of<Enum>());
    auto position = static_cast<std::size_t>(value);
    archive.choice(position, names);
    value = static_cast<Enum>(position);
}

constexpr auto namesInOrder(auto... names) {
    return std::array{std::string_view(names)...};
}

template <typename Thing>
void describe(Archive& archive, Id<Thing>& id) {
    describe(archive, id.value);
}

template <typename A, typename B>
void describe(Archive& archive, std::pair<A, B>& pair) {
    archive.tuple(2, [&](std::size_t i) { i == 0 ? describe(archive, pair.first) : describe(archive, pair.second); });
}

/// A list of none or one.
template <typename T>
void describe(Archive& archive, std::optional<T>& value) {
    archive.list(
        value.has_value(), 1, [&](std::size_t count) { value = count == 1 ? std::optional(T{}) : std::nullopt; },
        [&](std::size_t) { describe(archive, *value); });
}

template <typename Items>
    requires requires(Items items) { items.resize(0, items[0]); }
void describe(Archive& archive, Items& items) {
    archive.list(
        items.size(), Archive::mostItems, [&](std::size_t count) { items.resize(count); },
        [&](std::size_t i) { describe(archive, items[i]); });
}

/// A set, or a map as a list of pairs. It is in the order of its keys, so the same run gives the same bytes.
template <typename Keyed>
    requires requires { typename Keyed::key_type; }
void describe(Archive& archive, Keyed& keyed) {
    auto items = [&] {
        if constexpr (requires { typename Keyed::mapped_type; }) {
            std::vector<std::pair<typename Keyed::key_type, typename Keyed::mapped_type>> pairs(keyed.begin(),
                                                                                                keyed.end());
            if constexpr (requires { typename Keyed::hasher; })
                std::ranges::sort(pairs, [](const auto& a, const auto& b) { return a.first < b.first; });
            return pairs;
        } else {
            return std::vector(keyed.begin(), keyed.end());
        }
    }();
    describe(archive, items);
    if (archive.reading()) keyed = Keyed(items.begin(), items.end());
}

/// Describes which alternative it holds under `key`, and leaves the alternative's own members to the caller.
template <typename... Kinds>
void describeKind(Archive& archive, const char* key, std::variant<Kinds...>& value,
                  const std::array<std::string_view, sizeof...(Kinds)>& names) {
    std::size_t kind = value.index();
    archive.within(key, [&] { archive.choice(kind, names); });
    std::size_t position = 0;
    if (archive.reading()) ((position++ == kind ? void(value.template emplace<Kinds>()) : void()), ...);
}

// Handles into the run's VM and clocks. Those are read first, so that these can be checked.
void describe(Archive& archive, script::Root& root);
void describe(Archive& archive, script::Scope& scope);
void describeClock(Archive& archive, ClockIndex& clock);

void describe(Archive& archive, TaskHandle& task);
void describe(Archive& archive, ChartRef& chart);
void describe(Archive& archive, ChartInstance& instance);

/// Refuses a list of free slots that is not exactly the slots below `count` for which `isFree` holds.
template <typename Slot, typename IsFree>
void checkFreeList(const Archive& archive, const std::vector<Slot>& free, std::size_t count, IsFree isFree) {
    constexpr std::string_view cause = "the free slots do not match those in use";
    std::vector<bool> listed(count);
    for (const Slot slot : free) {
        archive.require(static_cast<std::size_t>(slot) < count && !listed[slot], cause);
        listed[slot] = true;
    }
    for (std::size_t slot = 0; slot < count; ++slot)
        archive.require(listed[slot] == isFree(slot), cause);
}

} // namespace gridwright
