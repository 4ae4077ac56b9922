// The commands that list the pattern gallery and run its experiments.
#include "app/cli/command.h"
#include "app/files/examples.h"
#include "widgets/platform/thread_time.h"

#include <gridwright/experiments/experiment.h>

namespace gridwright::cli {
namespace {

std::string experimentChoices() {
    std::vector<std::string_view> names(experiments().size());
    std::ranges::transform(experiments(), names.begin(), &Experiment::name);
    return listChoices(names);
}

Result<Answer> patterns(const Arguments& /*arguments*/) {
    Answer answer{nlohmann::ordered_json::array()};
    std::vector<std::vector<std::string>> rows{{"name", "scenario", "experiment", "listing", "sources"}};
    for (const GalleryEntry& entry : loadGallery()) {
        if (!entry.isPattern) continue;
        const bool measured = findExperiment(entry.name) != nullptr;
        const std::string scenario = loadLesson(QString::fromStdString(entry.lessons.front())).scenario;
        rows.push_back({entry.name, scenario, measured ? "yes" : "no", entry.listing.path, entry.excerpt.path});
        answer.json.push_back({{"name", entry.name},
                               {"scenario", scenario},
                               {"listing", entry.listing.path},
                               {"sources", nlohmann::ordered_json::array({entry.excerpt.path})},
                               {"summary", entry.summary},
                               {"experiment", measured}});
    }
    answer.text = table(rows);
    return answer;
}

Result<Answer> experiment(const Arguments& arguments) {
    const Experiment* chosen = findExperiment(arguments.at("NAME"));
    if (!chosen)
        return Error{concat("there is no experiment \"", arguments.at("NAME"), "\": expected ", experimentChoices())};
    Answer answer{nlohmann::ordered_json::array()};
    std::vector<std::vector<std::string>> rows{{"variant", std::string(chosen->sizeLabel), "value", "unit"}};
    Progress progress;
    showProgress(concat(chosen->name, ": 0%"));
    const Status status =
        runExperiment(*chosen, progress, threadTime, [&](const std::vector<Measurement>& measurements) {
            showProgress(concat(chosen->name, ": ", fixed(100 * progress.fraction(), 0), '%'));
            for (const auto& [variant, size, value, unit] : measurements) {
                answer.json.push_back({{"variant", variant}, {"size", size}, {"value", value}, {"unit", unit}});
                rows.push_back({std::string(variant), concat(size), fixed(value, 2), std::string(unit)});
            }
        });
    answer.text = table(rows);
    if (!status) {
        showProgress({});
        showNotes(std::string(chosen->name), {status.error().message});
        answer.status = 1;
    }
    return answer;
}

} // namespace

Command patternsCommand() {
    return {"patterns", "List the gallery's patterns, with their examples, listings and source files", {}, patterns};
}

Command experimentCommand() {
    return {"experiment", "Measure a pattern against its alternatives", {{"NAME", experimentChoices()}}, experiment};
}

} // namespace gridwright::cli
