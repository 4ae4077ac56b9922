#include <gridwright/verify/sweep.h>

#include <gridwright/base/text.h>
#include <gridwright/verify/warnings.h>
#include <gridwright/world/planner.h>

#include <mutex>
#include <numeric>
#include <ranges>

namespace gridwright {
namespace {

/// Runs rows on one thread.
class SweepWorker {
public:
    SweepWorker(const Scenario& scenario, const PlanPtr& plan, const SweepOptions& options, const Progress& progress)
        : scenario_(scenario), base_(plan), options_(options), progress_(progress) {
        for (const std::string& measure : options.measures)
            measures_.push_back(*compileCondition(measure));
    }

    /// Nothing if it was cancelled.
    std::optional<SweepRow> run(std::size_t point, std::uint64_t seed) {
        SweepRow row{point, seed, std::vector<Observation>(measures_.size())};
        if (std::exchange(point_, point) != point) plan_ = planAt(point);
        if (!plan_) row.error = plan_.error().message;
        if (!plan_) return row;

        // Assigning keeps the maps that the last run prepared for its searches.
        run_ = Simulation(withSeed(**plan_, seed));
        run_->forgetHistory();
        const Watch watch{.onLog = [&row](const LogEntry& entry) {
            if (entry.kind == LogKind::Error && row.error.empty()) row.error = entry.describe();
        }};
        do {
            if (progress_.cancelled()) return std::nullopt;
            run_->runTick(watch);
        } while (run_->time() < options_.length && !run_->result() && row.error.empty());
        row.hash = run_->hash();
        row.tick = run_->tick();
        if (row.error.empty()) measure(row);
        return row;
    }

private:
    Result<PlanPtr> planAt(std::size_t point) const {
        Scenario scenario = scenario_;
        const Status applied = applySettings(scenario, settingsAt(options_, point));
        return applied ? Result(makePlan(scenario, *base_)) : applied.error();
    }

    void measure(SweepRow& row) {
        for (std::size_t i = 0; i < measures_.size() && row.error.empty(); ++i) {
            auto value = probe_.read(measures_[i], *run_);
            if (value)
                row.measures[i] = *std::move(value);
            else
                row.error = concat(options_.measures[i], ": ", value.error().message);
        }
        if (!row.error.empty()) std::ranges::fill(row.measures, Observation());
    }

    const Scenario& scenario_;
    const PlanPtr& base_;
    const SweepOptions& options_;
    const Progress& progress_;
    std::vector<script::ProgramPtr> measures_;
    std::optional<std::size_t> point_;
    Result<PlanPtr> plan_;
    std::optional<Simulation> run_;
    Probe probe_;
};

constexpr double normalQuantile = 1.959963984540054;

/// The 97.5% quantile of Student's t. Past the table, Fisher's expansion is right to three decimals.
double studentQuantile(std::size_t freedom) {
    constexpr std::array table{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060};
    if (freedom <= table.size()) return table[freedom - 1];
    const auto n = static_cast<double>(freedom);
    return normalQuantile + (2.372271 + (2.822499 + 2.555850 / n) / n) / n;
}

SweepEstimate estimateOf(std::size_t point, const std::vector<double>& values, bool areFlags) {
    const auto n = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
    if (areFlags) {
        const double weight = normalQuantile * normalQuantile / n;
        const double centre = (mean + weight / 2) / (1 + weight);
        const double reach = std::sqrt(weight * (mean * (1 - mean) + weight / 4)) / (1 + weight);
        return {point, values.size(), mean, std::clamp(centre - reach, 0.0, mean),
                std::clamp(centre + reach, mean, 1.0)};
    }
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    const double reach = values.size() < 2 ? 0 : studentQuantile(values.size() - 1) * std::sqrt(squares / (n - 1) / n);
    return {point, values.size(), mean, mean - reach, mean + reach};
}

} // namespace

std::optional<double> numberOf(const Observation& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
    const auto* number = std::get_if<double>(&value);
    return number && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

Result<SweepAxis> parseSweepAxis(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || text.ends_with('='))
        return Error{concat('\'', text, "' has no value: write NAME=VALUE")};
    SweepAxis axis{std::string(trimmed(text.substr(0, equals)))};
    for (const auto part : std::views::split(text.substr(equals + 1), ',')) {
        const auto value = parseSettingValue({part.begin(), part.end()});
        if (!value)
            return Error{concat(axis.name, ": ", value.error().message, "; list the values with commas, as in 1,2,3")};
        axis.values.push_back(*value);
    }
    return axis;
}

std::size_t pointCount(const SweepOptions& options) {
    std::size_t count = 1;
    for (const SweepAxis& axis : options.axes)
        count = std::min(count * axis.values.size(), maxRuns + 1);
    return count;
}

std::vector<Setting> settingsAt(const SweepOptions& options, std::size_t point) {
    std::vector<Setting> settings(options.axes.size());
    for (std::size_t i = settings.size(); i-- > 0;) {
        const auto& [name, values] = options.axes[i];
        settings[i] = {name, values[point % values.size()]};
        point /= values.size();
    }
    return settings;
}

Status checkSweep(const Scenario& scenario, const SweepOptions& options) {
    for (const SweepAxis& axis : options.axes) {
        if (const auto known = readSetting(scenario, axis.name); !known) return known.error();
        if (std::ranges::count(options.axes, axis.name, &SweepAxis::name) > 1)
            return Error{concat(axis.name, " is set twice: list its values with commas")};
    }
    for (const std::string& measure : options.measures) {
        if (const auto program = compileCondition(measure); !program)
            return Error{concat("the measure ", measure, ": ", program.error().message)};
        if (std::ranges::count(options.measures, measure) > 1) return Error{concat(measure, " is measured twice")};
    }
    if (pointCount(options) * options.seeds.value_or(Seeds()).count() > maxRuns)
        return Error{concat("a sweep can have at most ", maxRuns, " runs")};
    return {};
}

Result<std::vector<SweepRow>> sweep(const Scenario& scenario, const SweepOptions& options, Progress& progress,
                                    const std::function<void(const SweepRow&)>& onRow) {
    if (const Status sound = checkSweep(scenario, options); !sound) return sound.error();
    const Seeds seeds = options.seeds.value_or(Seeds{scenario.schedule.seed, scenario.schedule.seed});
    const PlanPtr plan = makePlan(scenario);
    for (const std::string& measure : options.measures)
        if (const Status named = checkQuotedNames(scenario, *plan, measure); !named)
            return Error{concat("the measure ", measure, ": ", named.error().message)};
    std::mutex mutex;
    std::vector<SweepRow> rows;
    std::map<std::size_t, SweepRow> early; // They wait for those before them.
    const auto deliver = [&](SweepRow row) {
        if (onRow) onRow(row);
        rows.push_back(std::move(row));
    };
    runInParallel(pointCount(options) * seeds.count(), options.jobs, progress, [&] {
        return [&, worker = std::make_shared<SweepWorker>(scenario, plan, options, progress)](std::size_t number) {
            auto row = worker->run(number / seeds.count(), seeds.first + number % seeds.count());
            if (!row) return;
            const std::scoped_lock lock(mutex);
            early.emplace(number, *std::move(row));
            while (auto next = early.extract(rows.size()))
                deliver(std::move(next.mapped()));
        };
    });
    for (auto& [number, row] : early)
        deliver(std::move(row));
    return rows;
}

std::vector<SweepEstimate> estimatesOf(std::span<const SweepRow> rows, std::size_t measure) {
    std::vector<SweepEstimate> estimates;
    for (auto row = rows.begin(); row != rows.end();) {
        const std::size_t point = row->point;
        std::vector<double> values;
        bool areFlags = true;
        for (; row != rows.end() && row->point == point; ++row) {
            if (const auto number = numberOf(row->measures[measure])) values.push_back(*number);
            areFlags &= !std::holds_alternative<double>(row->measures[measure]);
        }
        if (!values.empty()) estimates.push_back(estimateOf(point, values, areFlags));
    }
    return estimates;
}

} // namespace gridwright
