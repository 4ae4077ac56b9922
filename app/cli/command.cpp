#include "app/cli/command.h"

#include "app/files/chart_file.h"
#include "app/files/disk.h"
#include "app/files/library_files.h"
#include "app/files/run_files.h"

#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/lines.h>
#include <gridwright/verify/sweep.h>

#include <QDir>

#include <csignal>
#include <cstdio>
#include <future>
#include <ranges>
#include <unistd.h>

namespace gridwright::cli {

std::string expectedButGot(std::string_view expected, std::string_view given) {
    return concat("expected ", expected, ", not \"", given, '"');
}

Check oneOf(std::span<const std::string_view> names) {
    return [names](const std::string& text) {
        return parseEnum<int>(names, text) ? "" : expectedButGot(listChoices(names), text);
    };
}

namespace {

/// As in "Guard=agent:guard" or "Door=door".
std::optional<ObjectRule> parseObjectRule(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) return std::nullopt;
    const std::string_view className = trimmed(text.substr(0, equals));
    const std::string_view becomes = text.substr(equals + 1);
    const std::size_t colon = becomes.find(':');
    const auto role = parseEnum<ObjectRole>(objectRoleNames, trimmed(becomes.substr(0, colon)));
    const std::string_view type = colon == std::string_view::npos ? "" : trimmed(becomes.substr(colon + 1));
    if (className.empty() || !role || (colon != std::string_view::npos && (type.empty() || role != ObjectRole::Agent)))
        return std::nullopt;
    return ObjectRule{std::string(className), *role, std::string(type)};
}

std::string checkObjectRules(const std::string& text) {
    constexpr std::string_view forms = "CLASS=agent, CLASS=agent:TYPE, CLASS=door or CLASS=link";
    const std::vector<std::string_view> rules = splitFields(text, ";");
    for (const std::string_view rule : rules)
        if (!parseObjectRule(rule)) return expectedButGot(forms, rule);
    return rules.empty() ? expectedButGot(forms, text) : "";
}

} // namespace

std::vector<std::string> valuesOf(const Arguments& arguments, const std::string& name) {
    std::vector<std::string> values;
    if (arguments.contains(name))
        for (const auto value : std::views::split(arguments.at(name), '\0'))
            values.emplace_back(value.begin(), value.end());
    return values;
}

std::string checkDuration(const std::string& text) {
    return parseDuration(text).error().message;
}

std::optional<Duration> durationOption(const Arguments& arguments, const std::string& name) {
    return arguments.contains(name) ? std::optional(*parseDuration(arguments.at(name))) : std::nullopt;
}

std::vector<Parameter> withMapParameters(std::vector<Parameter> parameters) {
    parameters.insert(
        parameters.end(),
        {{"--walls",
          "Of another tool's map: layer=NAME, property=NAME, name=NAME, value=N-M, dark and more; ! inverts",
          "WHAT",
          {},
          true},
         {"--objects",
          "What objects become, by class, else name, else layer, as in Guard=agent:guard;Door=door;Stairs=link",
          "RULES", checkObjectRules, true},
         {"--level", "Of an LDtk project, or a world of it, or all; by default the first", "NAME"},
         {"--threshold", "The brightness, from 1 to 255, below which a pixel is dark; by default 128", "N",
          numberBetween(1, 255)},
         {"--cell-size", "How many pixels or tiles make the side of a cell", "N", numberBetween(1, maxCellSize)},
         {"--thin-walls", "Block such a cell when any of it is wall, not only when half is", ""}});
    return parameters;
}

Mapping mappingArgument(const Arguments& arguments) {
    Mapping mapping{.thinWalls = arguments.contains("--thin-walls")};
    if (arguments.contains("--level")) mapping.level = arguments.at("--level");
    for (const std::string& value : valuesOf(arguments, "--walls"))
        for (const std::string_view selector : splitFields(value, ";"))
            mapping.rules.push_back({std::string(selector)});
    for (const std::string& value : valuesOf(arguments, "--objects"))
        for (const std::string_view rule : splitFields(value, ";"))
            mapping.objects.push_back(*parseObjectRule(rule));
    readNumber(arguments, "--threshold", mapping.threshold);
    readNumber(arguments, "--cell-size", mapping.cellSize);
    return mapping;
}

void showNotes(const std::string& file, const std::vector<std::string>& notes) {
    for (const std::string& note : notes)
        std::fprintf(stderr, "%s: %s\n", file.c_str(), note.c_str());
}

Result<OpenedFile> importArgument(const Arguments& arguments, const std::string& name) {
    auto opened = openFile(QString::fromStdString(arguments.at(name)), mappingArgument(arguments));
    if (!opened) return opened;
    showNotes(arguments.at(name), opened->notes);
    if (isRunFile(QString::fromStdString(arguments.at(name)))) return opened; // It has the shared items that it ran.
    showNotes(arguments.at(name), followLibraries(opened->scenario, QString::fromStdString(arguments.at(name))).notes);
    return opened;
}

Result<Scenario> openArgument(const Arguments& arguments, const std::string& name) {
    auto opened = importArgument(arguments, name);
    if (!opened) return opened.error();
    return std::move(opened->scenario);
}

std::string checkCondition(const std::string& text) {
    const auto program = compileCondition(text);
    return program ? "" : concat(text, ": ", program.error().message);
}

Parameter seedsParameter() {
    return {"--seeds", "The seeds to run, as in 1..200; by default the scenario's", "A..B",
            [](const std::string& text) { return parseSeeds(text).error().message; }};
}

std::optional<Seeds> seedsOption(const Arguments& arguments) {
    return arguments.contains("--seeds") ? std::optional(*parseSeeds(arguments.at("--seeds"))) : std::nullopt;
}

Parameter jobsParameter() {
    return {"--jobs", "How many runs at a time; by default one for each core", "N", numberBetween(1, maxJobs)};
}

Parameter settingParameter() {
    const auto check = [](const std::string& text) {
        const auto axis = parseSweepAxis(text);
        return axis && axis->values.size() > 1 ? "only sweep takes several values" : axis.error().message;
    };
    return {"--set", "Give a parameter, or a type's field or stat, a value, as in guard.speed=3", "NAME=VALUE", check,
            true};
}

Result<Scenario> openWithSettings(const Arguments& arguments) {
    auto scenario = openArgument(arguments);
    if (!scenario) return scenario;
    std::vector<Setting> settings;
    for (const std::string& text : valuesOf(arguments, "--set")) {
        const SweepAxis axis = *parseSweepAxis(text);
        settings.push_back({axis.name, axis.values.front()});
    }
    if (const Status set = applySettings(*scenario, settings); !set)
        return inFile(QString::fromStdString(arguments.at("FILE")), {"--set: " + set.error().message});
    return scenario;
}

Result<Scenario> openChartArgument(const Arguments& arguments) {
    const QString path = QString::fromStdString(arguments.at("FILE"));
    if (!hasSuffix(path, "scxml") || arguments.contains("--chart") || arguments.contains("--set"))
        return openWithSettings(arguments);
    auto chart = readChartFile(path);
    if (!chart) return chart.error();
    return Scenario{.charts = {*std::move(chart)}};
}

Result<Chart> chartArgument(const Arguments& arguments, const Scenario& scenario) {
    std::vector<std::string_view> names;
    for (const Chart& chart : scenario.charts) {
        if (arguments.contains("--chart") ? chart.name == arguments.at("--chart") : scenario.charts.size() == 1)
            return chart;
        names.push_back(chart.name);
    }
    return inFile(QString::fromStdString(arguments.at("FILE")),
                  {names.empty() ? "it has no chart" : "--chart must name " + listChoices(names)});
}

Status checkOutput(const Arguments& arguments, const std::string& name, const QString& suffix) {
    if (!arguments.contains(name)) return {};
    const QString out = QString::fromStdString(arguments.at(name));
    if (!suffix.isEmpty() && !hasSuffix(out, suffix))
        return inFile(out, {"the name of a recording must end in ." + suffix.toStdString()});
    for (const std::string& input : valuesOf(arguments, "FILE"))
        if (QFileInfo::exists(out) && QFileInfo(out) == QFileInfo(QString::fromStdString(input)))
            return inFile(out, {"not overwritten, because it is the input itself"});
    // As when a list of files follows an option that lacks its value.
    if (suffix.isEmpty() && (isScenarioFile(out) || isRunFile(out) || hasSuffix(out, "scxml")))
        return inFile(out, {concat("not written, because ", name, " writes another kind of file")});
    if (!QFileInfo(out).dir().exists()) return inFile(out, {"cannot write it: its folder does not exist"});
    return {};
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
    const auto widthOf = [](const std::string& cell) -> std::size_t { return countCharacters(cell); };
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(row[column]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += row[column];
            if (column + 1 < row.size()) text.append(widths[column] - widthOf(row[column]) + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

std::string listed(std::string_view label, const std::vector<std::string>& items) {
    constexpr std::size_t most = 30;
    std::string text;
    for (const std::string& item : std::views::take(items, most))
        text += concat("  ", label, ": ", item, '\n');
    return items.size() > most ? concat(text, "  and ", items.size() - most, " more\n") : text;
}

std::string fixed(double number, int decimals) {
    return QString::number(number, 'f', decimals).toStdString();
}

void showProgress(const std::string& text) {
    if (isatty(STDERR_FILENO)) std::fprintf(stderr, "\r\033[K%s", text.c_str());
}

void withProgress(const std::string& label, const std::function<void(Progress&)>& work) {
    Progress progress;
    std::future<void> done = std::async(std::launch::async, work, std::ref(progress));
    while (done.wait_for(std::chrono::milliseconds(250)) != std::future_status::ready)
        showProgress(concat(label, ", ", fixed(100 * std::max(progress.fraction(), 0.0), 0), '%'));
    showProgress({});
    done.get();
}

bool withInterrupt(const std::string& label, const std::function<void(Progress&)>& work) {
    static std::atomic<Progress*> interruptible;
    const auto handle = [](void (*handler)(int)) {
        std::signal(SIGINT, handler);
        std::signal(SIGTERM, handler);
    };
    bool finished = true;
    withProgress(label, [&](Progress& progress) {
        interruptible = &progress;
        handle([](int) { interruptible.load()->cancel(); });
        work(progress);
        handle(SIG_DFL);
        finished = !progress.cancelled();
    });
    return finished;
}

} // namespace gridwright::cli
