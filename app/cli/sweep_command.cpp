// The command that runs a scenario over values and seeds.
#include "app/cli/command.h"
#include "app/files/disk.h"

#include <gridwright/io/reports.h>

#include <QFile>

#include <iostream>

namespace gridwright::cli {
namespace {

std::string summarise(const SweepOptions& options, const std::vector<SweepRow>& rows) {
    const auto number = [](double value) { return QString::number(value, 'g', 4).toStdString(); };
    std::vector<std::vector<std::string>> lines(1);
    std::ranges::transform(options.axes, std::back_inserter(lines[0]), &SweepAxis::name);
    lines[0].insert(lines[0].end(), {"runs", "errors"});
    const std::size_t firstMeasure = lines[0].size();
    lines[0].insert(lines[0].end(), options.measures.begin(), options.measures.end());
    for (auto first = rows.begin(); first != rows.end();) {
        const std::span own(first, std::ranges::upper_bound(rows, first->point, {}, &SweepRow::point));
        std::vector<std::string>& line = lines.emplace_back();
        for (const Setting& setting : settingsAt(options, first->point))
            line.push_back(concat(setting.value));
        const auto errors = std::ranges::count_if(own, [](const SweepRow& row) { return !row.error.empty(); });
        line.insert(line.end(), {concat(own.size()), concat(errors)});
        line.resize(firstMeasure + options.measures.size(), "-");
        for (std::size_t measure = 0; measure < options.measures.size(); ++measure)
            for (const auto& [point, count, mean, low, high] : estimatesOf(own, measure))
                line[firstMeasure + measure] =
                    number(mean) + (count > 1 ? concat(" (", number(low), " to ", number(high), ')') : "");
        first += std::ssize(own);
    }
    std::string text = table(lines);
    if (!options.measures.empty())
        text += "\nEach is a mean, with its 95% confidence interval. --csv and --json give every run.\n";
    if (const auto bad = std::ranges::find_if(rows, [](const SweepRow& row) { return !row.error.empty(); });
        bad != rows.end())
        text += concat("\nThe first error is with seed ", bad->seed, options.axes.empty() ? "" : " and ",
                       describeSettings(settingsAt(options, bad->point)), ": ", bad->error, '\n');
    return text;
}

Result<Answer> runSweep(const Arguments& arguments) {
    if (!arguments.contains("--for")) return Error{"sweep needs --for, as in --for 60s"};
    if (const Status usable = checkOutput(arguments, "--csv"); !usable) return usable.error();
    const auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    SweepOptions options{
        *durationOption(arguments, "--for"), seedsOption(arguments), {}, valuesOf(arguments, "--measure")};
    readNumber(arguments, "--jobs", options.jobs);
    for (const std::string& text : valuesOf(arguments, "--set"))
        options.axes.push_back(*parseSweepAxis(text));
    if (const Status sound = checkSweep(*scenario, options); !sound)
        return inFile(QString::fromStdString(arguments.at("FILE")), sound.error());

    // Each row goes to the file as it comes, so that even a killed sweep keeps those that it has.
    QFile csv(QString::fromStdString(arguments.contains("--csv") ? arguments.at("--csv") : ""));
    bool written = true;
    const auto write = [&](const std::string& line) {
        written = written && csv.write(line.data(), std::ssize(line)) == std::ssize(line);
    };
    const auto unwritten = [&] { return inFile(csv.fileName(), {csv.errorString().toStdString()}); };
    if (arguments.contains("--csv") && !csv.open(QFile::WriteOnly | QFile::Unbuffered)) return unwritten();
    if (csv.isOpen()) write(sweepCsvHeader(options));
    Result<std::vector<SweepRow>> swept;
    const bool finished = withInterrupt("sweeping", [&](Progress& progress) {
        swept = sweep(*scenario, options, progress, [&](const SweepRow& row) {
            if (csv.isOpen()) write(sweepCsvLine(options, row));
        });
    });

    if (!swept) return inFile(QString::fromStdString(arguments.at("FILE")), swept.error());
    const std::vector<SweepRow>& rows = *swept;
    const bool isClean = std::ranges::all_of(rows, &std::string::empty, &SweepRow::error);
    if (!finished)
        std::cerr << concat("The sweep was interrupted. These are the ", rows.size(), " runs that had finished.\n");
    if (!written) std::cerr << unwritten().describe() << '\n';
    return Answer{nlohmann::ordered_json::parse(writeSweepJson(options, rows)), summarise(options, rows),
                  !written              ? 2
                  : finished && isClean ? 0
                                        : 1};
}

} // namespace

Command sweepCommand() {
    return {"sweep",
            "Run a scenario for each combination of values and seeds, on all cores, and measure the end of each run",
            {{"FILE", "A scenario"},
             {"--for", "Simulated time of each run, unless its game ends sooner; required", "DURATION", checkDuration},
             seedsParameter(),
             {"--set", "The values of a parameter, or of a type's field or stat, as in guard.speed=1,2,3", "NAME=V,V",
              [](const std::string& text) { return parseSweepAxis(text).error().message; }, true},
             {"--measure", "An expression to read at the end of each run, such as won()", "EXPR", checkCondition, true},
             jobsParameter(),
             {"--csv", "Write a line for each run, as it finishes", "OUT"}},
            runSweep};
}

} // namespace gridwright::cli
