#include "widgets/verify/verify_docks.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QLineEdit>

namespace gridwright {

PlaytestDock::PlaytestDock(Document& document)
    : VerifyPanel(document, "playtest",
                  {tr("Pla&ytest"), tr("Search the player's inputs for a way to the goal"), "play", Qt::Key_F9},
                  tr("Plays the game over and over, going back to situations that were new, until it reaches the goal. "
                     "The map then shows where it was caught or stuck.")),
      goal_(addField(tr("Goal"), tr("won()"), tr("An expression that is true once the player has succeeded"))),
      never_(addField(tr("Never"), tr("as in isIn('Ada', 'Chase')"),
                      tr("An expression that must not be true on the way. Losing the game always ends a way"))),
      budget_(addField(tr("Budget"), tr("60s"), tr("How long to search, in real time"))),
      table_(makeResultList(
          tr("Ways"), [this] { return rows_.size(); }, [this](int row) { return rows_[row].title; },
          [this](int row) { return rows_[row].detail; },
          [this](int row) { return verdictIcon(rows_[row].way == &test_.way); })) {
    table_->setToolTip(tr("Click a row to open its run at the end. Drag the timeline back to watch it"));
    onRowChosen(*table_, [this](int row) { openWay(*rows_[row].way); });
    finishLayout(table_);
}

void PlaytestDock::suggest() {
    goal_->setText("won()");
}

Result<VerifyPanel::Work> PlaytestDock::prepare() {
    const auto budget = read(budget_, parseDuration);
    if (!budget) return budget.error();
    const PlaytestOptions options{textOf(goal_), textOf(never_), budget->value_or(PlaytestOptions().budget)};
    return Work([this, played = scenario(), options](Progress& progress) {
        return [this, test = playtest(played, options, progress)] { showPlaytest(test); };
    });
}

void PlaytestDock::clear() {
    rows_.clear();
    table_->refresh();
    heat_.setCells({});
    emit heatChanged();
}

void PlaytestDock::showPlaytest(Result<Playtest> test) {
    if (!test) return say(sentence(test.error().message), true);
    test_ = *std::move(test);
    if (test_.found) rows_.push_back({tr("The way to the goal"), tr("%L1 ticks").arg(test_.ticks()), &test_.way});
    for (const CellReport& report : test_.cells) {
        if (report.example.empty()) continue;
        const QString title = report.caught > 0 ? tr("Caught at %1") : tr("Stuck at %1");
        rows_.push_back({title.arg(toQt(toString(report.cell))), HeatLayer::describeCell(report), &report.example});
    }
    table_->refresh();
    QStringList detail;
    if (!test_.controls.empty()) detail << tr("It used: %1.").arg(toQtList(test_.controls).join(", "));
    if (!test_.scriptError.empty()) detail << tr("A script failed on the way: %1").arg(toQt(test_.scriptError));
    say(toQt(test_.describe(scenario().schedule.loop.step())), !test_.found, detail.join('\n'));
    heat_.setCells(test_.cells);
    emit heatChanged();
}

void PlaytestDock::openWay(const Playthrough& way) {
    open({way, way.empty() ? 0 : way.back().last});
}

} // namespace gridwright
