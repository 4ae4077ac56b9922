// Charts on their own, through the shared C library.
#include "support/core/c_library.h"
#include "support/data.h"
#include "support/test_main.h"

#include <span>

namespace c_chart_test {

using namespace gridwright::testing;

namespace {

constexpr std::string_view oven =
    "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0' datamodel='ecmascript'>"
    "<datamodel><data id='heat' expr='0'/><data id='luck' expr='Math.random()'/></datamodel>"
    "<state id='Plugged'>"
    "<transition cond='heat > 300' target='Burnt'/>"
    "<transition event='kick'><script>nothing()</script></transition>"
    "<state id='Off'><transition event='start' target='On'><assign location='heat' expr='_event.data.heat'/>"
    "</transition></state>"
    "<state id='On'><onentry><log expr='heat'/><send event='ping' delay='2s'/></onentry>"
    "<transition event='ping' target='Off'/></state>"
    "</state><final id='Burnt'/></scxml>";

gw_status load(std::string_view text, gw_chart* chart, std::uint64_t seed = 0) {
    return gw_chart_from_scxml(text.data(), text.size(), seed, chart);
}

QString eventsOf(gw_chart chart) {
    const gw_chart_event* events = nullptr;
    std::size_t count = 0;
    if (gw_chart_events(chart, &events, &count) != GW_OK) return gw_last_error();
    QStringList texts;
    for (const gw_chart_event& event : std::span(events, count))
        texts << QString(std::array{"+", "-", "log ", "error ", "finished "}[event.kind]) + event.text;
    return texts.join(", ");
}

QString statesOf(gw_chart chart) {
    const char* const* states = nullptr;
    std::size_t count = 0;
    if (gw_chart_states(chart, &states, &count) != GW_OK) return gw_last_error();
    return QStringList(states, states + count).join(' ');
}

QString variableOf(gw_chart chart, const char* name) {
    const char* json = nullptr;
    return gw_chart_get_variable(chart, name, &json) == GW_OK ? json : gw_last_error();
}

} // namespace

class CChartTest : public QObject {
    Q_OBJECT

private slots:
    void runsOnEventsTimeAndVariables() {
        CChart chart;
        C_OK(load(oven, &chart));
        QCOMPARE(eventsOf(chart), "+Plugged, +Off");
        C_OK(gw_chart_send(chart, "start", "{\"heat\": 180}"));
        QCOMPARE(eventsOf(chart), "-Off, +On, log 180");
        QCOMPARE(statesOf(chart), "Plugged On");
        QCOMPARE(variableOf(chart, "heat"), "180");
        C_OK(gw_chart_advance(chart, 1.5));
        QCOMPARE(eventsOf(chart), "");
        C_OK(gw_chart_advance(chart, 0.5));
        QCOMPARE(eventsOf(chart), "-On, +Off");
        C_OK(gw_chart_send(chart, "kick", nullptr));
        QVERIFY2(eventsOf(chart).startsWith("error ") && eventsOf(chart).contains("nothing"),
                 qPrintable(eventsOf(chart)));
        C_OK(gw_chart_set_variable(chart, "heat", "400"));
        QVERIFY2(eventsOf(chart).startsWith("-Off, -Plugged, +Burnt") && eventsOf(chart).endsWith("finished Burnt"),
                 qPrintable(eventsOf(chart)));
        C_OK(gw_chart_advance(chart, 1));
        QCOMPARE(eventsOf(chart), "");
    }

    void aCopyGoesOnAlone() {
        CChart chart;
        CChart copy;
        C_OK(load(oven, &chart));
        C_OK(gw_chart_send(chart, "start", "{\"heat\": 1}"));
        C_OK(gw_chart_copy(chart, &copy));
        C_OK(gw_chart_advance(copy, 2));
        QCOMPARE(statesOf(copy), "Plugged Off");
        QCOMPARE(statesOf(chart), "Plugged On");
    }

    void theSeedDecidesRandomNumbers() {
        std::array<CChart, 3> charts;
        for (int i = 0; i < 3; ++i)
            C_OK(load(oven, &charts[i], i / 2));
        QCOMPARE(variableOf(charts[0], "luck"), variableOf(charts[1], "luck"));
        QVERIFY(variableOf(charts[0], "luck") != variableOf(charts[2], "luck"));
    }

    void comesFromAScenario() {
        CChart lamp;
        CChart only;
        const std::string yard = readBytes(sourcePath("tests/core/bindings/yard.gridwright"));
        C_FAILS(gw_chart_from_scenario(yard.data(), yard.size(), nullptr, 0, &lamp), GW_BAD_ARGUMENT, "name one");
        C_FAILS(gw_chart_from_scenario(yard.data(), yard.size(), "lamb", 0, &lamp), GW_BAD_ARGUMENT, "mean 'lamp'");
        QCOMPARE(gw_chart_from_scenario(yard.data(), 100, "lamp", 0, &lamp), GW_BAD_DATA);
        C_OK(gw_chart_from_scenario(yard.data(), yard.size(), "lamp", 0, &lamp));
        QCOMPARE(statesOf(lamp), "Off");
        const std::string sentry = readBytes(sourcePath("docs/c-sample/sentry.gridwright"));
        C_OK(gw_chart_from_scenario(sentry.data(), sentry.size(), nullptr, 0, &only));
        QCOMPARE(statesOf(only), "Watching");
    }

    void itsMistakesAreItsFirstEvents() {
        CChart chart;
        C_OK(load("<scxml><state id='A'><transition event='e' target='Nowhere'/></state></scxml>", &chart));
        const QString events = eventsOf(chart);
        QVERIFY2(events.startsWith("error ") && events.contains("Nowhere") && events.endsWith("+A"),
                 qPrintable(events));
    }

    void refusesBadArguments() {
        CChart chart;
        C_FAILS(load("<scxml>", &chart), GW_BAD_DATA, "not well formed");
        C_FAILS(load("<scxml><state id='\xff'/></scxml>", &chart), GW_BAD_DATA, "UTF-8");
        QCOMPARE(load(oven, nullptr), GW_BAD_ARGUMENT);
        C_OK(load(oven, &chart));
        for (const char* event : {"", "\xff", static_cast<const char*>(nullptr)})
            QCOMPARE(gw_chart_send(chart, event, nullptr), GW_BAD_ARGUMENT);
        for (const char* json : {"{", "'a'", "\"\xff\""}) {
            QCOMPARE(gw_chart_send(chart, "start", json), GW_BAD_ARGUMENT);
            QCOMPARE(gw_chart_set_variable(chart, "heat", json), GW_BAD_ARGUMENT);
        }
        for (const double seconds : {-1., 1e300, double{NAN}})
            C_FAILS(gw_chart_advance(chart, seconds), GW_BAD_ARGUMENT, "seconds");
        C_FAILS(gw_chart_set_variable(chart, "haet", "1"), GW_BAD_ARGUMENT, "haet");
        QCOMPARE(variableOf(chart, "haet"), "the chart has no variable 'haet'; did you mean 'heat'?");
        QCOMPARE(variableOf(chart, nullptr), "`name` is NULL");
        QCOMPARE(gw_chart_set_variable(chart, nullptr, "1"), GW_BAD_ARGUMENT);
        QCOMPARE(gw_chart_get_variable(chart, "heat", nullptr), GW_BAD_ARGUMENT);
        QCOMPARE(gw_chart_events(chart, nullptr, nullptr), GW_BAD_ARGUMENT);
        QCOMPARE(gw_chart_states(chart, nullptr, nullptr), GW_BAD_ARGUMENT);
        QCOMPARE(gw_chart_copy(chart, nullptr), GW_BAD_ARGUMENT);
        QCOMPARE(eventsOf(chart), "+Plugged, +Off");
        C_OK(gw_chart_destroy(chart));
        QCOMPARE(gw_chart_send(chart, "start", nullptr), GW_BAD_HANDLE);
    }
};

GRIDWRIGHT_TEST("c_chart_test", CChartTest)

} // namespace c_chart_test

#include "c_chart_test.moc"
