// Charts that run on their own.
#include "method.h"

namespace gridwright::python {
namespace {

Object chartFromScxml(const Buffer& text, std::uint64_t seed) {
    gw_chart chart{};
    check(gw_chart_from_scxml(text.as<char>().data(), text.as<char>().size(), seed, &chart));
    return capsuleOf(chart);
}

Object chartFromScenario(const Buffer& text, const char* name, std::uint64_t seed) {
    gw_chart chart{};
    check(gw_chart_from_scenario(text.as<char>().data(), text.as<char>().size(), name, seed, &chart));
    return capsuleOf(chart);
}

Object copyChart(gw_chart chart) {
    gw_chart copy{};
    check(gw_chart_copy(chart, &copy));
    return capsuleOf(copy);
}

Object chartEvents(gw_chart chart) {
    const gw_chart_event* events = nullptr;
    std::size_t count = 0;
    check(gw_chart_events(chart, &events, &count));
    return listOf(events, count, [](const gw_chart_event& event) { return tupleOf(int{event.kind}, event.text); });
}

Object chartStates(gw_chart chart) {
    const char* const* states = nullptr;
    std::size_t count = 0;
    check(gw_chart_states(chart, &states, &count));
    return listOf(states, count, [](const char* state) { return state; });
}

const char* chartVariable(gw_chart chart, const char* name) {
    const char* json = nullptr;
    check(gw_chart_get_variable(chart, name, &json));
    return json;
}

} // namespace

std::vector<PyMethodDef> chartMethods() {
    return {method<chartFromScxml>("chart_from_scxml"),
            method<chartFromScenario>("chart_from_scenario"),
            method<copyChart>("chart_copy"),
            method<gw_chart_send>("chart_send"),
            method<gw_chart_advance>("chart_advance"),
            method<chartEvents>("chart_events"),
            method<chartStates>("chart_states"),
            method<chartVariable>("chart_get_variable"),
            method<gw_chart_set_variable>("chart_set_variable")};
}

} // namespace gridwright::python
