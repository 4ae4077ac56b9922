#include "faults.h"

#include <gridwright/io/reports.h>
#include <gridwright/io/scenario_json.h>

using namespace gridwright;
using namespace gridwright::c;

namespace {

std::vector<std::string> textsOf(const char* const* texts, std::size_t count, const char* name) {
    std::vector<std::string> all;
    all.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        all.emplace_back(notNull(notNull(texts, name)[i], name));
    return all;
}

} // namespace

gw_status gw_sweep(const char* text, size_t size, const gw_sweep_options* options, const char** rows) {
    return guarded([&] {
        thread_local std::string json;
        notNull(rows, "rows");
        const auto length = fromSeconds(notNull(options, "options")->seconds);
        require(length.has_value(), "the seconds must be from 0 to a billion");
        require(options->jobs >= 0 && options->jobs <= maxJobs, "the jobs must be from 0 to 1024");
        SweepOptions chosen{.length = *length,
                            .measures = textsOf(options->measures, options->measure_count, "measures"),
                            .jobs = options->jobs};
        if (options->seeds) chosen.seeds = valueOf(parseSeeds(options->seeds));
        for (const std::string& values : textsOf(options->settings, options->setting_count, "settings"))
            chosen.axes.push_back(valueOf(parseSweepAxis(values)));
        const Scenario scenario = valueOf(readScenario(bytesOf(text, size, "text")), GW_BAD_DATA);
        Progress progress;
        json = writeSweepJson(chosen, valueOf(sweep(scenario, chosen, progress)));
        *rows = json.c_str();
    });
}
