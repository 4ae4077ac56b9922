#include <gridwright/io/runs/archive.h>

#include <gridwright/io/json_reader.h>

#include <cmath>

namespace gridwright {
namespace {

const nlohmann::json absent;

bool isZero(const nlohmann::json& json) {
    if (json.is_number_float()) return std::bit_cast<std::uint64_t>(json.get<double>()) == 0;
    if (json.is_number()) return json == 0;
    if (json.is_boolean()) return !json.get<bool>();
    return json.is_string() ? json.get_ref<const std::string&>().empty() : json.empty();
}

template <typename Number>
void describeXAndY(Archive& archive, Number& x, Number& y) {
    if (archive.reading() ? !archive.isPresent() : std::bit_cast<std::uint64_t>(std::array{x, y}) == 0) {
        x = y = 0;
        return;
    }
    archive.tuple(2, [&](std::size_t i) { describe(archive, i == 0 ? x : y); });
    // Scripts may name places twice as far out, and a slanting axis leads farther again.
    constexpr Number farthest = 4 * maxMapSide;
    archive.require(x >= -farthest && x <= farthest && y >= -farthest && y <= farthest, "it is on no map");
}

} // namespace

Archive::Place Archive::enter(const char* key, nlohmann::json& child) {
    const Place outer{in_, out_};
    if (reading()) {
        require(in_->is_object() || in_->is_null(), "expected an object");
        const auto found = in_->find(key);
        in_ = found == in_->end() ? &absent : &*found;
    } else {
        out_ = &child;
    }
    path_.push_back({key, 0});
    return outer;
}

void Archive::leave(Place outer, const char* key, nlohmann::json& child) {
    leaveItem(outer);
    if (!reading() && !isZero(child)) out_->emplace(key, std::move(child));
}

std::size_t Archive::beginList(std::size_t count, std::size_t most) {
    if (!reading()) {
        if (count > 0) *out_ = nlohmann::json::array_t(count);
        return count;
    }
    require(in_->is_array() || in_->is_null(), "expected a list");
    if (in_->size() > most) fail(concat("expected at most ", most, " items"));
    return in_->size();
}

Archive::Place Archive::enterItem(std::size_t position) {
    const Place outer{in_, out_};
    if (reading())
        in_ = &(*in_)[position];
    else
        out_ = &(*out_)[position];
    path_.push_back({nullptr, position});
    return outer;
}

void Archive::leaveItem(Place outer) {
    in_ = outer.in;
    out_ = outer.out;
    path_.pop_back();
}

void Archive::scalar(bool& value) {
    if (!reading()) return void(*out_ = value);
    require(in_->is_boolean() || in_->is_null(), "expected true or false");
    value = *in_ == true;
}

void Archive::scalar(std::int64_t& value) {
    if (!reading()) return void(*out_ = value);
    require(in_->is_number_integer() || in_->is_null(), "expected a whole number");
    value = isPresent() ? in_->get<std::int64_t>() : 0;
    require(value >= 0 || !in_->is_number_unsigned(), "it is out of range");
}

void Archive::scalar(std::uint64_t& value) {
    if (!reading()) return void(*out_ = value);
    require(in_->is_number_unsigned() || in_->is_null(), "expected a whole number that is not negative");
    value = isPresent() ? in_->get<std::uint64_t>() : 0;
}

void Archive::scalar(double& value) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (!reading()) {
        if (std::isfinite(value))
            *out_ = value;
        else
            *out_ = std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
    } else if (isText()) {
        require(*in_ == "NaN" || *in_ == "Infinity" || *in_ == "-Infinity", "expected a number");
        value = *in_ == "NaN" ? std::numeric_limits<double>::quiet_NaN() : *in_ == "Infinity" ? infinity : -infinity;
    } else {
        require(in_->is_number() || in_->is_null(), "expected a number");
        value = isPresent() ? in_->get<double>() : 0;
    }
}

void Archive::scalar(std::string& value) {
    if (!reading()) return void(*out_ = value);
    require(isText() || in_->is_null(), "expected a string");
    value = isPresent() ? in_->get<std::string>() : std::string();
}

void Archive::choice(std::size_t& position, std::span<const std::string_view> names) {
    std::string name(reading() ? "" : names[position]);
    scalar(name);
    position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (position == names.size()) fail("expected " + listChoices(names));
}

void Archive::fail(std::string_view cause) const {
    std::string place;
    for (const PathStep& step : path_)
        place += step.key ? concat(place.empty() ? "" : ".", step.key) : concat('[', step.position, ']');
    throw Refusal{concat(place, place.empty() ? "" : ": ", cause)};
}

Status checkValueCount(std::string_view text) {
    const auto values =
        std::ranges::count_if(text, [](char byte) { return byte == ',' || byte == '[' || byte == ':'; });
    if (std::cmp_less_equal(values, 2 * Archive::mostItems)) return {};
    return Error{concat("it may hold at most ", 2 * Archive::mostItems, " keys and values")};
}

void checkFormat(Archive& archive, const char* key, std::string_view kind, int newest) {
    if (!archive.in().contains(key))
        archive.fail(concat("not a Gridwright ", kind, ": it has no \"", key, "\" version"));
    int version = 0;
    archive(key, version, 1, INT32_MAX);
    if (version > newest)
        archive.fail(
            concat("saved by a newer Gridwright, in format ", version, "; this one reads up to format ", newest));
}

Status readArchive(std::string_view text, const std::function<void(Archive&)>& read) {
    if (Status few = checkValueCount(text); !few) return few;
    try {
        return readJson(text, [&](const JsonReader& json) {
            Archive archive(json.json());
            read(archive);
        });
    } catch (const Archive::Refusal& refusal) {
        return Error{refusal.message};
    }
}

std::string jsonLine(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

void describe(Archive& archive, float& value) {
    double wide = value;
    archive.scalar(wide);
    archive.require(!std::isfinite(wide) || std::abs(wide) <= std::numeric_limits<float>::max(), "it is out of range");
    value = static_cast<float>(wide);
}

void describe(Archive& archive, Duration& value) {
    std::int64_t flicks = value.count();
    archive.scalar(flicks);
    value = Duration(flicks);
    archive.require(value >= -maxDuration && value <= 11 * maxDuration, "it is out of range");
}

void describe(Archive& archive, Cell& cell) {
    describeXAndY(archive, cell.x, cell.y);
}

void describe(Archive& archive, Point& point) {
    describeXAndY(archive, point.x, point.y);
}

void describe(Archive& archive, Rect& area) {
    const Cell corner = archive.pass("at", area.origin());
    archive("width", area.width, 0, maxMapSide);
    archive("height", area.height, 0, maxMapSide);
    area = Rect::at(corner, area.size());
}

void describe(Archive& archive, script::Root& root) {
    describe(archive, root.value);
    archive.require(root.value < archive.roots, "the scripts hold no such value");
}

void describe(Archive& archive, script::Scope& scope) {
    describe(archive, scope.value);
    archive.require(scope.value < archive.scopes, "the scripts have no such scope");
}

void describeClock(Archive& archive, ClockIndex& clock) {
    archive.index("clock", clock, archive.state->scheduler.clocks().count());
}

void describe(Archive& archive, TaskHandle& task) {
    archive("slot", task.slot);
    archive("serial", task.serial);
}

void describe(Archive& archive, ChartRef& chart) {
    archive("chart", chart.chart);
    archive("agent", chart.agent);
}

void describe(Archive& archive, ChartInstance& instance) {
    archive("slot", instance.slot, 0, INT32_MAX);
    archive("serial", instance.serial);
}

} // namespace gridwright
