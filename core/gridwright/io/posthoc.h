// Search traces in the format of Posthoc, the Shortest Path Lab's visualiser: a list of events about nodes.
#pragma once

#include <gridwright/grid/shape.h>
#include <gridwright/search/common/trace.h>

#include <span>

namespace gridwright {

/// Well within what Posthoc, in a browser, and our own reader take.
inline constexpr std::size_t maxPosthocBytes = std::size_t{256} << 20;

struct WrittenTrace {
    std::string text;
    int steps = 0; ///< How many of the search's it holds.
};

/// Version 1.4.0, as JSON. It has the steps that fit in `byteLimit`, and then `path`: its turns, or none if
/// it was not found. Posthoc draws hexagons as staggered squares, and a link as a line between its ends.
WrittenTrace writePosthoc(const Trace& trace, Cell start, Cell goal, std::span<const Cell> path,
                          std::size_t byteLimit = maxPosthocBytes, Shape shape = {});

struct ImportedTrace {
    std::unique_ptr<Trace> trace;
    Cell start;
    std::optional<Cell> goal;
    std::vector<Cell> path; ///< By the parents of the goal. Empty if it was not reached.
};

/// Takes a document from a JSON or YAML parser piece by piece, since a tree of millions of events would take gigabytes.
/// Every node must be a cell of the map, with its x and y in its first event.
class PosthocReader {
public:
    PosthocReader(Size mapSize, std::size_t byteLimit);
    ~PosthocReader();

    /// False means that the parser should stop, and `finish` says why.
    bool beginList() { return begin(false); }
    bool beginObject() { return begin(true); }
    bool end();

    /// A key or a value. Null is the empty text.
    bool scalar(std::string_view text);

    Result<ImportedTrace> finish();

private:
    class Builder;
    /// A list or an object that has begun and not ended.
    struct Container {
        bool object = false;
        std::size_t items = 0; ///< Of an object, both keys and values.
    };

    bool begin(bool object);
    bool atValue() const { return open_.back().object && open_.back().items % 2 == 1; }

    std::unique_ptr<Builder> builder_;
    std::vector<Container> open_{Container{}}; ///< The first stands for the file.
    std::string key_;                          ///< The latest.
    bool inEvents_ = false;
    bool sawEvents_ = false;
    Status status_;
};

Result<ImportedTrace> readPosthocJson(std::string_view text, Size mapSize, std::size_t byteLimit);

} // namespace gridwright
