#include <gridwright/chart/runtime/chart_note.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/model/chart_text.h>

namespace gridwright {

std::string describeNote(const Chart& chart, const ChartNote& note) {
    const auto arrow = [&](TransitionId id) -> std::string {
        const ChartTransition* transition = note.invoked ? nullptr : findById(chart.transitions, id);
        if (!transition) return "a transition of an invoked chart";
        const std::string source = describeState(*findById(chart.states, transition->source));
        return transition->targets.empty() ? "a transition inside " + source
                                           : concat(source, " → ", joinWords(transition->targets));
    };
    switch (note.kind) {
    case ChartNote::Kind::Log:
    case ChartNote::Kind::Halted: return note.text;
    case ChartNote::Kind::Error: return Error{note.text, note.line}.describe();
    case ChartNote::Kind::Event: return isTimerEvent(note.text) ? "a timer ran out" : "event " + note.text;
    case ChartNote::Kind::Exited: return "exited " + note.text;
    case ChartNote::Kind::Taken: return "took " + arrow(note.transition);
    case ChartNote::Kind::Entered: return "entered " + note.text;
    case ChartNote::Kind::NoMatch: return "no active state has a transition for " + note.text;
    case ChartNote::Kind::GuardFalse: return concat(arrow(note.transition), " did not fire: ", note.text);
    case ChartNote::Kind::Lost: return concat(arrow(note.transition), " did not fire: ", arrow(note.winner), " won");
    case ChartNote::Kind::Finished: return "finished in " + note.text;
    }
    return {};
}

} // namespace gridwright
