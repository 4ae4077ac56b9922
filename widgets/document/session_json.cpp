#include "widgets/document/session_json.h"

#include "widgets/document/session.h"
#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_text.h>
#include <gridwright/scenario/references.h>
#include <gridwright/scenario/sources.h>

#include <QJsonObject>

#include <map>

namespace gridwright {
namespace {

/// Calls `visit(part, key)` for the parts that are `wanted`. A file does not hold their ids, so a state's key is its
/// name, and a transition's is its source, its position there and its trigger.
template <typename Wanted, typename Visit>
void visitKeys(const Chart& chart, Wanted wanted, Visit visit) {
    auto transition = chart.transitions.begin(); // They are in the order of their sources.
    for (const ChartState& state : chart.states) {
        if (wanted(state.id)) visit(ChartPart(state.id), toQt(state.name));
        for (int position = 0; transition != chart.transitions.end() && transition->source == state.id;
             ++transition, ++position)
            if (wanted(transition->id))
                visit(ChartPart(transition->id),
                      toQt(concat(state.name, '/', position, '/', describeTrigger(*transition))));
    }
}

std::map<ChartPart, QString> keysByPart(const Chart& chart, const ChartParts& parts) {
    std::map<ChartPart, QString> keys;
    visitKeys(
        chart, [&](ChartPart part) { return parts.contains(part); },
        [&](ChartPart part, const QString& key) { keys.emplace(part, key); });
    return keys;
}

QHash<QString, ChartPart> partsByKey(const Chart& chart) {
    QHash<QString, ChartPart> parts;
    visitKeys(
        chart, [&](ChartPart part) { return part != chart.root().id; },
        [&](ChartPart part, const QString& key) { parts.insert(key, part); });
    return parts;
}

/// None if the item is gone, or has no source.
QStringList sourceLines(const Scenario& scenario, ItemRef item) {
    const auto source = findSource(scenario, item);
    return source ? toQt(source->text).replace("\r\n", "\n").split('\n') : QStringList();
}

} // namespace

QJsonValue itemToJson(const Scenario& scenario, ItemRef item) {
    return toQt(titleOf(scenario, item));
}

ItemRef itemFromJson(const Scenario& scenario, const QJsonValue& json) {
    return findByTitle(scenario, json.toString().toStdString());
}

QJsonArray partsToJson(const Chart& chart, const ChartParts& parts) {
    QJsonArray json;
    for (const auto& [part, key] : keysByPart(chart, parts))
        json << key;
    return json;
}

ChartParts partsFromJson(const Chart& chart, const QJsonValue& json) {
    const QJsonArray keys = json.toArray();
    if (keys.isEmpty()) return {};
    const QHash<QString, ChartPart> known = partsByKey(chart);
    ChartParts parts;
    for (const QJsonValue key : keys)
        if (const ChartPart part = known.value(key.toString())) parts.insert(part);
    return parts;
}

QJsonArray chartBreakpointsToJson(const Scenario& scenario, const std::vector<RunBreakpoint>& breakpoints) {
    std::map<Id<Chart>, ChartParts> parts;
    for (const RunBreakpoint& point : breakpoints)
        parts[point.chart.chart].emplace(point.at.state, point.at.transition);
    QJsonArray json;
    for (const Chart& chart : scenario.charts) {
        if (!parts.contains(chart.id)) continue;
        const auto keys = keysByPart(chart, parts[chart.id]);
        for (const RunBreakpoint& point : breakpoints)
            if (const auto key = keys.find({point.at.state, point.at.transition});
                point.chart.chart == chart.id && key != keys.end())
                json << QJsonObject{{"chart", toQt(chart.name)}, {"at", key->second}, {"if", toQt(point.at.condition)}};
    }
    return json;
}

std::vector<RunBreakpoint> chartBreakpointsFromJson(const Scenario& scenario, const QJsonValue& json) {
    std::map<Id<Chart>, QHash<QString, ChartPart>> known;
    std::vector<RunBreakpoint> breakpoints;
    for (const QJsonValue point : json.toArray()) {
        const Chart* chart = findNamed(scenario.charts, point["chart"]);
        if (!chart) continue;
        if (!known.contains(chart->id)) known[chart->id] = partsByKey(*chart);
        if (const ChartPart part = known[chart->id].value(point["at"].toString()))
            breakpoints.push_back({{chart->id}, {part.state, part.transition, point["if"].toString().toStdString()}});
    }
    return breakpoints;
}

QJsonArray lineBreakpointsToJson(const Scenario& scenario, const std::set<script::Breakpoint>& breakpoints) {
    QJsonArray json;
    ItemRef linesOwner;
    QStringList lines;
    for (const auto& [program, line] : breakpoints) {
        if (std::exchange(linesOwner, program) != program) lines = sourceLines(scenario, program);
        json << QJsonObject{
            {"program", itemToJson(scenario, program)}, {"line", line}, {"text", lines.value(line - 1).trimmed()}};
    }
    return json;
}

std::set<script::Breakpoint> lineBreakpointsFromJson(const Scenario& scenario, const QJsonValue& json) {
    ItemRef linesOwner;
    QStringList lines;
    std::set<script::Breakpoint> breakpoints;
    for (const QJsonValue point : json.toArray()) {
        const ItemRef program = itemFromJson(scenario, point["program"]);
        if (std::exchange(linesOwner, program) != program) lines = sourceLines(scenario, program);
        const QString text = point["text"].toString();
        const auto distance = [was = qint64{point["line"].toInt()}](int line) { return std::abs(line - was); };
        std::optional<int> nearest;
        for (int line = 1; line <= lines.size(); ++line)
            if (QStringView(lines[line - 1]).trimmed() == text && (!nearest || distance(line) < distance(*nearest)))
                nearest = line;
        if (nearest) breakpoints.insert({program, *nearest});
    }
    return breakpoints;
}

} // namespace gridwright
