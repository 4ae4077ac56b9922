// The command that runs checks, kept runs and recordings for continuous integration.
#include "app/cli/command.h"
#include "app/files/disk.h"
#include "app/files/run_files.h"

#include <gridwright/base/stopwatch.h>
#include <gridwright/io/reports.h>

#include <iostream>

namespace gridwright::cli {
namespace {

struct TestedFile {
    TestReport report;
    std::vector<Chart> charts;
};

Result<TestedFile> testRunFile(const QString& path) {
    if (!hasSuffix(path, recordingSuffix)) return inFile(path, {"a save game cannot be tested: give a recording"});
    Result<TestedFile> tested;
    withProgress("testing", [&](Progress& progress) {
        RecordingFile file(path);
        auto entries = file.readFirst(progress);
        if (!entries || file.damage()) {
            tested = entries ? *file.damage() : entries.error();
            return;
        }
        tested->report = testRecording(*std::move(entries), tested->charts, progress);
        if (TestResult& replay = tested->report.results.front(); replay.passed && file.endsInMidLine()) {
            replay.passed = false;
            replay.message = concat("it was cut short in the middle of a line, after tick ", replay.tick);
        }
    });
    return tested;
}

Result<TestedFile> testFile(Arguments arguments, const std::string& file) {
    if (const QString path = QString::fromStdString(file); isRunFile(path)) {
        if (arguments.contains("--set") || arguments.contains("--seeds"))
            std::cerr << file << ": a recording is replayed with its own seed and values\n";
        return testRunFile(path);
    }
    arguments["FILE"] = file;
    const auto scenario = openWithSettings(arguments);
    if (!scenario) return scenario.error();
    TestOptions options{durationOption(arguments, "--for"), seedsOption(arguments)};
    readNumber(arguments, "--jobs", options.jobs);
    TestedFile tested{.charts = scenario->charts};
    withProgress("testing", [&](Progress& progress) {
        tested.report = testScenario(*scenario, playthroughsOf(*scenario), options, progress);
    });
    return tested;
}

std::string describeCoverage(const std::string& file, const TestedFile& tested) {
    std::string text;
    for (const Chart& chart : tested.charts)
        if (const auto found = tested.report.unreached.find(chart.id); found != tested.report.unreached.end()) {
            const UnreachedParts& parts = found->second;
            text += concat(file, ", ", titleOf(chart), ": ", describeReached(parts), '\n');
            text += listed("state never entered", nameStates(chart, parts));
            text += listed("transition never taken", nameTransitions(chart, parts));
        }
    return text;
}

Result<Answer> runTests(const Arguments& arguments) {
    if (const Status usable = checkOutput(arguments, "--junit"); !usable) return usable.error();
    Answer answer{nlohmann::ordered_json::array()};
    std::vector<TestSuite> suites;
    std::vector<std::vector<std::string>> rows;
    std::string coverage;
    for (const std::string& file : valuesOf(arguments, "FILE")) {
        const Stopwatch stopwatch;
        auto tested = testFile(arguments, file);
        if (!tested) { // The other files are still tested.
            std::cerr << tested.error().describe() << '\n';
            tested = TestedFile{{{{"opens", false, tested.error().describe()}}}};
            answer.status = 2;
        }
        coverage += describeCoverage(file, *tested);
        for (const TestResult& result : tested->report.results) {
            answer.json.push_back({{"name", result.name},
                                   {"passed", result.passed},
                                   {"time", toSeconds(result.time)},
                                   {"message", result.message},
                                   {"file", file},
                                   {"seed", result.seed},
                                   {"tick", result.tick},
                                   {"failed_seeds", result.failedSeeds}});
            rows.push_back({result.passed ? "passed" : "FAILED", file, result.name, result.message});
            answer.status = std::max(answer.status, result.passed ? 0 : 1);
        }
        suites.push_back({file, std::move(tested->report.results), stopwatch.seconds()});
    }
    const auto failed = std::ranges::count(rows, "FAILED", [](const auto& row) { return row.front(); });
    answer.text = concat(table(rows), coverage.empty() ? "" : "\n", coverage, '\n', std::ssize(rows) - failed,
                         " passed, ", failed, " failed.\n");
    if (!arguments.contains("--junit")) return answer;
    const Status written = writeFile(QString::fromStdString(arguments.at("--junit")), writeJUnit(suites));
    return written ? Result(std::move(answer)) : written.error();
}

} // namespace

Command testCommand() {
    return {"test",
            "Run scenarios' checks and kept runs, and replay recordings",
            {{"FILE", "Scenarios and recordings", "TEXT", {}, true},
             {"--for", "Simulated time of each run with no input; by default 60s, or the longest check's", "DURATION",
              checkDuration},
             seedsParameter(),
             settingParameter(),
             jobsParameter(),
             {"--junit", "Also write the results as JUnit XML", "OUT"}},
            runTests};
}

} // namespace gridwright::cli
