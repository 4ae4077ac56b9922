#include "widgets/verify/verify_docks.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"
#include "widgets/verify/reached_charts.h"

#include <gridwright/verify/exploring/chart_alone.h>

#include <QComboBox>

namespace gridwright {
namespace {

Result<std::size_t> parseStateLimit(std::string_view text) {
    const auto limit = parseNumber<std::size_t>(text);
    if (limit && *limit >= 1 && *limit <= ExploreOptions::largestLimit) return *limit;
    return Error{concat("expected a whole number from 1 to ", ExploreOptions::largestLimit)};
}

} // namespace

ExploreDock::ExploreDock(Document& document, ReachedCharts& charts)
    : VerifyPanel(document, "explore",
                  {tr("E&xplore Chart"), tr("Try every order and timing of the chart's events"), "play", Qt::Key_F7},
                  tr("Tries every order and timing of a chart's events. It proves that a condition never holds, or "
                     "gives the shortest way to it. It also finds dead ends, endless loops, and states that nothing "
                     "can reach.")),
      charts_(charts), table_(makeResultList(
                           tr("Findings"), [this] { return findings_.size(); },
                           [this](int row) {
                               return sentence(concat(findingKindNames[static_cast<std::size_t>(findings_[row].kind)],
                                                      ": ", findings_[row].text));
                           },
                           [this](int row) {
                               return findings_[row].inputs.empty()
                                          ? tr("at the start")
                                          : tr("after %1").arg(toQt(writeChartInputs(findings_[row].inputs)).left(400));
                           },
                           [](int /*row*/) { return verdictIcon(false); })) {
    addRow(tr("Chart"), charts.makeChooser(), tr("The chart to explore"));
    never_ = addField(tr("Never"), tr("the checks, or as in In('A') && In('B')"),
                      tr("What must never hold. If it is empty, the scenario's checks about this chart are proved"));
    events_ = addField(tr("Events"), tr("those that it takes and never sends"),
                       tr("The events that may come, as in go,stop,hit={\"n\":9}"));
    limit_ = addField(tr("Limit"), tr("%1 states").arg(ExploreOptions().limit),
                      tr("Past this many states, the result is undecided"));
    table_->setToolTip(tr("Click a finding to open its run"));
    onRowChosen(*table_, [this](int row) { openFinding(findings_[row]); });
    finishLayout(table_);
}

Result<VerifyPanel::Work> ExploreDock::prepare() {
    const Chart* chart = findById(scenario().charts, charts_.chart());
    if (!chart) return Error{"the scenario has no chart: draw one in Machines"};
    const auto events = read(events_, parseChartInputs);
    if (!events) return events.error();
    const auto limit = read(limit_, parseStateLimit);
    if (!limit) return limit.error();
    const ExploreOptions options{textOf(never_), *events, limit->value_or(ExploreOptions().limit)};
    return Work([this, whole = scenario(), id = chart->id, options](Progress& progress) {
        return [this, id, found = explore(whole, *findById(whole.charts, id), options, progress)] {
            showExploration(id, found);
        };
    });
}

void ExploreDock::clear() {
    findings_.clear();
    table_->refresh();
}

void ExploreDock::showExploration(Id<Chart> chart, const Result<Exploration>& found) {
    if (!found) return say(sentence(found.error().message), true);
    explored_ = chart;
    findings_ = found->findings;
    table_->refresh();
    QString detail = toQt(found->describeScope());
    if (found->holds != false) detail += '\n' + sentence(describeReached(found->unreached));
    if (found->deadEnds > Exploration::maxFindingsOfAKind)
        detail += '\n' + tr("There are %L1 dead ends.").arg(found->deadEnds);
    if (!findings_.empty() && isBrain(scenario(), chart))
        detail += '\n' + tr("Only agents run this chart, so these inputs cannot be opened as a run.");
    say(toQt(found->describeVerdict()), found->holds != true, detail);
    charts_.setUnreached(found->holds == false ? ReachedCharts::Unreached()
                                               : ReachedCharts::Unreached{{chart, found->unreached}},
                         found->holds ? tr("cannot be reached") : tr("not reached yet"));
}

void ExploreDock::openFinding(const Finding& finding) {
    if (!findById(scenario().charts, explored_) || isBrain(scenario(), explored_)) return;
    Playthrough played = playthroughOf(scenario(), explored_, finding.inputs);
    const Tick last = played.empty() ? 0 : played.back().last;
    open({std::move(played), last}, explored_);
}

} // namespace gridwright
