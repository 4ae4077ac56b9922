#include <gridwright/io/posthoc.h>

#include <gridwright/io/json_reader.h>
#include <gridwright/io/lines.h>

#include <nlohmann/json.hpp>

#include <cmath>
#include <unordered_map>

namespace gridwright {
namespace {

struct Event {
    std::string type;
    std::string id;
    std::string parentId; ///< Empty for none.
    std::string direction;
    std::optional<double> x;
    std::optional<double> y;
    std::optional<double> g;
    std::optional<double> h;
    std::optional<double> f;
    std::optional<double> bendX;
    std::optional<double> bendY;

    void set(std::string_view key, std::string_view value) {
        using namespace std::string_view_literals;
        for (const auto& [name, text] :
             {std::pair{"type"sv, &type}, {"id", &id}, {"pId", &parentId}, {"direction", &direction}})
            if (key == name) *text = value;
        for (const auto& [name, number] :
             {std::pair{"x"sv, &x}, {"y", &y}, {"g", &g}, {"h", &h}, {"f", &f}, {"bendX", &bendX}, {"bendY", &bendY}})
            if (key == name) *number = parseNumber<double>(value);
    }
};

/// How many containers are open within the root, the list of events and an event, counting the file's own.
constexpr std::size_t rootDepth = 2;
constexpr std::size_t listDepth = 3;
constexpr std::size_t eventDepth = 4;

enum class Kind : std::uint8_t { Source, Destination, Generate, Expand, Close, End, Other };

/// Posthoc lets a solver name its events freely. These are the names that it knows.
Kind kindOf(std::string_view type) {
    const auto isAny = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names, [&](std::string_view name) { return equalIgnoringCase(name, type); });
    };
    if (isAny({"source", "start"})) return Kind::Source;
    if (isAny({"destination", "goal"})) return Kind::Destination;
    if (isAny({"generate", "generating", "open", "opening", "update", "updating"})) return Kind::Generate;
    if (isAny({"expand", "expanding"})) return Kind::Expand;
    if (isAny({"close", "closing"})) return Kind::Close;
    return isAny({"end", "finish", "solution"}) ? Kind::End : Kind::Other;
}

class JsonEventHandler final : public nlohmann::json::json_sax_t {
public:
    explicit JsonEventHandler(PosthocReader& reader) : reader_(reader) {}

    bool null() override { return reader_.scalar({}); }
    bool boolean(bool /*value*/) override { return null(); }
    bool binary(binary_t& /*value*/) override { return null(); }
    bool number_integer(number_integer_t value) override { return reader_.scalar(concat(value)); }
    bool number_unsigned(number_unsigned_t value) override { return reader_.scalar(concat(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return reader_.scalar(text); }
    bool string(string_t& text) override { return reader_.scalar(text); }
    bool key(string_t& text) override { return reader_.scalar(text); }
    bool start_object(std::size_t /*size*/) override { return reader_.beginObject(); }
    bool end_object() override { return reader_.end(); }
    bool start_array(std::size_t /*size*/) override { return reader_.beginList(); }
    bool end_array() override { return reader_.end(); }
    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        errorOffset = bytesRead - 1;
        return false;
    }

    std::size_t errorOffset = std::string_view::npos;

private:
    PosthocReader& reader_;
};

} // namespace

class PosthocReader::Builder {
public:
    Builder(Size mapSize, std::size_t byteLimit) : result_{std::make_unique<Trace>(mapSize, byteLimit)} {}

    Event event; ///< The one that is being read.

    Status add() {
        const Kind kind = kindOf(event.type);
        if (kind == Kind::Other) return {};
        const auto found = nodeOf();
        if (!found) return found.error();
        Node& node = **found;
        if (nodes_.size() == 1 || kind == Kind::Source) start_ = &node;
        if (kind == Kind::Destination) goal_ = &node;
        if (kind == Kind::Source || kind == Kind::Destination) return {};

        // Only a node's opening sets its parent: in published traces the later events repeat one that may be stale.
        if (kind == Kind::End) {
            if (!node.seen) setParent(node);
            const bool endsAPath = node.parent || node.cell == start_->cell;
            if (!goal_ || (goal_->cell == node.cell && endsAPath)) goal_ = &node;
            return {};
        }
        if (kind == Kind::Generate || !node.traced) open(node);
        if (kind == Kind::Expand || (kind == Kind::Close && node.open)) {
            result_.trace->beginStep(node.cell, node.backward);
            if (node.open) result_.trace->close(node.cell, node.backward);
            node.open = false;
        }
        return {};
    }

    Result<ImportedTrace> finish() {
        if (nodes_.empty()) return Error{"it has no events of a search, such as \"expand\" and \"generate\""};
        result_.start = start_->cell;
        if (goal_) result_.goal = goal_->cell;
        std::vector<Cell>& path = result_.path;
        for (const Node* node = goal_; node && node->seen; node = node == start_ ? nullptr : node->parent) {
            if (path.size() == nodes_.size()) return Error{"the parents of its goal form a loop"};
            path.push_back(node->cell);
        }
        path.erase(std::unique(path.begin(), path.end()), path.end());
        std::ranges::reverse(path);
        return std::move(result_);
    }

private:
    struct Node {
        Cell cell;
        bool backward = false;
        const Node* parent = nullptr;
        bool seen = false;   ///< Its parent is known.
        bool traced = false; ///< It has been open.
        bool open = false;
    };

    Result<Node*> nodeOf() {
        if (const auto known = nodes_.find(event.id); known != nodes_.end()) return &known->second;
        if (!event.x || !event.y)
            return Error{concat("node ", event.id, " has no x and y, so this is not a grid trace")};
        const auto cell = cellAt(event.x, event.y);
        if (!cell)
            return Error{concat(*event.x, ',', *event.y, " is not a cell of the open map, which is ",
                                toString(result_.trace->mapSize()))};
        return &(nodes_[event.id] = {*cell, event.direction == "backward"});
    }

    std::optional<Cell> cellAt(std::optional<double> x, std::optional<double> y) const {
        const auto fits = [](std::optional<double> value, int limit) {
            return value && *value >= 0 && *value < limit && *value == std::floor(*value);
        };
        const Size size = result_.trace->mapSize();
        if (!fits(x, size.width) || !fits(y, size.height)) return std::nullopt;
        return Cell{static_cast<int>(*x), static_cast<int>(*y)};
    }

    void setParent(Node& node) {
        const auto parent = event.parentId.empty() ? nodes_.end() : nodes_.find(event.parentId);
        node.parent = parent == nodes_.end() || &parent->second == &node ? nullptr : &parent->second;
        node.seen = true;
    }

    void open(Node& node) {
        setParent(node);
        const double g = event.g.value_or(0);
        const double h = event.h.value_or(event.f.value_or(g) - g);
        result_.trace->open({node.cell, node.parent ? node.parent->cell : node.cell, g, h, event.f.value_or(g + h),
                             cellAt(event.bendX, event.bendY), node.backward},
                            node.open);
        node.traced = node.open = true;
    }

    std::unordered_map<std::string, Node> nodes_;
    const Node* start_ = nullptr;
    const Node* goal_ = nullptr;
    ImportedTrace result_;
};

PosthocReader::PosthocReader(Size mapSize, std::size_t byteLimit)
    : builder_(std::make_unique<Builder>(mapSize, byteLimit)) {}

PosthocReader::~PosthocReader() = default;

bool PosthocReader::begin(bool object) {
    if (open_.size() > maxJsonDepth) status_ = Error{concat("nested more than ", maxJsonDepth, " deep")};
    if (open_.size() == rootDepth) inEvents_ = atValue() && key_ == "events" && !object;
    sawEvents_ |= inEvents_;
    if (inEvents_ && open_.size() == listDepth) builder_->event = {};
    open_.push_back({object});
    return status_.ok();
}

bool PosthocReader::end() {
    open_.pop_back();
    if (inEvents_ && open_.size() == listDepth)
        if (const Status added = builder_->add(); !added)
            status_ = Error{concat("events[", open_.back().items, "]: ", added.error().message)};
    ++open_.back().items;
    return status_.ok();
}

bool PosthocReader::scalar(std::string_view text) {
    if (!atValue())
        key_ = text;
    else if (inEvents_ && open_.size() == eventDepth)
        builder_->event.set(key_, text);
    ++open_.back().items;
    return true;
}

Result<ImportedTrace> PosthocReader::finish() {
    if (!status_) return status_.error();
    if (!sawEvents_) return Error{"not a search trace: it has no list of \"events\""};
    return builder_->finish();
}

Result<ImportedTrace> readPosthocJson(std::string_view text, Size mapSize, std::size_t byteLimit) {
    PosthocReader reader(mapSize, byteLimit);
    JsonEventHandler handler(reader);
    nlohmann::json::sax_parse(text, &handler);
    if (handler.errorOffset == std::string_view::npos) return reader.finish();
    return errorAt(text, handler.errorOffset,
                   handler.errorOffset < text.size() ? "not valid JSON" : "the JSON ends too soon");
}

} // namespace gridwright
