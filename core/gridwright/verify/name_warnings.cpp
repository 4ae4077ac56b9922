// Finds the names that code gives in quotes, as in moveTo('home') or openDoor('front'), and that nothing has.
#include <gridwright/verify/warnings.h>

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/script/compiler/lexer.h>
#include <gridwright/script/name_check.h>
#include <gridwright/verify/quoted_names.h>
#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/probe.h>
#include <gridwright/world/systems/world_systems.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <span>

namespace gridwright {
namespace {

using script::Token;

/// The parameters that are checked, each with what its argument should name.
constexpr auto checkedParameters =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"place", "marker, agent or object"},
                                                                  {"agent", "agent"},
                                                                  {"door", "door"},
                                                                  {"event", "event"},
                                                                  {"object", "object"},
                                                                  {"route", "route"},
                                                                  {"terrain", "terrain"},
                                                                  {"type", "type"},
                                                                  {"zone", "zone"}});
/// Only in the expressions of checks, measures and goals.
constexpr auto expressionParameters = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"state", "state"}, {"target", "agent or chart"}, {"stat", "stat"}});

struct NameUse {
    std::string function;
    std::string_view parameter;
    std::string name;
    int line = 0;
    int column = 0;
};

struct NamedArgument {
    std::string_view parameter;
    int argumentsBefore = 0;
};

/// By the name of the API's function.
using NamedArguments = std::multimap<std::string, NamedArgument>;

const NamedArguments& namedArguments() {
    static const auto all = [] {
        NamedArguments found{{"on", {"event"}}};
        for (const ScriptFunction& function : scriptFunctions())
            for (const auto& [parameter, what] : checkedParameters) {
                const std::size_t position = function.parameters.find(parameter);
                if (position == std::string_view::npos) continue;
                const std::string_view earlier = function.parameters.substr(0, position);
                const auto count = static_cast<int>(std::ranges::count(earlier, ','));
                found.emplace(function.name, NamedArgument{parameter, count});
                // A place may be two arguments.
                if (earlier.starts_with("place")) found.emplace(function.name, NamedArgument{parameter, count + 1});
            }
        return found;
    }();
    return all;
}

/// The string that is the whole of an argument, or null. `tokens` begin after the call's opening parenthesis.
const Token* stringArgument(std::span<const Token> tokens, int argumentsBefore) {
    std::size_t next = 0;
    for (int depth = 0; argumentsBefore > 0; ++next) {
        const Token& token = tokens[next];
        if (token.is("(") || token.is("[") || token.is("{") || token.kind == Token::Kind::TemplateStart) ++depth;
        if (token.is(")") || token.is("]") || token.is("}") || token.kind == Token::Kind::TemplateEnd) --depth;
        if (depth < 0 || token.kind == Token::Kind::End || (depth == 0 && token.is("..."))) return nullptr;
        if (depth == 0 && token.is(",")) --argumentsBefore;
    }
    const bool isText = tokens[next].kind == Token::Kind::String || tokens[next].kind == Token::Kind::TemplateWhole;
    const bool whole = isText && (tokens[next + 1].is(",") || tokens[next + 1].is(")"));
    return whole ? &tokens[next] : nullptr;
}

/// Finds the strings that are a whole argument of a global function that takes a name. The caller must check that no
/// script has redefined that function.
std::vector<NameUse> findNameUses(const script::Program& program, const NamedArguments& arguments = namedArguments()) {
    const std::vector<script::GlobalUse> globals = script::globalUses(program);
    std::vector<Token> tokens = script::tokenize(script::toUtf16(script::programSource(program)));
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::Comment; });
    std::vector<NameUse> found;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& callee = tokens[i];
        if (!tokens[i + 1].is("(") ||
            !std::ranges::binary_search(globals,
                                        script::GlobalUse{callee.place.line, callee.place.column, callee.spelling}))
            continue;
        for (auto [taker, end] = arguments.equal_range(callee.spelling); taker != end; ++taker)
            if (const Token* name = stringArgument(std::span(tokens).subspan(i + 2), taker->second.argumentsBefore))
                found.push_back({taker->first, taker->second.parameter, script::toUtf8(name->text), name->place.line,
                                 name->place.column});
    }
    return found;
}

/// Empty unless the event is of a key, and cannot come.
std::string faultOfKey(std::string_view event) {
    if (!event.starts_with("key.") && !event.starts_with("keyup.")) return {};
    const std::string_view key = event.substr(event.find('.') + 1);
    if (parseEnum<int>(arrowKeys, key)) return concat("'", event, "' never comes, as the arrow keys steer the player");
    if (std::ranges::none_of(key, [](char letter) { return letter >= 'A' && letter <= 'Z'; })) return {};
    return concat("'", event, "' never comes, as the names of keys are in lower case");
}

/// Only what follows the dot counts, or every short name would be near to every other.
std::string suggestEvent(std::string_view event, const std::vector<std::string>& events) {
    const std::string_view prefix = event.substr(0, event.find('.') + 1);
    std::vector<std::string> endings;
    for (const std::string& known : events)
        if (known.starts_with(prefix)) endings.push_back(known.substr(prefix.size()));
    const auto nearest = nearestName(event.substr(prefix.size()), endings);
    return nearest ? didYouMean(event, std::array{concat(prefix, *nearest)}) : "";
}

/// Those that the world declares, and every string of the scenario's code, since that may set one.
void addStatNames(const Plan& plan, std::vector<std::string>& names) {
    const auto declare = [&](const Stats& stats) {
        std::ranges::copy(std::views::keys(stats), std::back_inserter(names));
    };
    const auto scan = [&](const script::ProgramPtr& program) {
        if (!program) return;
        for (const Token& token : script::tokenize(script::toUtf16(script::programSource(*program))))
            if (token.kind == Token::Kind::String) names.push_back(script::toUtf8(token.text));
    };
    const World& world = plan.world->world;
    names.emplace_back(healthStat);
    for (const AgentType& type : world.types)
        declare(traitsOf(world, type.id).stats);
    for (const Placement& placement : world.placements)
        declare(placement.prototype.stats);
    for (const Spawner& spawner : world.spawners) {
        declare(spawner.prototype.stats);
        for (const Variation& variation : spawner.variations)
            declare(variation.stats);
    }
    for (const auto* list : {&plan.scripts, &plan.tasks, &plan.functions, &plan.world->code})
        for (const PlannedCode& code : *list)
            scan(code.program);
    for (const auto& [id, chart] : plan.charts)
        for (const chart_tables::Code& code : chart->compiled->codes)
            scan(code.program);
}

class QuotedNameCheck {
public:
    QuotedNameCheck(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems)
        : scenario_(scenario), names_(quotedNamesOf(scenario)), problems_(problems) {
        for (const HostFunction& function : plan.schedule.functions)
            redefinedForAll_.insert(function.name);
        // All code sees the globals of the scripts.
        for (const PlannedCode& code : plan.scripts)
            if (code.program) redefinedForAll_.merge(script::globalsDeclared(*code.program));
    }

    void check(const PlannedCode& code) {
        if (!code.program) return;
        const script::NameSet redefined = script::globalsDeclared(*code.program);
        for (const NameUse& use : findNameUses(*code.program))
            if (!redefined.contains(use.function)) check(use, code.item(), code.error.title, use.line, use.column);
    }

    /// A chart's pieces of code share their variables, and know only the lines of their elements.
    void check(const PlannedChart& chart) {
        script::NameSet redefined;
        for (const chart_tables::Machine& machine : chart.compiled->machines)
            for (const chart_tables::State& state : machine.states)
                for (const chart_tables::Data& data : state.data)
                    redefined.insert(data.name);
        std::map<std::pair<int, std::string>, NameUse> uses; // An assignment is compiled twice.
        for (const chart_tables::Code& code : chart.compiled->codes) {
            if (!code.program) continue;
            redefined.merge(script::globalsDeclared(*code.program));
            for (const NameUse& use : findNameUses(*code.program))
                uses.try_emplace({code.line, use.name}, use);
        }
        for (const auto& [where, use] : uses)
            if (!redefined.contains(use.function)) check(use, chart.chart.id, titleOf(chart.chart), where.first, 0);
        for (const ChartTransition& transition : chart.chart.transitions)
            for (const std::string& event : transition.events)
                check({{}, "event", event}, chart.chart.id, titleOf(chart.chart), transition.line.number, 0);
    }

    void checkExpression(const script::Program& program, const Plan& plan) {
        NamedArguments arguments = namedArguments();
        arguments.insert({{"In", {"state"}},
                          {"isIn", {"target"}},
                          {"isIn", {"state", 1}},
                          {"variable", {"target"}},
                          {"stat", {"stat"}}});
        const std::vector<NameUse> uses = findNameUses(program, arguments);
        names_["target"] = names_["agent"];
        for (const Chart& chart : scenario_.charts) {
            names_["target"].push_back(chart.name);
            std::ranges::transform(chart.states, std::back_inserter(names_["state"]), &ChartState::name);
        }
        if (std::ranges::count(uses, "stat", &NameUse::parameter) > 0) addStatNames(plan, names_["stat"]);
        for (const auto& [parameter, what] : expressionParameters)
            std::ranges::sort(names_[std::string(parameter)]);
        for (const NameUse& use : uses)
            check(use, {}, {}, use.line, use.column);
    }

private:
    void check(const NameUse& use, ItemRef item, const std::string& title, int line, int column) {
        if (redefinedForAll_.contains(use.function)) return;
        const auto [fault, isNew] = faults_.try_emplace({use.parameter, use.name});
        if (isNew) fault->second = faultOf(use.parameter, use.name);
        if (!fault->second.empty())
            problems_.push_back({Severity::Warning, {}, fault->second, item, title, line, column});
    }

    std::string faultOf(std::string_view parameter, const std::string& name) const {
        const std::vector<std::string>& names = names_.find(parameter)->second;
        if (parameter == "event")
            if (std::string fault = faultOfKey(name); !fault.empty()) return fault;
        if (parameter == "event" && name.starts_with("done.") && !std::ranges::binary_search(names, name) &&
            std::ranges::count(scenario_.schedule.functions, name.substr(5), &HostFunction::name) > 0)
            return concat("'", name, "' never comes, as that function is not an action: tick Finishes later");
        if (std::ranges::binary_search(names, name) || (parameter == "place" && scenario_.map.findMarker(name)) ||
            (parameter == "event" && mayCome(name, names)))
            return {};
        std::map<std::string_view, std::string_view> meanings(checkedParameters.begin(), checkedParameters.end());
        meanings.insert(expressionParameters.begin(), expressionParameters.end());
        return concat("there is no ", meanings.at(parameter), " named '", name, '\'',
                      parameter == "event" ? suggestEvent(name, names) : didYouMean(name, names));
    }

    /// Scripts may send events of any name, so only those of triggers and actions are doubted, and only where
    /// the scenario has triggers or functions.
    bool mayCome(std::string_view descriptor, const std::vector<std::string>& events) const {
        if (descriptor.starts_with("done.") && !scenario_.schedule.functions.empty())
            return descriptor == "done.*" || matchesEvent("done.state", descriptor) ||
                   matchesEvent("done.invoke", descriptor);
        const bool ofTrigger =
            descriptor.starts_with("entered.") || descriptor.starts_with("left.") || descriptor.starts_with("touched.");
        return !ofTrigger || (scenario_.world.zones.empty() && scenario_.world.objects.empty()) ||
               std::ranges::any_of(events, [&](const std::string& event) { return matchesEvent(descriptor, event); });
    }

    const Scenario& scenario_;
    QuotedNames names_;
    std::vector<Diagnostic>& problems_;
    script::NameSet redefinedForAll_;
    std::map<std::pair<std::string_view, std::string>, std::string> faults_; ///< By parameter and name. Empty for none.
};

} // namespace

void addNameWarnings(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems) {
    QuotedNameCheck names(scenario, plan, problems);
    for (const auto* list : {&plan.scripts, &plan.tasks, &plan.functions, &plan.world->code})
        for (const PlannedCode& code : *list)
            names.check(code);
    for (const auto& [id, chart] : plan.charts)
        names.check(*chart);
}

Status checkQuotedNames(const Scenario& scenario, const Plan& plan, std::string_view expression) {
    const auto program = compileCondition(expression);
    std::vector<Diagnostic> problems;
    if (program) QuotedNameCheck(scenario, plan, problems).checkExpression(**program, plan);
    return problems.empty() ? Status() : problems.front().error();
}

} // namespace gridwright
