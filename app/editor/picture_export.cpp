#include "app/editor/picture_export.h"

#include "app/editor/workspace.h"
#include "app/files/streamed_files.h"
#include "widgets/charts/stepping/chart_scrubber.h"
#include "widgets/document/run_scrubber.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/picture_dialog.h"
#include "widgets/paths/race_scrubber.h"

#include <QDockWidget>

namespace gridwright {
namespace {

std::unique_ptr<Scrubber> scrubberOf(Workspace& workspace) {
    if (workspace.objectName() == "patterns") return std::make_unique<Scrubber>(); // Its pages show no run.
    Playback* playback = &workspace.playback();
    if (auto* race = qobject_cast<Race*>(playback)) return std::make_unique<RaceScrubber>(*race);
    if (auto* chart = qobject_cast<ChartRun*>(playback)) return std::make_unique<ChartScrubber>(*chart);
    if (auto* run = qobject_cast<LiveRun*>(playback)) return std::make_unique<RunScrubber>(*run);
    return std::make_unique<Scrubber>();
}

/// Opens and raises one dock at a time, and at the end puts the docks back as the user had them.
class DockRevealer {
public:
    explicit DockRevealer(Workspace& workspace) : workspace_(workspace) {}
    DockRevealer(const DockRevealer&) = delete;
    DockRevealer& operator=(const DockRevealer&) = delete;
    ~DockRevealer() { reveal(nullptr); }

    void reveal(const QDockWidget* dock) {
        if (!layout_.isEmpty()) workspace_.restoreState(std::exchange(layout_, {}));
        if (!dock || !dock->visibleRegion().isEmpty()) return;
        layout_ = workspace_.saveState();
        workspace_.raiseDocks({dock->objectName()});
    }

private:
    Workspace& workspace_;
    QByteArray layout_;
};

QList<PictureDialog::View> picturedViews(Workspace& workspace, DockRevealer& docks) {
    const auto revealing = [&docks](const QDockWidget* dock) { return [&docks, dock] { docks.reveal(dock); }; };
    QWidget* main = workspace.centralWidget();
    QList<PictureDialog::View> views{{tr("Main view"), {main}, revealing(nullptr)},
                                     {tr("Whole workspace"), {&workspace}, revealing(nullptr)}};
    for (const QDockWidget* dock : workspace.docks()) {
        if (!dock->widget()) continue;
        if (dock->objectName() == "explanation")
            views.insert(1, {tr("Main view and explanation"), {main, dock->widget()}, revealing(dock)});
        // A title may end in a count.
        views.append({dock->windowTitle().section(" (", 0, 0), {dock->widget()}, revealing(dock)});
    }
    return views;
}

/// Empty on Cancel. The user has agreed to replace whatever the export will.
QString askPicturePath(QWidget* parent, const PictureSpec& spec) {
    const QStringList filters{tr("PNG image (*.png)"), tr("SVG drawing (*.svg)"), tr("Animated GIF (*.gif)"),
                              tr("Numbered PNG images (*.png)")};
    const QStringList names{tr("picture"), tr("picture"), tr("animation"), tr("frame")};
    const auto format = static_cast<int>(spec.format);
    QString path = askSavePath(parent, tr("Export"), {filters[format]}, names[format]);
    if (path.isEmpty() || spec.format != PictureSpec::Format::Frames) return path;
    for (const QString& frame : spec.filesFor(path))
        if (QFileInfo::exists(frame)) {
            const int answer = ask(parent, QMessageBox::Warning, tr("%1 already exists.").arg(frame),
                                   {tr("&Replace All"), tr("Cancel")});
            return answer == 0 ? path : QString();
        }
    return path;
}

std::optional<Result<QString>> askAndWritePicture(Workspace& workspace, Scrubber& scrubber) {
    DockRevealer docks(workspace);
    std::optional<PictureSpec> spec;
    // The dialog ends here, so that its preview draws no more.
    if (PictureDialog dialog(&workspace, picturedViews(workspace, docks), scrubber,
                             "pictures/" + workspace.objectName());
        dialog.exec() == QDialog::Accepted)
        spec = dialog.spec();
    const QString path = spec ? askPicturePath(&workspace, *spec) : QString();
    if (path.isEmpty()) return std::nullopt;
    return writePicture(&workspace, *spec, scrubber, path, writeFiles);
}

} // namespace

void exportPicture(Workspace& workspace) {
    Playback& playback = workspace.playback();
    const bool wasPlaying = playback.isPlaying();
    playback.setPlaying(false);
    const auto scrubber = scrubberOf(workspace);
    const auto outcome = askAndWritePicture(workspace, *scrubber);
    scrubber->restore();
    playback.setPlaying(wasPlaying);
    if (outcome && *outcome) emit workspace.noted(**outcome);
    if (outcome && !*outcome) emit workspace.failed(toQt(outcome->error().message));
}

} // namespace gridwright
