#include <gridwright/verify/playtesting/player.h>

#include <gridwright/script/compiler/lexer.h>
#include <gridwright/verify/exploring/chart_alone.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

std::set<std::string> keysMentioned(const Plan& plan) {
    std::set<std::string> keys;
    const auto note = [&](std::string_view event) {
        for (const std::string_view prefix : {"key.", "keyup."})
            if (event.starts_with(prefix) && checkName(event.substr(prefix.size())))
                keys.emplace(event.substr(prefix.size()));
        if (event == "key" || event == "keyup") keys.emplace("space"); // It takes any key.
    };
    const auto scan = [&](const script::ProgramPtr& program) {
        if (!program) return;
        for (const script::Token& token : script::tokenize(script::toUtf16(script::programSource(*program))))
            if (token.kind == script::Token::Kind::String || token.kind == script::Token::Kind::TemplateWhole)
                if (const std::string text = script::toUtf8(token.text); text.find('.') != std::string::npos)
                    note(text);
    };
    for (const auto* list : {&plan.scripts, &plan.tasks, &plan.world->code})
        for (const PlannedCode& code : *list)
            scan(code.program);
    for (const auto& [id, chart] : plan.charts) {
        std::ranges::for_each(chart->compiled->events, note);
        std::ranges::for_each(chart->compiled->codes, scan, &chart_tables::Code::program);
    }
    for (const std::string_view arrow : arrowKeys)
        keys.erase(std::string(arrow));
    return keys;
}

} // namespace

std::vector<Control> controlsOf(const Plan& plan) {
    constexpr std::size_t most = 1000;
    std::vector<Control> controls;
    if (std::ranges::any_of(plan.world->world.placements, &Placement::player)) {
        for (const std::string_view arrow : arrowKeys)
            controls.push_back({std::string(arrow), {}, true});
        for (const std::string& key : keysMentioned(plan))
            controls.push_back({key});
    } else {
        for (const auto& [id, chart] : plan.charts)
            if (!plan.world->brainCharts.contains(id))
                for (const std::string& event : eventsOf(*chart->compiled).inputs)
                    controls.push_back({event, id});
    }
    controls.resize(std::min(controls.size(), most));
    return controls;
}

Player::Player(const PlanPtr& plan, script::ProgramPtr goal, script::ProgramPtr never)
    : controls_(controlsOf(*plan)), goal_(std::move(goal)), never_(std::move(never)), start_(plan) {
    start_.runTick();
    if (!start_.history().errors.empty()) scriptError_ = start_.history().errors[0].describe();
    start_.forgetHistory();
}

Player::Ending Player::judge(const Simulation& run) {
    if (!run.hasStarted()) return Ending::None;
    for (const script::ProgramPtr* condition : {&never_, &goal_}) {
        const Result<bool> holds = *condition ? probe_.holds(*condition, run) : false;
        if (!holds) {
            fault_ = {concat(script::programSource(**condition), ": ", holds.error().message)};
            return Ending::Fault;
        }
        if (*holds) return condition == &never_ ? Ending::Caught : Ending::Goal;
    }
    return !run.result() ? Ending::None : run.result()->won ? Ending::Over : Ending::Caught;
}

Player::Ending Player::play(Simulation& run, std::span<const Press> presses, Tick until) {
    const Watch watch{.onLog = [this](const LogEntry& entry) {
        if (entry.kind == LogKind::Error && scriptError_.empty()) scriptError_ = entry.describe();
    }};
    auto next = std::ranges::upper_bound(presses, run.tick(), {}, &Press::tick);
    std::vector<Input> inputs;
    while (run.tick() < until) {
        inputs.clear();
        for (; next != presses.end() && next->tick == run.tick() + 1; ++next)
            inputs.push_back(inputOf(*next));
        run.beginTick(step(), inputs);
        run.advance(Until::TickEnd, watch);
        ++ticksPlayed_;
        if (const Ending ending = judge(run); ending != Ending::None) return ending;
    }
    return Ending::None;
}

Input Player::inputOf(Press press) const {
    const Control& control = controls_[press.control];
    if (control.chart) return SendEvent{{control.chart}, control.name};
    return AgentInput(PlayerKey{control.name, press.down});
}

Playthrough Player::playthroughOf(const Attempt& attempt) const {
    Playthrough played;
    const auto at = [&](Tick tick) -> recorded::Ticks& {
        return played.empty() || played.back().last != tick ? played.emplace_back(recorded::Ticks{tick, step()})
                                                            : played.back();
    };
    for (const Press press : attempt.presses)
        if (press.tick <= attempt.end) at(press.tick).inputs.push_back(inputOf(press));
    if (attempt.end > 0) at(attempt.end);
    return played;
}

} // namespace gridwright
