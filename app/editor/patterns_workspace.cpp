#include "app/editor/patterns_workspace.h"

#include "app/files/examples.h"
#include "widgets/document/live_run.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/patterns/gallery_views.h"

#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>

namespace gridwright {

PatternsWorkspace::PatternsWorkspace(Document& document)
    : Workspace(document), gallery_(loadGallery()), experiment_(new ExperimentDock),
      try_(makeAction(
          this, {tr("&Try It"), tr("Open this entry's example, with guided steps"), "play", Qt::CTRL | Qt::Key_Return},
          [this] { emit lessonRequested(toQt(entry_->lessons.front())); })),
      tryOther_(makeAction(this, {tr("Try the &Second Example"), tr("Open this entry's other example"), "play"},
                           [this] { emit lessonRequested(toQt(entry_->lessons.back())); })),
      copy_(makeAction(this, {tr("C&opy Listing"), tr("Copy the whole program, to compile it yourself"), "duplicate"},
                       [this] { QGuiApplication::clipboard()->setText(toQt(entry_->listing.code)); })),
      page_(new EntryPage(copy_)) {
    auto* list = new EntryList(gallery_);
    setCentralWidget(page_);
    addDock("gallery", tr("Gallery"), list, Qt::LeftDockWidgetArea);
    addDock("experiment", tr("Experiment"), experiment_, Qt::RightDockWidgetArea);

    QAction* search =
        makeAction(this,
                   {tr("&Search the Gallery"), tr("Find entries by a name or an idea, such as undo or FSM"), "search",
                    QKeySequence::Find},
                   [this, list] {
                       raiseDocks({"gallery"});
                       list->beginSearch();
                   });
    addMenu(tr("&Gallery"), {search, copy_, try_, tryOther_, makeSeparator(this), experiment_->runAction(),
                             experiment_->cancelAction()});
    connect(experiment_->runAction(), &QAction::triggered, this, [this] {
        if (dock("experiment")->isVisible()) return;
        raiseDocks({"experiment"});
        resizeDocks({dock("experiment")}, {width() * 45 / 100}, Qt::Horizontal);
    });
    connect(list, &EntryList::selected, this, &PatternsWorkspace::showEntry);
    showEntry(gallery_.front());
}

Playback& PatternsWorkspace::playback() {
    return LiveRun::of(document());
}

void PatternsWorkspace::sizeDocks() {
    resizeDocks({dock("gallery")}, {std::min(17 * fontMetrics().height(), width() / 4)}, Qt::Horizontal);
}

void PatternsWorkspace::showEntry(const GalleryEntry& entry) {
    if (std::exchange(entry_, &entry) == &entry) return;
    const Experiment* experiment = findExperiment(entry.name);
    experiment_->showExperiment(experiment);
    if (!experiment) dock("experiment")->hide(); // The page needs the room.
    copy_->setEnabled(entry.isPattern);
    tryOther_->setEnabled(entry.lessons.size() > 1);
    QList<QAction*> buttons{try_};
    if (tryOther_->isEnabled()) buttons << tryOther_;
    if (experiment) buttons << experiment_->runAction();
    page_->showEntry(entry, buttons);
    showStatus();
}

void PatternsWorkspace::showStatus() {
    emit statusChanged(
        tr("%1     example: %2").arg(toQt(entry_->name), toQt(loadLesson(toQt(entry_->lessons.front())).scenario)));
}

} // namespace gridwright
