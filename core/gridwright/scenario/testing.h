// The authored part of finding bugs: the conditions that runs must keep, the numbers to tune, and played runs.
#pragma once

#include <gridwright/scenario/schedule.h>

#include <map>

namespace gridwright {

enum class CheckRule : std::uint8_t { Always, Never, Eventually };
inline constexpr std::array<std::string_view, 3> checkRuleNames{"always", "never", "eventually"};

/// A condition that is tested after each tick. It never changes the run.
struct Check {
    static constexpr std::string_view kind = "check";
    static constexpr std::size_t limit = 1000;

    Id<Check> id;
    std::string name;
    CheckRule rule = CheckRule::Never;
    std::string source; ///< An expression.
    Duration within{};  ///< For `Eventually`, from the start of the run. With 0 it has until the end.

    bool operator==(const Check&) const = default;
};

/// A number with a slider. Scripts read it as a constant, unless its name is that of a type's field or stat, such as
/// "guard.speed". Then the type holds the value.
struct Parameter {
    static constexpr std::string_view kind = "parameter";
    static constexpr std::size_t limit = 200;

    Id<Parameter> id;
    std::string name;
    double value = 0;
    double low = 0;
    double high = 10;
    double step = 0;

    bool isOfType() const { return name.find('.') != std::string::npos; }
    bool operator==(const Parameter&) const = default;
};

constexpr void describeFields(Of<Parameter>, auto field) {
    constexpr Field::Range finite{-1e15, 1e15};
    describeIdAndName<Parameter>(field, "Name",
                                 "A constant for scripts, or a type's field or stat such as guard.speed");
    field(&Parameter::value, "value", finite, Field::Hidden);
    field(&Parameter::low, "min", "Minimum", "The left end of its slider", finite, Field::AlwaysSaved);
    field(&Parameter::high, "max", "Maximum", "The right end of its slider", finite, Field::AlwaysSaved);
    field(&Parameter::step, "step", "Step", "How far the slider moves at a time. With 0, a hundredth of its length",
          Field::Range{0, 1e15});
}

/// A played run that is kept as a test. Its inputs are replayed on the scenario as it is now.
struct KeptRun {
    static constexpr std::string_view kind = "test";
    static constexpr std::size_t limit = 1000;

    Id<KeptRun> id;
    std::string name;
    std::string source; ///< An expression that must hold at the end. It may be empty.
    std::uint64_t seed = 1;
    std::map<std::string, double, std::less<>> settings; ///< In place of the scenario's values, by name.
    std::map<std::string, double, std::less<>> agents;   ///< The numbers by which the inputs know placed agents.
    std::string inputs; ///< The lines of a recording, as `writePlaythrough` gives them.

    bool operator==(const KeptRun&) const = default;
};

constexpr void describeFields(Of<KeptRun>, auto field) {
    describeIdAndName<KeptRun>(field);
    field(&KeptRun::source, "expect");
    field(&KeptRun::seed, "seed", Field::Range{0, maxSeed}, Field::RangeOnRead, Field::AlwaysSaved);
    field(&KeptRun::settings, "set");
    field(&KeptRun::agents, "agents");
    field(&KeptRun::inputs, "inputs", Field::Code, Field::Required);
}

struct Testing {
    std::vector<Parameter> parameters;
    std::vector<Check> checks;
    std::vector<KeptRun> tests;

    bool operator==(const Testing&) const = default;
};

constexpr void describeFields(Of<Testing>, auto field) {
    field(&Testing::parameters, "parameters");
    field(&Testing::checks, "checks");
    field(&Testing::tests, "tests");
}

/// Gives the first fault, with its item. An expression that does not compile is allowed, so that it can be saved.
Status checkTesting(const Testing& testing);

} // namespace gridwright
