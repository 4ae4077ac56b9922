#include "widgets/document/session_json.h"

#include "widgets/document/session.h"
#include "widgets/kit/text.h"

#include <gridwright/chart/model/chart_text.h>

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

/// The lines of the sources that the debugger can stop in, by their titles. Each is split once, when it is asked for.
class SourceLines {
public:
    explicit SourceLines(const Scenario& scenario) : scenario_(scenario) {}

    const QStringList& of(const std::string& title) {
        const auto [entry, isNew] = lines_.try_emplace(title);
        QStringList& lines = entry->second;
        const auto search = [&](const auto& items) {
            for (const auto& item : items)
                if (title.starts_with(item.kind) && titleOf(item) == title)
                    lines = toQt(item.source).replace("\r\n", "\n").split('\n');
        };
        if (isNew) {
            search(scenario_.schedule.scripts);
            search(scenario_.schedule.tasks);
            search(scenario_.schedule.easings);
            search(scenario_.world.scripts);
            search(scenario_.world.abilities);
        }
        return lines;
    }

private:
    const Scenario& scenario_;
    std::map<std::string, QStringList> lines_;
};

} // namespace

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
    SourceLines sources(scenario);
    QJsonArray json;
    for (const auto& [program, line] : breakpoints)
        json << QJsonObject{
            {"program", toQt(program)}, {"line", line}, {"text", sources.of(program).value(line - 1).trimmed()}};
    return json;
}

std::set<script::Breakpoint> lineBreakpointsFromJson(const Scenario& scenario, const QJsonValue& json) {
    SourceLines sources(scenario);
    std::set<script::Breakpoint> breakpoints;
    for (const QJsonValue point : json.toArray()) {
        const std::string program = point["program"].toString().toStdString();
        const QString text = point["text"].toString();
        const auto distance = [was = qint64{point["line"].toInt()}](int line) { return std::abs(line - was); };
        const QStringList& lines = sources.of(program);
        std::optional<int> nearest;
        for (int line = 1; line <= lines.size(); ++line)
            if (QStringView(lines[line - 1]).trimmed() == text && (!nearest || distance(line) < distance(*nearest)))
                nearest = line;
        if (nearest) breakpoints.insert({program, *nearest});
    }
    return breakpoints;
}

} // namespace gridwright
