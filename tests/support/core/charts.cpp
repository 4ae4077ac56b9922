#include "charts.h"

#include <support/data.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_index.h>
#include <gridwright/io/scxml.h>

#include <QDir>
#include <QFileInfo>

namespace gridwright::testing {
namespace {

Chart orAbort(Result<Chart> chart) {
    if (!chart) qFatal("%s", chart.error().describe().c_str());
    return *std::move(chart);
}

/// Adds `count` descendants to the last state.
void addDescendants(Chart& chart, Random& random, int count) {
    const ChartState parent = chart.states.back();
    const auto add = [&](StateKind kind) {
        const auto id = static_cast<std::uint32_t>(chart.states.size() + 1);
        chart.states.push_back({.id = {id}, .parent = parent.id, .kind = kind, .name = concat('s', id)});
    };
    for (int left = count; left > 0;) {
        const int inside = random.chance(0.4) ? std::min(random.below(count / 2 + 2), left - 1) : 0;
        add(inside > 1 && random.chance(0.3) ? StateKind::Parallel : StateKind::State);
        addDescendants(chart, random, inside);
        left -= inside + 1;
    }
    if (count > 1 && parent.kind == StateKind::State && random.chance(0.3))
        add(random.chance(0.5) ? StateKind::DeepHistory : StateKind::ShallowHistory);
}

} // namespace

std::string scxmlOf(std::string_view body, std::string_view attributes) {
    return concat("<scxml xmlns=\"", scxmlNamespace, R"(" version="1.0" datamodel="ecmascript" )", attributes, '>',
                  body, "</scxml>");
}

Chart chartOf(std::string_view body, std::string_view attributes) {
    return orAbort(readScxml(scxmlOf(body, attributes)));
}

Chart loadChart(const QString& path) {
    return orAbort(readScxml(readBytes(path), [&](const std::string& name) -> std::optional<std::string> {
        const QString file = QFileInfo(path).dir().filePath(QString::fromStdString(name));
        return QFileInfo::exists(file) ? std::optional(readBytes(file)) : std::nullopt;
    }));
}

std::string numbered(const QString& pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += QString(pattern)
                    .replace("%1", QString::number(i))
                    .replace("%2", QString::number((i + 1) % count))
                    .toStdString();
    return text;
}

std::string wrapped(std::string_view open, std::string_view inside, std::string_view close, int depth) {
    std::string text;
    for (int i = 0; i <= 2 * depth; ++i)
        text += i < depth ? open : i == depth ? inside : close;
    return text;
}

Chart timedRegions(int regions) {
    const auto state = [](const QString& name, const QString& next) {
        return "<state id='" + name + "'><onentry><send event='t" + name + "' id='t" + name +
               "' delay='1s'/></onentry><onexit><cancel sendid='t" + name + "'/></onexit><transition event='t" + name +
               "' target='" + next + "'/></state>";
    };
    return chartOf("<parallel>" +
                   numbered("<state>" + state("a%1", "b%1") + state("b%1", "a%1") + "</state>", regions) +
                   "</parallel>");
}

Chart parallelRings(int rings, int states) {
    std::string body;
    for (int ring = 0; ring < rings; ++ring)
        body += concat("<state id='r", ring, "'>",
                       numbered(QString("<state id='sR_%1'><transition event='eR' target='sR_%2'/></state>")
                                    .replace('R', QString::number(ring)),
                                states),
                       "</state>");
    return chartOf("<parallel id='all'>" + body + "</parallel>");
}

Chart randomChart(Random& random, int states, double farShare) {
    Chart chart;
    addDescendants(chart, random, states);
    const ChartIndex index(chart);
    for (int state = 1; state < index.size(); ++state) {
        const std::vector<int>& siblings = index.children(index.parent(state));
        const auto add = [&](int target, std::vector<std::string> events) {
            chart.transitions.push_back({.id = {static_cast<std::uint32_t>(chart.transitions.size() + 1)},
                                         .source = chart.states[state].id,
                                         .targets = {chart.states[target].name},
                                         .events = std::move(events)});
        };
        if (isHistory(chart.states[state].kind)) {
            add(siblings[0], {});
            continue;
        }
        for (int count = random.between(1, 2); count > 0; --count) {
            add(random.chance(farShare) ? random.between(1, index.size() - 1)
                                        : siblings[random.below(static_cast<int>(siblings.size()))],
                {concat('e', random.below(4))});
            chart.transitions.back().internal = random.chance(0.3);
        }
    }
    return chart;
}

} // namespace gridwright::testing
