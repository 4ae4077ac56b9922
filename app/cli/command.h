// A command of gridwright-cli, described as data so that only main.cpp has to compile the parser's header.
#pragma once

#include "app/files/formats.h"

#include <nlohmann/json.hpp>

#include <map>

namespace gridwright::cli {

struct Parameter {
    std::string name; ///< "FILE" is positional and required, and "--from" is an option.
    std::string help;
    std::string value = "TEXT"; ///< How the help shows an option's value. Empty for a flag.
};

/// What was typed, by parameter name. An option that was left out is absent.
using Arguments = std::map<std::string, std::string>;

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

/// Adds --walls, --level and the other options for importing a map, which the functions below read.
std::vector<Parameter> withMapParameters(std::vector<Parameter> parameters);

Result<Mapping> mappingArgument(const Arguments& arguments);

/// Says on standard error what an import took for walls, and what it left out.
void showNotes(const std::string& file, const std::vector<std::string>& notes);

/// These open the file that the parameter `name` gives, and show its notes.
Result<OpenedFile> importArgument(const Arguments& arguments, const std::string& name = "FILE");
Result<Scenario> openArgument(const Arguments& arguments, const std::string& name = "FILE");

/// Rows of cells as aligned columns.
std::string table(const std::vector<std::vector<std::string>>& rows);

std::string fixed(double number, int decimals);

/// Overwrites the last such line on standard error, if that is a terminal. An empty text clears it.
void showProgress(const std::string& text);

} // namespace gridwright::cli
