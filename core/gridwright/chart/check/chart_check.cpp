#include <gridwright/chart/check/chart_check.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/check/flow_check.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/model/chart_text.h>
#include <gridwright/script/program.h>

#include <set>
#include <span>

namespace gridwright {
namespace {

using Kind = Diagnostic::Kind;

/// Each list is of words with a space on either side.
struct Rule {
    std::string_view element;
    std::string_view attributes;
    std::string_view required;
    std::string_view children;
};

constexpr std::string_view actionElements = " raise if foreach log assign script send cancel ";
constexpr std::array<Rule, 26> rules{{
    {"scxml", " datamodel binding ", "", " datamodel script "},
    {"state", "", "", " onentry onexit datamodel invoke "},
    {"parallel", "", "", " onentry onexit datamodel invoke "},
    {"final", "", "", " onentry onexit donedata "},
    {"initial", "", "", ""},
    {"history", " type ", "", ""},
    {"transition", " type ", "", actionElements},
    {"onentry", "", "", actionElements},
    {"onexit", "", "", actionElements},
    {"finalize", "", "", actionElements},
    {"raise", " event ", " event ", ""},
    {"if", " cond ", " cond ", " raise if foreach log assign script send cancel elseif else "},
    {"elseif", " cond ", " cond ", ""},
    {"else", "", "", ""},
    {"foreach", " array item index ", " array item ", actionElements},
    {"log", " label expr ", "", ""},
    {"datamodel", "", "", " data "},
    {"data", " id src expr ", " id ", ""},
    {"assign", " location expr ", " location ", ""},
    {"donedata", "", "", " content param "},
    {"content", " expr ", "", ""},
    {"param", " name expr location ", " name ", ""},
    {"script", " src ", "", ""},
    {"send", " event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr namelist ", "",
     " content param "},
    {"cancel", " sendid sendidexpr ", "", ""},
    {"invoke", " type typeexpr src srcexpr id idlocation namelist autoforward ", "", " content param finalize "},
}};

bool listed(std::string_view list, std::string_view word) {
    return list.find(concat(' ', word, ' ')) != std::string_view::npos;
}

const Rule& ruleFor(std::string_view element) {
    return *std::ranges::find(rules, element, &Rule::element);
}

/// A chart that is written inside an `<invoke>`, with the part of the outermost chart that holds it.
struct Invoked {
    Markup root;
    StateId state;
    TransitionId transition;
};

/// Checks what can be seen in one state or transition at a time.
class Checker {
public:
    /// `top` holds the files, also for the charts that are written inside it. Those that it meets are added to
    /// `invoked`.
    Checker(const Chart& chart, const Chart& top, const script::OuterNames& outer, std::vector<Invoked>& invoked)
        : chart_(chart), top_(top), outer_(outer), invoked_(invoked), index_(chart) {}

    std::vector<Diagnostic> run() {
        for (int state = 0; state < index_.size(); ++state) {
            state_ = chart_.states[state].id;
            transition_ = {};
            checkState(state);
            for (const int transition : index_.transitionsFrom(state))
                checkTransition(state, chart_.transitions[transition]);
        }
        state_ = chart_.root().id;
        transition_ = {};
        for (const ChartLamp& lamp : chart_.lamps)
            checkCode(lamp.expression, script::SourceKind::Expression, concat("the lamp \"", lamp.label, '"'), {});
        checkNames();
        checkFlow(chart_, index_, faults_);
        return std::move(faults_);
    }

private:
    /// Where a piece of code stands.
    struct Site {
        std::string place;
        StateId state;
        TransitionId transition;
        int line = 0;
    };

    void report(Kind kind, SourceLine line, std::string message) {
        faults_.push_back(chartFault(kind, std::move(message), state_, transition_, line.number));
    }

    void checkState(int position) {
        const ChartState& state = chart_.states[position];
        const std::string name = describeState(state);
        const std::string_view element = elementName(state.kind);
        if (!state.name.empty() && index_.find(state.name) != position)
            report(Kind::RepeatedName, state.line, concat("another state is already called \"", name, '"'));
        if (splitWords(state.name).size() > 1)
            report(Kind::BadValue, state.line, concat("no transition can name \"", name, "\", as it has a space"));
        if (const StateKind above = chart_.states[std::max(index_.parent(position), 0)].kind;
            position > 0 && !canContain(above, state.kind))
            report(Kind::BadStructure, state.line,
                   concat('<', element, "> cannot stand in <", elementName(above), '>'));
        checkTargets(state.initial, position, state.line, concat("the initial state of ", name));
        if (isHistory(state.kind) && index_.transitionsFrom(position).empty()) {
            // The standard asks for one, but Qt Creator saves charts without.
            report(Kind::NoHistoryDefault, state.line,
                   concat(name, " has no default transition, so it leads to where ",
                          describeState(chart_.states[index_.parent(position)]), " starts until that has been left"));
        } else if (isPseudoState(state.kind)) {
            const auto& own = index_.transitionsFrom(position);
            if (own.size() != 1 || !chart_.transitions[own[0]].eventless() ||
                !chart_.transitions[own[0]].condition.empty() || chart_.transitions[own[0]].targets.empty())
                report(Kind::BadStructure, state.line,
                       concat(name, " needs exactly one transition, with a target and no event or condition"));
        }
        if (state.kind == StateKind::Initial && !chart_.states[index_.parent(position)].initial.empty())
            report(Kind::BadStructure, state.line, "a state cannot have both an initial attribute and an <initial>");
        checkAttributes(ruleFor(element), state.attributes, state.line);
        checkChildren(ruleFor(element), state.content);
    }

    void checkTargets(const std::vector<std::string>& names, int container, SourceLine line, const std::string& role) {
        for (const std::string& name : names) {
            if (index_.find(name) == ChartIndex::none)
                report(Kind::MissingTarget, line, concat(role, ", \"", name, "\", does not exist"));
            else if (!index_.isInside(index_.find(name), container))
                report(Kind::BadStructure, line,
                       concat(role, ", \"", name, "\", is not inside ", describeState(chart_.states[container])));
        }
        std::vector<int> states = index_.find(names);
        std::ranges::sort(states);
        for (std::size_t i = 1; i < states.size(); ++i)
            if (index_.areExclusive(chart_, states[i - 1], states[i]))
                report(Kind::BadStructure, line,
                       concat(chart_.states[states[i - 1]].name, " and ", chart_.states[states[i]].name,
                              " cannot be active together"));
    }

    void checkTransition(int source, const ChartTransition& transition) {
        transition_ = transition.id;
        const ChartState& state = chart_.states[source];
        if (state.kind == StateKind::Root || state.kind == StateKind::Final)
            report(Kind::BadStructure, transition.line,
                   concat("no transition can leave <", elementName(state.kind), '>'));
        checkTargets(transition.targets, isPseudoState(state.kind) ? index_.parent(source) : 0, transition.line,
                     concat("the target of a transition from ", describeState(state)));
        if (!transition.condition.empty())
            checkCode(transition.condition, script::SourceKind::Expression, "the condition", transition.line);
        checkAttributes(ruleFor("transition"), transition.attributes, transition.line);
        checkChildren(ruleFor("transition"), transition.actions);
    }

    void checkAttributes(const Rule& rule, const MarkupAttributes& attributes, SourceLine line) {
        for (const std::string& name : splitWords(rule.required))
            if (!attributes.has(name))
                report(Kind::BadStructure, line, concat('<', rule.element, "> needs the attribute \"", name, '"'));
        for (const auto& [name, value] : attributes.items) {
            if (name == "xmlns" || name.find(':') != std::string::npos) continue;
            if (!listed(rule.attributes, name))
                report(Kind::UnknownAttribute, line, concat('<', rule.element, "> has no attribute \"", name, '"'));
            else if (attributes.has(name + "expr") || attributes.has(name + "location"))
                report(Kind::BadStructure, line, concat('<', rule.element, "> gives \"", name, "\" in two ways"));
            else
                checkValue(rule.element, name, value, line);
        }
    }

    void checkValue(std::string_view element, const std::string& name, const std::string& value, SourceLine line) {
        const std::string place = concat("the ", name, " of <", element, '>');
        const auto require = [&](bool good, std::string_view expected) {
            if (!good) report(Kind::BadValue, line, concat(place, " is \"", value, "\", but must be ", expected));
        };
        if (name == "cond" || name == "array" || (name.ends_with("expr") && !trimmed(value).empty()))
            checkCode(value, script::SourceKind::Expression, place, line);
        if (name.ends_with("location")) checkCode(value, script::SourceKind::Location, place, line);
        if (name == "item" || name == "index") require(script::isVariableName(value), "a variable's name");
        if (name == "item" || name == "index") names_.declared.insert(value);
        if (name == "namelist")
            for (const std::string& variable : splitWords(value))
                checkCode(variable, script::SourceKind::Expression, place, line);
        if (name == "id" && element == "data") names_.declared.emplace(trimmed(value));
        if (name == "delay") require(parseDelay(value).has_value(), "a time such as 250ms or 2s");
        if (name == "binding") require(listed(" early late ", value), "early or late");
        if (name == "autoforward") require(listed(" true false ", value), "true or false");
        if (name == "datamodel") require(listed(" ecmascript null ", value), "ecmascript or null");
        if (name == "type" && element == "history") require(listed(" shallow deep ", value), "shallow or deep");
        if (name == "type" && element == "transition")
            require(listed(" internal external ", value), "internal or external");
        if (name == "id" && element == "data" && !variables_.insert(value).second)
            report(Kind::RepeatedName, line, concat("another variable is already called \"", value, '"'));
        if (name != "src") return;
        const auto path = resolveSource(value);
        const ChartFile* file = path ? top_.file(*path) : nullptr;
        if (!file)
            report(Kind::MissingFile, line,
                   concat('"', value, path ? "\" could not be read" : "\" is not in or under the chart's folder"));
        else if (element == "script")
            checkCode(file->text, script::SourceKind::Script, *path, line);
        else if (element == "invoke")
            require(file->document && file->document->name == "scxml", "an SCXML file");
    }

    void checkCode(std::string_view code, script::SourceKind kind, const std::string& place, SourceLine line) {
        const auto program = script::compile(code, {.kind = kind});
        if (!program) {
            // What it would declare is unknown, so any use of a name might be right.
            knowsAllNames_ &= kind != script::SourceKind::Script;
            return report(
                Kind::BadExpression, line,
                concat(place, " does not compile: ",
                       kind == script::SourceKind::Script ? program.error().describe() : program.error().message));
        }
        programs_.push_back(*program);
        sites_.push_back({place, state_, transition_, line.number});
    }

    void checkNames() {
        if (!knowsAllNames_) return;
        names_.declared.insert({"In", "_event", "_ioprocessors", "_name", "_sessionid"});
        for (const ChartState& state : chart_.states)
            names_.quoted.insert(state.name);
        for (const script::UndeclaredName& name : script::findUndeclared(programs_, outer_, std::move(names_))) {
            const Site& site = sites_[name.program];
            faults_.push_back(chartFault(Kind::UndeclaredName, concat("in ", site.place, ", ", name.describe()),
                                         site.state, site.transition, site.line));
        }
    }

    void checkChildren(const Rule& parent, const std::vector<Markup>& nodes) {
        for (const Markup& node : nodes) {
            if (!node.isScxml()) continue;
            if (!listed(parent.children, node.name)) {
                report(Kind::BadStructure, node.line,
                       concat('<', node.name, "> cannot stand in <", parent.element, '>'));
                continue;
            }
            const Rule& rule = ruleFor(node.name);
            checkAttributes(rule, node.attributes, node.line);
            if (node.name == "script") checkCode(node.innerText(), script::SourceKind::Script, "the script", node.line);
            if (!holdsValue(node))
                checkChildren(rule, node.children);
            else if (const Markup* inner = node.child("scxml"))
                invoked_.push_back({*inner, state_, transition_});
        }
    }

    const Chart& chart_;
    const Chart& top_;
    const script::OuterNames& outer_;
    std::vector<Invoked>& invoked_;
    ChartIndex index_;
    std::vector<Diagnostic> faults_;
    std::set<std::string> variables_;
    script::OuterNames names_;
    bool knowsAllNames_ = true;
    std::vector<script::ProgramPtr> programs_;
    std::vector<Site> sites_; ///< One for each program.
    StateId state_;
    TransitionId transition_;
};

/// Finds XInclude's elements. Other tools' elements do nothing by design, but one of these stands for a missing part.
class IncludeFinder {
public:
    explicit IncludeFinder(std::vector<Diagnostic>& faults) : faults_(faults) {}

    void search(const Chart& chart) {
        for (const ChartState& state : chart.states)
            search(state.attributes, state.content, state.id, {});
        for (const ChartTransition& transition : chart.transitions)
            search(transition.attributes, transition.actions, transition.source, transition.id);
    }

private:
    static bool isXInclude(std::string_view uri) { return uri.ends_with("/XInclude"); }

    void declare(const MarkupAttributes& attributes) {
        for (const auto& [name, value] : attributes.items)
            if (name.starts_with("xmlns:") && isXInclude(value)) names_.insert(name.substr(6) + ":include");
    }

    void search(const MarkupAttributes& parent, const std::vector<Markup>& nodes, StateId state,
                TransitionId transition) {
        declare(parent);
        for (const Markup& node : nodes) {
            declare(node.attributes);
            if (names_.contains(node.name) || (node.name == "include" && isXInclude(node.attributes["xmlns"])))
                faults_.push_back(chartFault(Kind::NotIncluded,
                                             concat('<', node.name, "> is not expanded, so the chart runs without \"",
                                                    node.attributes["href"], "\": put its contents here"),
                                             state, transition, node.line.number));
            else
                search({}, node.children, state, transition);
        }
    }

    std::vector<Diagnostic>& faults_;
    std::set<std::string> names_{"xi:include"};
};

} // namespace

std::vector<Diagnostic> checkChart(const Chart& chart, const script::OuterNames& outer) {
    std::vector<Invoked> invoked;
    std::vector<Diagnostic> faults = Checker(chart, chart, outer, invoked).run();
    IncludeFinder(faults).search(chart);
    // One at a time, since each holds a copy of all that is nested in it.
    while (!invoked.empty()) {
        auto [root, state, transition] = std::move(invoked.back());
        invoked.pop_back();
        const int line = root.line.number;
        const Result<Chart> inner = chartFromMarkup(std::move(root));
        if (!inner) {
            faults.push_back(chartFault(Kind::BadStructure, inner.error().message, state, transition, line));
            continue;
        }
        const std::size_t known = invoked.size();
        for (const Diagnostic& fault : Checker(*inner, chart, outer, invoked).run())
            faults.push_back(
                chartFault(fault.kind, "in the invoked chart, " + fault.message, state, transition, fault.line));
        for (Invoked& nested : std::span(invoked).subspan(known)) {
            nested.state = state;
            nested.transition = transition;
        }
    }
    for (Diagnostic& fault : faults) {
        fault.item = chart.id;
        fault.title = titleOf(chart);
    }
    std::ranges::stable_sort(faults, {},
                             [](const Diagnostic& fault) { return std::pair(!fault.isError(), fault.line); });
    return faults;
}

} // namespace gridwright
