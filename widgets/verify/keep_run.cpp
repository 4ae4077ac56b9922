#include "widgets/verify/keep_run.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"

#include <gridwright/io/recording_file.h>
#include <gridwright/verify/kept_runs.h>
#include <gridwright/verify/run_tests.h>

#include <QLabel>
#include <QLineEdit>

namespace gridwright {
namespace {

struct PlayedRun {
    Playthrough played;
    Duration length{};
    KeptRun test;
};

/// As far as it has been played or, if it has been rewound to its start, all of it.
Result<PlayedRun> takePlayedRun(Timeline timeline, const Scenario& scenario, Progress& progress) {
    const Recording& recording = timeline.recording();
    if (recording.startsMidRun()) return Error{"this run began from a save game, and a test has to begin at the start"};
    const Tick last = timeline.current().tick() > 0 ? timeline.current().tick() : recording.end();
    if (last == 0) return Error{"nothing has been played yet: play (F5), and then keep the run"};
    timeline.seek(last, &progress);
    PlayedRun run{recording.playthrough(last), timeline.current().time(), newItem(scenario, scenario.testing.tests)};
    run.test.inputs = writePlaythrough(run.played);
    tieKeptRun(run.test, scenario, recording.origin(), run.played);
    // After a failure the run stands as it should not, so expecting that would keep the bug.
    const auto hasFailed = [last](const Verdict& verdict) { return verdict.failed && verdict.tick <= last; };
    if (std::ranges::none_of(timeline.checks().verdicts(), hasFailed))
        run.test.source = suggestExpectation(timeline.current());
    return run;
}

} // namespace

Result<QString> keepRunAsTest(QWidget* parent, Document& document) {
    LiveRun& live = LiveRun::of(document);
    live.setPlaying(false);
    const Scenario& scenario = document.scenario();
    const auto run = waitForResult(
        parent, tr("Reading the run…"),
        [copy = live.copyTimeline().share(), scenario](Progress& progress) {
            return takePlayedRun(copy.get(), scenario, progress);
        },
        OnCancel::Abandon);
    if (!run) return QString();
    if (!*run) return run->error();
    const PlayedRun& played = **run;

    KeptRun test = played.test;
    FormDialog dialog(parent, tr("Keep This Run as a Test"));
    dialog
        .add({}, makePlainLabel(tr("The test replays these %1 s on the scenario as it then is. It fails if a script "
                                   "or a check does, or if what it expects is false at the end.")
                                    .arg(toSeconds(played.length), 0, 'f', 2)))
        ->setMinimumWidth(420);
    auto* name = dialog.add(tr("&Name"), new QLineEdit(toQt(test.name)));
    auto* expectation = dialog.add(tr("&Expect"), new QLineEdit(toQt(test.source)));
    expectation->setPlaceholderText(tr("only that no check fails"));
    if (!test.settings.empty())
        dialog.add(tr("Values"), makePlainLabel(toQt(describeSettings(overridesOf(test).settings))));
    expectation->setToolTip(tr("An expression that must be true at the end, such as won()"));
    name->selectAll();
    name->setFocus();
    dialog.setValidator([&]() -> Status {
        test.name = name->text().trimmed().toStdString();
        test.source = expectation->text().trimmed().toStdString();
        if (std::ranges::count(scenario.testing.tests, test.name, &KeptRun::name) > 0)
            return Error{"another test has that name"};
        return test.source.empty() || !checkName(test.name) ? checkName(test.name)
                                                            : statusOf(compileCondition(test.source));
    });
    if (dialog.exec() != QDialog::Accepted || !document.submit(tr("Keep the run as a test"), putItem(test)))
        return QString();

    const auto result = waitForResult(
        parent, tr("Trying the test…"),
        [scenario, test, inputs = played.played](Progress& progress) {
            return testKeptRun(scenario, test, inputs, progress);
        },
        OnCancel::Abandon);
    if (result && !result->passed)
        return tr("The test '%1' is kept, and now fails %2.").arg(toQt(test.name), toQt(result->message));
    return tr("The test '%1' is kept in the scenario. Verify (Ctrl+6) runs it, and so does gridwright-cli test.")
        .arg(toQt(test.name));
}

} // namespace gridwright
