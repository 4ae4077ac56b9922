#include "app/editor/trace_commands.h"

#include "app/editor/background_reading.h"
#include "app/editor/file_dialogs.h"
#include "app/files/disk.h"
#include "app/files/trace_file.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/picture.h"
#include "widgets/kit/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSpinBox>

namespace gridwright {

TraceCommands::TraceCommands(Document& document, Race& race, Workspace& workspace)
    : QObject(&workspace), document_(document), race_(race), workspace_(workspace),
      import_(makeAction(this, {tr("&Import Trace…"), tr("Race another solver's Posthoc trace of this map")},
                         [this] { importTrace(); })),
      exports_{makeAction(this, {tr("&Trace of the Selected Search…"), tr("Write it in Posthoc's format")},
                          [this] { exportTrace(); }),
               makeAction(this, {tr("Run as &Frames…"), tr("Write the timeline as numbered PNG pictures")},
                          [this] { exportFrames(); })} {
    connect(&race, &Race::runnersChanged, this, [this] {
        const int focus = race_.focus();
        const bool traced = focus >= 0 && race_.runners()[focus].trace && !race_.runners()[focus].stale;
        exports_[0]->setEnabled(traced && document_.query().request());
        exports_[1]->setEnabled(race_.length() > 0);
    });
}

void TraceCommands::importTrace() {
    const QString path = askOpenPath(&workspace_, tr("Import Trace"), {tr("Posthoc trace (*.yaml *.yml *.json)")});
    if (path.isEmpty()) return;
    auto opened = readInBackground(workspace_, path, [path, size = document_.map().grid.size()] {
        return openTrace(path, size, Race::traceBytes / 2);
    });
    if (!opened) return;
    ImportedTrace& imported = *opened;
    const QString name = QFileInfo(path).completeBaseName().remove(QRegularExpression(R"(\.trace$)"));

    // To race, ours have to answer the same question.
    Paths paths = document_.scenario().paths;
    const auto same = [&](const Query& query) { return query.start == imported.start && query.goal == imported.goal; };
    if (imported.goal && !same(document_.query())) {
        if (std::ranges::none_of(paths.queries, same))
            paths.queries.push_back({unusedId(paths.queries), name.toStdString(), imported.start, imported.goal});
        const Id<Query> id = std::ranges::find_if(paths.queries, same)->id;
        document_.submit(tr("Add the trace's query"), SetPaths{std::move(paths)});
        document_.selectQuery(id);
    }
    race_.addImported(name, shareLarge(std::move(imported.trace)), std::move(imported.path));
}

void TraceCommands::exportTrace() {
    const Runner runner = race_.runners()[race_.focus()];
    const PathRequest request = *document_.query().request();
    int held = 0;
    const bool written = workspace_.exportBytes(tr("Export Trace"), tr("Posthoc trace (*.trace.json)"), [&] {
        const WrittenTrace file = writePosthoc(*runner.trace, request.start, request.goal, runner.route->turns);
        held = file.steps;
        return QByteArray::fromStdString(file.text);
    });
    if (written && held < runner.trace->totalSteps())
        emit workspace_.noted(
            tr("The file holds the path, and the first %1 of %2 steps.").arg(held).arg(runner.trace->totalSteps()));
}

void TraceCommands::exportFrames() {
    const qint64 length = race_.length();
    FormDialog dialog(&workspace_, tr("Export Frames"));
    const auto most = static_cast<int>(std::min<qint64>(length + 1, 9999));
    const QSpinBox* frames = dialog.addNumber(tr("&Frames"), 2, most, std::min(most, 60));
    if (dialog.exec() != QDialog::Accepted) return;
    const QString path =
        askSavePath(&workspace_, tr("Export Frames"), {tr("Numbered PNG images (*.png)")}, "frame.png");
    if (path.isEmpty()) return;
    const int count = frames->value();
    const auto framePath = [file = QFileInfo(path)](int frame) {
        return file.path() + '/' + file.completeBaseName() + QString("-%1.png").arg(frame + 1, 4, 10, QChar('0'));
    };
    for (int frame = 0; frame < count; ++frame) {
        if (!QFile::exists(framePath(frame))) continue;
        if (ask(&workspace_, QMessageBox::Warning, tr("%1 already exists.").arg(framePath(frame)),
                {tr("&Replace All"), tr("Cancel")}) != 0)
            return;
        break;
    }

    race_.setPlaying(false);
    const qint64 position = race_.position();
    Status written;
    int frame = 0;
    waitForWork(&workspace_, tr("Writing frames…"), [&](Progress& progress) {
        for (; frame < count && written && progress.report(frame, count); ++frame) {
            QImage picture;
            const auto draw = [&] {
                race_.seek(length * frame / (count - 1));
                picture = pictureOf(*workspace_.centralWidget());
            };
            QMetaObject::invokeMethod(this, draw, Qt::BlockingQueuedConnection); // Only the GUI thread may draw a view.
            written = writeFile(framePath(frame), pngOf(picture).toStdString());
        }
    });
    race_.seek(position);
    if (!written) return emit workspace_.failed(toQt(written.error().message));
    emit workspace_.noted(tr("Wrote %1 frames, from %2.").arg(QString::number(frame), framePath(0)));
}

} // namespace gridwright
