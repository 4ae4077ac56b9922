// gridwright-cli: parses the command line, runs one command, and prints its answer.
#include "app/cli/command.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

using namespace gridwright::cli;

constexpr int badInputStatus = 2;

std::vector<Command> allCommands() {
    return {infoCommand(),    convertCommand(), pathCommand(),     rangeCommand(),    benchCommand(),
            scriptCommand(),  chartCommand(),   runCommand(),      checkCommand(),    testCommand(),
            exploreCommand(), sweepCommand(),   playtestCommand(), patternsCommand(), experimentCommand()};
}

void declare(CLI::App& parser, const Command& command, Arguments& arguments) {
    CLI::App& subparser = *parser.add_subcommand(command.name, command.help)->fallthrough();
    for (const Parameter& parameter : command.parameters) {
        const auto store = [&arguments, name = parameter.name](const std::string& value) {
            if (const auto [stored, isFirst] = arguments.try_emplace(name, value); !isFirst)
                stored->second += '\0' + value;
        };
        if (parameter.value.empty()) {
            subparser.add_flag_callback(
                parameter.name, [store] { store({}); }, parameter.help);
            continue;
        }
        if (parameter.repeats && !parameter.name.starts_with('-')) {
            const auto storeAll = [store](const std::vector<std::string>& values) {
                std::ranges::for_each(values, store);
            };
            subparser.add_option_function<std::vector<std::string>>(parameter.name, storeAll, parameter.help)
                ->required()
                ->type_name("");
            continue;
        }
        CLI::Option& option = *subparser.add_option_function<std::string>(parameter.name, store, parameter.help);
        option.required(option.get_positional())->type_name(option.get_positional() ? "" : parameter.value);
        if (parameter.repeats) option.trigger_on_parse();
        if (parameter.check) option.check(parameter.check);
    }
}

int runCommandLine(int argc, char** argv) {
    CLI::App parser("Gridwright without a window", "gridwright-cli");
    parser.set_version_flag("--version", "Gridwright " GRIDWRIGHT_VERSION);
    parser.require_subcommand(1);
    bool asJson = false;
    parser.add_flag("--json", asJson, "Print the answer as JSON");
    const std::vector<Command> commands = allCommands();
    Arguments arguments;
    for (const Command& command : commands)
        declare(parser, command, arguments);
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ValidationError& error) {
        std::cerr << error.what() << '\n';
        return badInputStatus;
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : badInputStatus;
    }

    const auto chosen = std::ranges::find(commands, parser.get_subcommands().front()->get_name(), &Command::name);
    const auto answer = chosen->run(arguments);
    showProgress({});
    if (!answer) {
        std::cerr << answer.error().describe() << '\n';
        return badInputStatus;
    }
    if (asJson)
        std::cout << answer->json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    else
        std::cout << answer->text;
    return std::cout.flush() ? answer->status : badInputStatus;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return runCommandLine(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "gridwright-cli: " << error.what() << '\n';
        return badInputStatus;
    }
}
