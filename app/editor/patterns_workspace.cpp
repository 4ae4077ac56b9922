#include "app/editor/patterns_workspace.h"

#include "app/files/examples.h"
#include "widgets/document/live_run.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/patterns/gallery_views.h"

#include <QDockWidget>

namespace gridwright {

PatternsWorkspace::PatternsWorkspace(Document& document)
    : Workspace(document), gallery_(loadGallery()), source_(new SourceDock), experiment_(new ExperimentDock),
      try_(makeAction(
          this, {tr("&Try It"), tr("Open this entry's example, with guided steps"), "play", Qt::CTRL | Qt::Key_Return},
          [this] { emit lessonRequested(toQt(entry_->lessons.front())); })),
      tryOther_(makeAction(this, {tr("Try the &Second Example"), tr("Open this entry's other example"), "play"},
                           [this] { emit lessonRequested(toQt(entry_->lessons.back())); })),
      page_(new EntryPage) {
    auto* list = new EntryList(gallery_);
    setCentralWidget(page_);
    addDock("gallery", tr("Gallery"), list, Qt::LeftDockWidgetArea);
    addDock("source", tr("Source"), source_, Qt::RightDockWidgetArea);
    tabifyDockWidget(dock("source"), addDock("experiment", tr("Experiment"), experiment_, Qt::RightDockWidgetArea));
    dock("source")->raise();

    QAction* search = makeAction(
        this, {tr("&Search the Gallery"), tr("Find entries by any of their words"), "search", QKeySequence::Find},
        [this, list] {
            raiseDocks({"gallery"});
            list->beginSearch();
        });
    addMenu(tr("&Gallery"),
            {search, try_, tryOther_, makeSeparator(this), experiment_->runAction(), experiment_->cancelAction()});
    connect(experiment_->runAction(), &QAction::triggered, this, [this] { raiseDocks({"experiment"}); });
    connect(list, &EntryList::selected, this, &PatternsWorkspace::showEntry);
    showEntry(gallery_.front());
}

Playback& PatternsWorkspace::playback() {
    return LiveRun::of(document());
}

void PatternsWorkspace::sizeDocks() {
    resizeDocks({dock("gallery"), dock("source")}, {200, width() * 45 / 100}, Qt::Horizontal);
}

void PatternsWorkspace::showEntry(const GalleryEntry& entry) {
    if (std::exchange(entry_, &entry) == &entry) return;
    const Experiment* experiment = findExperiment(entry.name);
    source_->showEntry(entry);
    experiment_->showExperiment(experiment);
    if (!experiment) dock("source")->raise();
    tryOther_->setEnabled(entry.lessons.size() > 1);
    QList<QAction*> buttons{try_};
    if (tryOther_->isEnabled()) buttons << tryOther_;
    if (experiment) buttons << experiment_->runAction();
    page_->showEntry(entry, buttons);
    showStatus();
}

void PatternsWorkspace::showStatus() {
    emit statusChanged(
        tr("%1     example: %2").arg(toQt(entry_->name), loadLesson(toQt(entry_->lessons.front())).scenario));
}

} // namespace gridwright
