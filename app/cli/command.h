// A command of gridwright-cli, described as data so that only main.cpp has to compile the parser's header.
#pragma once

#include "app/files/formats.h"

#include <gridwright/base/progress.h>
#include <gridwright/base/text.h>
#include <gridwright/verify/seeds.h>

#include <nlohmann/json.hpp>

#include <map>

namespace gridwright::cli {

/// A validator for CLI11: gives the reason why a value is refused, or an empty text.
using Check = std::function<std::string(const std::string&)>;

/// As in: expected X,Y, not "a".
std::string expectedButGot(std::string_view expected, std::string_view given);

/// `names` must outlive it. CLI11's own IsMember would list them as {a,b}, unlike every other message.
Check oneOf(std::span<const std::string_view> names);

/// CLI11's own Range lets "nan" through, and reads "010" as octal.
template <typename Number>
Check numberBetween(Number lowest, Number highest) {
    return [=](const std::string& text) {
        const auto number = parseNumber<Number>(text);
        if (number && *number >= lowest && *number <= highest) return std::string();
        return expectedButGot(concat("a number from ", lowest, " to ", highest), text);
    };
}

struct Parameter {
    std::string name; ///< "FILE" is positional and required, and "--from" is an option.
    std::string help;
    std::string value = "TEXT"; ///< How the help shows an option's value. Empty for a flag.
    Check check;
    bool repeats = false; ///< It may be given again, and `valuesOf` gives them all.
};

/// What was typed, by parameter name. An option that was left out is absent.
using Arguments = std::map<std::string, std::string>;

/// Of a parameter that repeats.
std::vector<std::string> valuesOf(const Arguments& arguments, const std::string& name);

std::string checkDuration(const std::string& text);
std::optional<Duration> durationOption(const Arguments& arguments, const std::string& name);

/// These read an option that has passed its Check, and leave `value` alone if it was left out.
template <typename Number>
void readNumber(const Arguments& arguments, const std::string& name, Number& value) {
    if (arguments.contains(name)) value = *parseNumber<Number>(arguments.at(name));
}

template <typename Enum>
void readChoice(const Arguments& arguments, const std::string& name, Enum& value,
                std::span<const std::string_view> names) {
    if (arguments.contains(name)) value = *parseEnum<Enum>(names, arguments.at(name));
}

/// An error instead of an answer means bad input, and exit status 2.
struct Answer {                  // NOLINT(bugprone-exception-escape): freeing a JSON value allocates a work list.
    nlohmann::ordered_json json; ///< Printed with --json.
    std::string text;            ///< Printed without.
    int status = 0;              ///< 1 for a negative answer.
};

struct Command {
    std::string name;
    std::string help;
    std::vector<Parameter> parameters;
    Result<Answer> (*run)(const Arguments&) = nullptr;
};

Command infoCommand();
Command convertCommand();
Command pathCommand();
Command rangeCommand();
Command benchCommand();
Command scriptCommand();
Command chartCommand();
Command runCommand();
Command checkCommand();
Command testCommand();
Command exploreCommand();
Command sweepCommand();
Command playtestCommand();
Command patternsCommand();
Command experimentCommand();

/// Adds --walls, --level and the other options for importing a map, which the functions below read.
std::vector<Parameter> withMapParameters(std::vector<Parameter> parameters);

Mapping mappingArgument(const Arguments& arguments);

/// Says on standard error what an import took for walls, and what it left out.
void showNotes(const std::string& file, const std::vector<std::string>& notes);

/// These open the file that the parameter `name` gives, and show its notes.
Result<OpenedFile> importArgument(const Arguments& arguments, const std::string& name = "FILE");
Result<Scenario> openArgument(const Arguments& arguments, const std::string& name = "FILE");

/// For an EXPR.
std::string checkCondition(const std::string& text);
Parameter seedsParameter();
std::optional<Seeds> seedsOption(const Arguments& arguments);
Parameter jobsParameter();

/// --set NAME=VALUE, which `openWithSettings` applies.
Parameter settingParameter();
Result<Scenario> openWithSettings(const Arguments& arguments);
/// The same, but an .scxml file keeps its own lines, for errors.
Result<Scenario> openChartArgument(const Arguments& arguments);
/// The scenario's only chart, or the one that --chart names.
Result<Chart> chartArgument(const Arguments& arguments, const Scenario& scenario);
/// Refuses to write over the input, or with another suffix than `suffix`, if that is not empty.
Status checkOutput(const Arguments& arguments, const std::string& name, const QString& suffix = {});

/// Rows of cells as aligned columns.
std::string table(const std::vector<std::vector<std::string>>& rows);

/// An indented line for each of the first items, after `label`.
std::string listed(std::string_view label, const std::vector<std::string>& items);
std::string fixed(double number, int decimals);

/// Overwrites the last such line on standard error, if that is a terminal. An empty text clears it.
void showProgress(const std::string& text);

/// Waits for the work, and shows how far it has come if it is not quick.
void withProgress(const std::string& label, const std::function<void(Progress&)>& work);
/// The same, but Ctrl+C or a request to end the program only cancels the work. False if that happened.
bool withInterrupt(const std::string& label, const std::function<void(Progress&)>& work);

} // namespace gridwright::cli
