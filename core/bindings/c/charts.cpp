#include "handles.h"

#include <gridwright/base/spelling.h>
#include <gridwright/chart/chart_runner.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/scxml.h>
#include <gridwright/script/text/unicode.h>
#include <gridwright/world/state/input.h>

using namespace gridwright;
using namespace gridwright::c;

namespace {

class ChartObject : public Exclusive, private ChartObserver {
public:
    static constexpr std::string_view kind = "chart";

    explicit ChartObject(ChartRunner first) : runner(std::move(first)) {
        traces = false;
        tracesStates = true;
    }

    /// Runs until the chart is idle and the time has passed.
    void run(Duration duration = {}) {
        happened.clear();
        const bool wasFinished = finished();
        runner.wait(duration, this);
        if (finished() && !wasFinished) happened.emplace_back(GW_CHART_FINISHED, runner.view().finalState.value_or(""));
    }

    script::Value parse(std::string_view json) {
        require(script::wellFormed(json) == json, "the text is not UTF-8");
        return trimmed(json).empty() ? script::Value() : valueOf(runner.vm().fromJson(json));
    }

    script::Value variable(const char* name) {
        const auto scope = runner.runtime().scope(runner.instance());
        if (const auto value = scope ? runner.vm().ownGlobal(name, *scope) : std::nullopt) return *value;
        throw Fault{GW_BAD_ARGUMENT, concat("the chart has no variable '", name, '\'',
                                            scope ? didYouMean(name, runner.vm().globalNames(*scope)) : "")};
    }

    ChartRunner runner;
    std::vector<std::pair<gw_chart_event_kind, std::string>> happened;

    // What calls have handed back.
    std::vector<gw_chart_event> events;
    std::vector<std::string> stateNames;
    std::vector<const char*> states;
    std::string text;

private:
    bool finished() const { return runner.runtime().status(runner.instance()) == ChartStatus::Finished; }

    void note(const ChartNote& note) override {
        using Kind = ChartNote::Kind;
        if (note.kind == Kind::Log) happened.emplace_back(GW_CHART_LOG, note.text);
        if (note.kind == Kind::Error || note.kind == Kind::Halted)
            happened.emplace_back(GW_CHART_ERROR, Error{note.text, note.line}.describe());
        if (note.invoked) return;
        if (note.kind == Kind::Entered) happened.emplace_back(GW_CHART_ENTERED, note.text);
        if (note.kind == Kind::Exited) happened.emplace_back(GW_CHART_EXITED, note.text);
    }
};

using Charts = Handles<ChartObject>;

/// A chart with mistakes still runs, as it does in the editor. They are its first events.
std::uint64_t startChart(const Chart& chart, std::uint64_t seed) {
    auto own = std::make_shared<ChartObject>(ChartRunner(chart, seed));
    own->run();
    auto next = own->happened.begin();
    for (const Diagnostic& fault : checkChart(chart))
        if (fault.isError()) next = own->happened.emplace(next, GW_CHART_ERROR, fault.error().describe()) + 1;
    return Charts::add(std::move(own));
}

const Chart& chartNamed(const Scenario& scenario, std::string_view name) {
    const std::vector<Chart>& charts = scenario.charts;
    if (name.empty() && charts.size() == 1) return charts.front();
    if (const auto found = std::ranges::find(charts, name, &Chart::name); found != charts.end()) return *found;
    require(!charts.empty(), "the scenario has no chart");
    std::vector<std::string> names;
    std::ranges::transform(charts, std::back_inserter(names), &Chart::name);
    throw Fault{GW_BAD_ARGUMENT, name.empty()
                                     ? concat("the scenario has ", charts.size(), " charts, so name one")
                                     : concat("there is no chart named '", name, '\'', didYouMean(name, names))};
}

} // namespace

gw_status gw_chart_from_scxml(const char* text, size_t size, uint64_t seed, gw_chart* chart) {
    return guarded([&] {
        notNull(chart, "chart");
        const std::string_view xml = bytesOf(text, size, "text");
        if (script::wellFormed(xml) != xml) throw Fault{GW_BAD_DATA, "the text is not UTF-8"};
        chart->id = startChart(valueOf(readScxml(xml), GW_BAD_DATA), seed);
    });
}

gw_status gw_chart_from_scenario(const char* text, size_t size, const char* name, uint64_t seed, gw_chart* chart) {
    return guarded([&] {
        notNull(chart, "chart");
        const Scenario scenario = valueOf(readScenario(bytesOf(text, size, "text")), GW_BAD_DATA);
        chart->id = startChart(chartNamed(scenario, orEmpty(name)), seed);
    });
}

gw_status gw_chart_copy(gw_chart chart, gw_chart* copy) {
    return guarded([&] {
        const Charts::Lease own(chart.id);
        notNull(copy, "copy");
        copy->id = Charts::add(std::make_shared<ChartObject>(own->runner));
    });
}

gw_status gw_chart_destroy(gw_chart chart) {
    return guarded([&] { Charts::remove(chart.id); });
}

gw_status gw_chart_send(gw_chart chart, const char* event, const char* json) {
    return guarded([&] {
        const Charts::Lease own(chart.id);
        check(checkInput(SendEvent{.name = notNull(event, "event")}));
        own->runner.post(event, own->parse(orEmpty(json)));
        own->run();
    });
}

gw_status gw_chart_advance(gw_chart chart, double seconds) {
    return guarded([&] {
        const Charts::Lease own(chart.id);
        const std::optional<Duration> duration = fromSeconds(seconds);
        require(duration.has_value(), "`seconds` must be from 0 to 1000000000");
        own->run(*duration);
    });
}

gw_status gw_chart_events(gw_chart chart, const gw_chart_event** events, size_t* count) {
    return guarded([&] {
        const Charts::Lease own(chart.id);
        const ArrayOut out(events, count, "events");
        own->events.clear();
        for (const auto& [kind, text] : own->happened)
            own->events.push_back({text.c_str(), kind});
        out.set(own->events);
    });
}

gw_status gw_chart_states(gw_chart chart, const char* const** states, size_t* count) {
    return guarded([&] {
        const Charts::Lease own(chart.id);
        const ArrayOut<const char*> out(states, count, "states");
        own->stateNames = own->runner.view().activeNames;
        own->states.clear();
        for (const std::string& name : own->stateNames)
            own->states.push_back(name.c_str());
        out.set(own->states);
    });
}

gw_status gw_chart_get_variable(gw_chart chart, const char* name, const char** json) {
    return guarded([&] {
        const Charts::Lease own(chart.id);
        notNull(json, "json");
        own->text = valueOf(own->runner.vm().peekJson(own->variable(notNull(name, "name"))), GW_FAILED);
        *json = own->text.c_str();
    });
}

gw_status gw_chart_set_variable(gw_chart chart, const char* name, const char* json) {
    return guarded([&] {
        const Charts::Lease own(chart.id);
        notNull(name, "name");
        check(own->runner.setVariable(name, own->parse(orEmpty(json))));
        own->run();
    });
}
