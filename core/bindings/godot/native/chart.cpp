// A chart on its own, for chart.gd.
#include "binding.h"

namespace gridwright::godot {
namespace {

struct Chart {
    static constexpr const char* className = "GridwrightNativeChart";

    gw_chart handle{};

    ~Chart() {
        if (handle.id != 0) gw_chart_destroy(handle);
    }
    operator gw_chart() const { return handle; }
};

gw_status fromScxml(Chart& chart, Bytes text, std::uint64_t seed) {
    return gw_chart_from_scxml(charsOf(text), text.size(), seed, &chart.handle);
}

gw_status fromScenario(Chart& chart, Bytes text, const char* name, std::uint64_t seed) {
    return gw_chart_from_scenario(charsOf(text), text.size(), name, seed, &chart.handle);
}

std::uint64_t chartId(gw_chart chart) {
    return chart.id;
}

gw_status copyChart(Chart& chart, std::uint64_t original) {
    return gw_chart_copy({original}, &chart.handle);
}

Variant chartEvents(gw_chart chart) {
    return listOf(gw_chart_events, chart, [](const gw_chart_event& event) {
        return Variant::row({event.kind, event.text});
    });
}

Variant states(gw_chart chart) {
    return listOf(gw_chart_states, chart, [](const char* state) { return Variant(state); });
}

Variant chartVariable(gw_chart chart, const char* name) {
    const char* json = nullptr;
    return gw_chart_get_variable(chart, name, &json) == GW_OK ? Variant(json) : Variant();
}

} // namespace

const char* registerChart() {
    Class<Chart> chart;
    chart.method<fromScxml>("from_scxml");
    chart.method<fromScenario>("from_scenario");
    chart.method<chartId>("id");
    chart.method<copyChart>("copy_of");
    chart.method<gw_chart_send>("send");
    chart.method<gw_chart_advance>("advance");
    chart.method<chartEvents>("events");
    chart.method<states>("states");
    chart.method<chartVariable>("variable");
    chart.method<gw_chart_set_variable>("set_variable");
    return Chart::className;
}

} // namespace gridwright::godot
