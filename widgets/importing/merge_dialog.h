// Lists a re-import's conflicts beside the map that it would give, and lets the user choose a side for each.
#pragma once

#include "widgets/kit/job.h"
#include "widgets/map/view/art_pictures.h"
#include "widgets/map/view/map_view.h"

#include <gridwright/scenario/merge.h>

#include <QDialog>

class QLabel;

namespace gridwright {

class DataTable;

/// Sentences that say what an import of that kind changed, kept, moved and lost.
QString describeMerge(const MergedImport& merged, ImportKind kind);

class MergeDialog : public QDialog, private MapLayer {
    Q_OBJECT

public:
    /// It is called off the GUI thread after each choice, and must own all that it uses.
    using MergeWith = std::function<Result<MergedImport>(const MergeChoices&)>;

    /// `merged` is the result of no choices.
    MergeDialog(QWidget* parent, const QString& sourceName, std::shared_ptr<const MergedImport> merged,
                MergeWith mergeWith);
    ~MergeDialog() override;

    /// The level's art appears under the preview once it is loaded.
    void loadArt(std::shared_ptr<const levels::Level> level, ReadPictureFile readPicture);

    const std::shared_ptr<const MergedImport>& merged() const { return merged_; }

private:
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

    DataTable* buildTable();
    QWidget* buildChoiceButtons();
    const MergeConflict* selected() const;
    void choose(int row, MergeSide side);
    void mergeAgain();
    void showMerged();
    void revealSelected();

    std::shared_ptr<const MergedImport> merged_;
    MergeWith mergeWith_;
    MergeChoices choices_;
    Document preview_;
    MapPicture picture_;
    Camera camera_{preview_};
    MapView view_{preview_, picture_, camera_};
    DataTable* table_;
    QLabel* summary_;
    QPushButton* apply_;
    Job job_;
    Job artJob_;
};

} // namespace gridwright
