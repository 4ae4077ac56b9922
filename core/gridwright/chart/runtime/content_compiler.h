// Compiles the elements inside states and transitions: actions, data and invocations.
#pragma once

#include <gridwright/chart/runtime/compiled_chart.h>

#include <deque>
#include <span>

namespace gridwright::chart_tables {

class ContentCompiler {
public:
    /// A chart that is written inside another, or in a file. `invoked()[i]` becomes `machines[i + 1]`.
    struct Invoked {
        Markup root;
        std::string path;
    };

    ContentCompiler(const Chart& chart, CompiledChart& compiled);

    /// The file that `src` is relative to from now on.
    void setPath(std::string path) { path_ = std::move(path); }
    std::deque<Invoked>& invoked() { return invoked_; }

    int code(std::string_view source, script::SourceKind kind, std::string_view element, SourceLine line);
    int block(std::span<const Markup> nodes);
    Data data(const Markup& element);
    Payload payload(const Markup& element);
    Invoke invoke(const Markup& element);

private:
    int add(Code code, std::string_view element, SourceLine line);
    int invalid(std::string message, const Markup& element);
    int expression(const Markup& element, std::string_view attribute);
    int location(const Markup& element, std::string_view attribute);
    int document(const Markup& root, const Markup& element);
    int value(const Markup& element);
    const ChartFile* fileOf(const Markup& element) const;
    int missingFile(const Markup& element);
    Operand operand(const Markup& element, std::string_view attribute);
    std::optional<Action> action(const Markup& element);
    Action assign(const Markup& element);
    Action branches(const Markup& element);
    Action send(const Markup& element);

    const Chart& chart_;
    CompiledChart& compiled_;
    std::string path_;
    std::deque<Invoked> invoked_;
    std::map<std::string, int, std::less<>> sendIds_;
};

} // namespace gridwright::chart_tables
