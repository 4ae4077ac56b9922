#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/app_log.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/platform/thread_time.h"

#include <QHeaderView>
#include <QLabel>
#include <QLayout>
#include <QProgressBar>
#include <QStandardItemModel>
#include <QToolBar>

namespace gridwright {

ExperimentDock::ExperimentDock()
    : run_(makeAction(this,
                      {tr("&Run Experiment"), tr("Measure the variants on this machine"), "experiment", Qt::Key_F6},
                      [this] { start(); })),
      cancel_(makeAction(this, {tr("&Cancel Experiment"), tr("Stop measuring"), "stop", Qt::SHIFT | Qt::Key_F6},
                         [this] { cancel(); })),
      method_(makePlainLabel()), verdict_(makePlainLabel()), progress_(new QProgressBar),
      plotArea_(stacked(Qt::Vertical, {})), tableModel_(new QStandardItemModel(this)),
      table_(new TableView(tableModel_, {})) {
    QToolBar* buttons = makeButtonRow({run_, cancel_});
    buttons->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    method_->setMargin(6);
    verdict_->setMargin(6);
    verdict_->setAccessibleName(tr("Verdict"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setAccessibleName(tr("Figures"));
    stackIn(this, Qt::Vertical, {buttons, method_, progress_, plotArea_, table_, verdict_}, 3);
    showExperiment(nullptr);
}

void ExperimentDock::showExperiment(const Experiment* experiment) {
    shown_ = experiment;
    qDeleteAll(std::exchange(plots_, {}));
    method_->setText(shown_ ? toQt(shown_->method)
                            : tr("This entry has no experiment. Those that do are marked with a flask in the list."));
    for (const Quantity& quantity : shown_ ? shown_->quantities : std::vector<Quantity>()) {
        auto* plot = new Plot(toQt(shown_->sizeLabel), toQt(quantity.label),
                              plots_.empty() ? tr("Run the experiment (F6) to measure this machine.") : QString());
        if (shown_->logarithmic) plot->setLogarithmic(Qt::Horizontal | Qt::Vertical);
        plot->setLegendVisible(false); // The table is the legend.
        plotArea_->layout()->addWidget(plot);
        plots_.push_back(plot);
    }
    refresh();
}

void ExperimentDock::start() {
    running_ = shown_;
    results_[running_] = {{}, tr("Measuring…")};
    job_.start([this, &experiment = *running_](Progress& progress, const Job::Deliver& deliver) {
        const Status status =
            runExperiment(experiment, progress, threadTime, [&](const std::vector<Measurement>& measured) {
                deliver([this, measured] {
                    std::ranges::copy(measured, std::back_inserter(results_[running_].measurements));
                    progress_->setValue(progress_->value() + 1);
                    refresh();
                });
            });
        const QString verdict =
            status ? tr("All variants gave the same result at every size.") : sentence(status.error().message);
        AppLog::instance().write(tr("Experiment %1: %2").arg(toQt(experiment.name), verdict));
        deliver([this, verdict] {
            results_[std::exchange(running_, nullptr)].verdict = verdict;
            refresh();
        });
    });
    progress_->setRange(0, static_cast<int>(running_->sizes.size()));
    progress_->setValue(0);
    progress_->setFormat(toQt(running_->name) + ": %p%");
    refresh();
}

void ExperimentDock::cancel() {
    job_.cancel();
    results_[std::exchange(running_, nullptr)].verdict = tr("Cancelled.");
    refresh();
}

void ExperimentDock::refresh() {
    // Two at once would disturb each other's times.
    run_->setEnabled(shown_ && !running_);
    cancel_->setEnabled(running_ != nullptr);
    progress_->setVisible(running_ != nullptr);
    const Results& results = results_[shown_];
    verdict_->setText(results.verdict);
    table_->setVisible(!results.measurements.empty());
    if (shown_) showMeasurements(results.measurements);
}

void ExperimentDock::showMeasurements(const std::vector<Measurement>& measurements) {
    tableModel_->clear();
    QStringList headings{toQt(shown_->sizeLabel)};
    for (const int size : shown_->sizes)
        headings << QLocale().toString(size);
    tableModel_->setHorizontalHeaderLabels(headings);
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        const std::string_view unit = shown_->quantities[i].unit;
        std::vector<Plot::Series> lines;
        for (const Measurement& measured : measurements) {
            if (measured.unit != unit) continue;
            auto line = std::ranges::find(lines, toQt(measured.variant), &Plot::Series::name);
            if (line == lines.end())
                line = lines.insert(line, {toQt(measured.variant), seriesColour(static_cast<int>(lines.size()))});
            line->points << QPointF(measured.size, measured.value);
        }
        std::vector<Plot::Series> series = lines;
        for (const Plot::Series& line : lines) {
            series.push_back({{}, line.colour, line.points, Plot::Style::Dots});
            const QString name = plots_.size() > 1 ? line.name + ", " + toQt(unit) : line.name;
            QList<QStandardItem*> row{new QStandardItem(swatch(line.colour), name)};
            for (const QPointF point : line.points) {
                row << new QStandardItem(QLocale().toString(point.y(), 'f', std::abs(point.y()) < 100 ? 1 : 0));
                row.back()->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            }
            tableModel_->appendRow(row);
        }
        plots_[i]->setSeries(series);
    }
    table_->resizeColumnsToContents();
    table_->setFixedHeight(table_->horizontalHeader()->sizeHint().height() + table_->verticalHeader()->length() + 4);
}

} // namespace gridwright
