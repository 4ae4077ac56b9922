// What is done with an exploration's result: putting it into words, and playing a finding in the scenario.
#include <gridwright/verify/explore.h>

#include <gridwright/base/text.h>

namespace gridwright {

std::string Exploration::describeVerdict() const {
    const std::string count = concat(states, states == 1 ? " state" : " states");
    if (!holds) return concat("Undecided after ", count, ": ", joinWords(doubts, "; "), '.');
    if (!*holds) return concat("Refuted: there is a way to break ", findings.front().text, '.');
    if (conditions.empty()) return concat("Explored all ", count, ". There was no condition to prove.");
    return concat("Proved in all ", count, " of the chart as a whole: ", joinWords(conditions, "; "), '.');
}

std::string Exploration::describeScope() const {
    std::string text = "The chart ran alone, with ";
    text += events.empty()
                ? "no event from outside."
                : concat("these events in any order, at any moment between timers: ", joinWords(events, ", "), '.');
    if (!eventsLeftOut.empty()) text += concat(" Not sent from outside: ", joinWords(eventsLeftOut, ", "), '.');
    if (!conditions.empty()) text += " Conditions were tested whenever it was idle and no timer was due.";
    if (!checksLeftOut.empty())
        text += concat(" Not tested, as they need a run: ", joinWords(checksLeftOut, ", "), '.');
    return text;
}

/// A tick ends at each moment at which something happens, so the run has the very times of the inputs.
Playthrough playthroughOf(const Scenario& scenario, Id<Chart> chart, std::span<const ChartInput> inputs) {
    const Duration step = scenario.schedule.loop.step();
    Playthrough played;
    Tick tick = 0;
    std::vector<Input> waiting;
    const auto add = [&](Tick count, Duration length) {
        if (count > 0 && !waiting.empty()) {
            played.push_back({++tick, length, std::exchange(waiting, {})});
            --count;
        }
        if (count > 0) played.push_back({tick += count, length});
    };
    for (const ChartInput& input : inputs) {
        if (!input.wait) {
            waiting.emplace_back(SendEvent{{chart}, input.event, input.json});
            continue;
        }
        add(*input.wait / step, step);
        add(*input.wait % step == Duration{} ? 0 : 1, *input.wait % step);
    }
    add(waiting.empty() ? 0 : 1, Duration(1));
    return played;
}

} // namespace gridwright
