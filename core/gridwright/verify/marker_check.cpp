// Finds the names that code gives as places, as in moveTo('home'), and that no marker, agent or object has.
#include <gridwright/verify/warnings.h>

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/script/compiler/lexer.h>
#include <gridwright/script/name_check.h>
#include <gridwright/world/bindings/script_api.h>

#include <algorithm>
#include <map>
#include <span>

namespace gridwright {
namespace {

using script::Token;

struct PlaceName {
    std::string function;
    std::string name;
    int line = 0;
    int column = 0;
};

/// The API's functions that take a place, each with the number of arguments before it.
const std::map<std::string, int>& placeTakers() {
    static const auto takers = [] {
        std::map<std::string, int> found;
        for (const ScriptFunction& function : scriptFunctions()) {
            const std::string_view parameters = function.parameters;
            if (const std::size_t place = parameters.find("place"); place != std::string_view::npos)
                found.emplace(function.name, static_cast<int>(std::ranges::count(parameters.substr(0, place), ',')));
        }
        return found;
    }();
    return takers;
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

/// Finds the strings that are a whole argument of a global function that takes a place. The caller must check that no
/// script has redefined that function.
std::vector<PlaceName> findPlaceNames(const script::Program& program) {
    const std::vector<script::GlobalUse> globals = script::globalUses(program);
    std::vector<Token> tokens = script::tokenize(script::toUtf16(script::programSource(program)));
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::Comment; });
    std::vector<PlaceName> found;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& callee = tokens[i];
        const auto taker = placeTakers().find(callee.spelling);
        if (taker == placeTakers().end() || !tokens[i + 1].is("(") ||
            !std::ranges::binary_search(globals,
                                        script::GlobalUse{callee.place.line, callee.place.column, taker->first}))
            continue;
        if (const Token* name = stringArgument(std::span(tokens).subspan(i + 2), taker->second))
            found.push_back({taker->first, script::toUtf8(name->text), name->place.line, name->place.column});
    }
    return found;
}

class MarkerCheck {
public:
    MarkerCheck(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems)
        : map_(scenario.map), problems_(problems) {
        for (const Marker& marker : *map_.markers)
            names_.push_back(marker.name);
        for (const Placement& placement : scenario.world.placements)
            if (placement.count == 1) names_.push_back(placement.name);
        for (const MapItem item : plan.world->objects.all())
            names_.push_back(std::visit([](const auto* one) { return one->name; }, item));
        std::ranges::sort(names_);
        // All code sees the globals of the scripts.
        for (const PlannedCode& code : plan.scripts)
            if (code.program) redefinedForAll_.merge(script::globalsDeclared(*code.program));
    }

    void check(const PlannedCode& code) {
        if (!code.program) return;
        const script::NameSet redefined = script::globalsDeclared(*code.program);
        for (const PlaceName& use : findPlaceNames(*code.program))
            if (!redefined.contains(use.function)) check(use, code.item(), code.error.title, use.line, use.column);
    }

    /// A chart's pieces of code share their variables, and know only the lines of their elements.
    void check(const PlannedChart& chart) {
        script::NameSet redefined;
        for (const chart_tables::Machine& machine : chart.compiled->machines)
            for (const chart_tables::State& state : machine.states)
                for (const chart_tables::Data& data : state.data)
                    redefined.insert(data.name);
        std::map<std::pair<int, std::string>, PlaceName> uses; // An assignment is compiled twice.
        for (const chart_tables::Code& code : chart.compiled->codes) {
            if (!code.program) continue;
            redefined.merge(script::globalsDeclared(*code.program));
            for (const PlaceName& use : findPlaceNames(*code.program))
                uses.try_emplace({code.line, use.name}, use);
        }
        for (const auto& [where, use] : uses)
            if (!redefined.contains(use.function)) check(use, chart.chart.id, titleOf(chart.chart), where.first, 0);
    }

private:
    void check(const PlaceName& use, ItemRef item, const std::string& title, int line, int column) {
        if (redefinedForAll_.contains(use.function) || std::ranges::binary_search(names_, use.name)) return;
        const auto [fault, isNew] = faults_.try_emplace(use.name);
        if (isNew && !map_.findMarker(use.name))
            fault->second =
                concat("there is no marker, agent or object named '", use.name, '\'', didYouMean(use.name, names_));
        if (!fault->second.empty())
            problems_.push_back({Severity::Warning, {}, fault->second, item, title, line, column});
    }

    const Map& map_;
    std::vector<Diagnostic>& problems_;
    std::vector<std::string> names_; ///< Sorted.
    script::NameSet redefinedForAll_;
    std::map<std::string, std::string> faults_; ///< By name. Empty if a marker has the name in another letter case.
};

} // namespace

void addMarkerWarnings(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems) {
    MarkerCheck markers(scenario, plan, problems);
    for (const auto* list : {&plan.scripts, &plan.tasks, &plan.world->code})
        for (const PlannedCode& code : *list)
            markers.check(code);
    for (const auto& [id, chart] : plan.charts)
        markers.check(*chart);
}

} // namespace gridwright
