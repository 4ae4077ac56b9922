#include "widgets/verify/verify_docks.h"

#include "widgets/kit/text.h"
#include "widgets/verify/sweep_view.h"

#include <QLineEdit>
#include <QPlainTextEdit>

#include <mutex>

namespace gridwright {
namespace {

std::vector<std::string> filledLinesOf(const QPlainTextEdit& field) {
    std::vector<std::string> lines;
    for (const QString& line : field.toPlainText().split('\n'))
        if (!line.trimmed().isEmpty()) lines.push_back(line.trimmed().toStdString());
    return lines;
}

/// The ends of its slider, and the step that is nearest to the middle.
std::string spreadOf(const Parameter& parameter) {
    const double half = (parameter.high - parameter.low) / 2;
    const double middle =
        parameter.low + (parameter.step > 0 ? parameter.step * std::floor(half / parameter.step) : half);
    return concat(parameter.low, middle > parameter.low ? concat(',', numberText(middle).toStdString()) : "", ',',
                  parameter.high);
}

} // namespace

struct SweepDock::Inbox {
    std::mutex mutex;
    std::vector<SweepRow> rows;
};

SweepDock::SweepDock(Document& document, SweepView& view)
    : VerifyPanel(document, "sweep",
                  {tr("Run S&weep"), tr("Run every combination of the values and the seeds"), "play", Qt::Key_F8},
                  tr("Runs the scenario for every combination of the values and the seeds, on all cores, and plots "
                     "what you measure at the end of each run.")),
      view_(view), values_(addLines(tr("Values"), tr("guard.speed=1,2,3"),
                                    tr("A line for each parameter, or field or stat of a type"))),
      measures_(
          addLines(tr("Measures"), tr("won()"), tr("A line for each expression that is read at the end of a run"))),
      seeds_(addField(tr("Seeds"), tr("the scenario's, or as in 1..200"),
                      tr("Each combination of values runs once for each seed"))),
      length_(addField(tr("For"), tr("60s"), tr("How long each run lasts, unless its game ends sooner"))) {
    connect(&view, &SweepView::runChosen, this, [this](const SweepRow& row) {
        open({{}, row.tick, {settingsAt(view_.options(), row.point), row.seed}});
    });
    finishLayout(view.runList());
}

void SweepDock::suggest() {
    QStringList lines;
    for (const Parameter& parameter : scenario().testing.parameters) {
        const auto value = readSetting(scenario(), parameter.name);
        const bool varies = parameter.id == scenario().testing.parameters.back().id;
        if (value) lines << toQt(concat(parameter.name, '=', varies ? spreadOf(parameter) : concat(*value)));
    }
    values_->setPlainText(lines.join('\n'));
    measures_->setPlainText(scenario().world.types.empty() ? "" : "won()\nnow()");
    seeds_->setText("1..20");
}

Result<VerifyPanel::Work> SweepDock::prepare() {
    const auto length = read(length_, parseDuration);
    if (!length) return length.error();
    const auto seeds = read(seeds_, parseSeeds);
    if (!seeds) return seeds.error();
    SweepOptions options{length->value_or(60 * oneSecond), *seeds, {}, filledLinesOf(*measures_)};
    if (options.measures.empty())
        return Error{"type something to measure, such as won(), now() or a script's variable"};
    for (const std::string& line : filledLinesOf(*values_)) {
        auto axis = parseSweepAxis(line);
        if (!axis) return axis.error();
        options.axes.push_back(*std::move(axis));
    }
    if (const Status sound = checkSweep(scenario(), options); !sound) return sound.error();
    view_.begin(options);
    inbox_ = std::make_shared<Inbox>();
    return Work([this, swept = scenario(), options, inbox = inbox_](Progress& progress) {
        const Status done = statusOf(sweep(swept, options, progress, [&](const SweepRow& row) {
            const std::scoped_lock lock(inbox->mutex);
            inbox->rows.push_back(row);
        }));
        return [this, done, stopped = progress.cancelled()] {
            done ? showOutcome(stopped) : say(sentence(done.error().message), true);
        };
    });
}

void SweepDock::clear() {
    view_.begin({});
}

void SweepDock::poll() {
    std::unique_lock lock(inbox_->mutex);
    std::vector<SweepRow> rows = std::exchange(inbox_->rows, {});
    lock.unlock();
    if (!rows.empty()) view_.addRows(std::move(rows));
}

void SweepDock::showOutcome(bool stopped) {
    poll();
    view_.plotNow();
    const std::vector<SweepRow>& rows = view_.rows();
    const auto isBad = [](const SweepRow& row) { return !row.error.empty(); };
    const auto bad = std::ranges::count_if(rows, isBad);
    QString verdict = (stopped ? tr("Stopped after %L1 runs.") : tr("%L1 runs.")).arg(rows.size());
    if (bad > 0) verdict += ' ' + tr("%L1 of them had an error.").arg(bad);
    say(verdict, bad > 0,
        bad > 0 ? tr("The first: %1").arg(toQt(std::ranges::find_if(rows, isBad)->error))
                : tr("Click a point of a plot, or a run below, to open it."));
}

} // namespace gridwright
