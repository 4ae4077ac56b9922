// The Patterns workspace: the gallery, with each entry's page and experiment.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/document/document.h"

#include <gridwright/experiments/gallery.h>

namespace gridwright {

class EntryPage;
class ExperimentDock;

class PatternsWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit PatternsWorkspace(Document& document);
    ~PatternsWorkspace() override { deleteViews(); }

    Playback& playback() override;
    void showStatus() override;

signals:
    void lessonRequested(const QString& name);

protected:
    void sizeDocks() override;

private:
    void showEntry(const GalleryEntry& entry);

    Gallery gallery_;
    const GalleryEntry* entry_ = nullptr;
    ExperimentDock* experiment_;
    QAction* try_;
    QAction* tryOther_;
    QAction* copy_;
    EntryPage* page_;
};

} // namespace gridwright
