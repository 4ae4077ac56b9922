#include "app/cli/command.h"

#include "app/files/library_files.h"
#include "app/files/run_files.h"

#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/lines.h>

#include <cstdio>
#include <future>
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
    if (arguments.contains("--walls"))
        for (const std::string_view selector : splitFields(arguments.at("--walls"), ";"))
            mapping.rules.push_back({std::string(selector)});
    if (arguments.contains("--objects"))
        for (const std::string_view rule : splitFields(arguments.at("--objects"), ";"))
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

} // namespace gridwright::cli
