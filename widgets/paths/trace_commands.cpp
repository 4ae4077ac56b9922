#include "widgets/paths/trace_commands.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <gridwright/scenario/references.h>

#include <QFileInfo>
#include <QRegularExpression>

namespace gridwright {

TraceCommands::TraceCommands(Document& document, Race& race, Disk disk, QWidget& view)
    : QObject(&view), document_(document), race_(race), disk_(std::move(disk)), view_(view),
      import_(makeAction(this, {tr("&Import Trace…"), tr("Race another solver's Posthoc trace of this map")},
                         [this] { importTrace(); })),
      exports_{makeAction(this, {tr("&Trace of the Selected Search…"), tr("Write it in Posthoc's format")},
                          [this] { exportTrace(); })} {
    connect(&race, &Race::runnersChanged, this, [this] {
        const int focus = race_.focus();
        const bool traced = focus >= 0 && race_.runners()[focus].trace && !race_.runners()[focus].stale;
        exports_[0]->setEnabled(traced && document_.query().request());
    });
}

void TraceCommands::importTrace() {
    const QString path = askOpenPath(&view_, tr("Import Trace"), {tr("Posthoc trace (*.yaml *.yml *.json)")});
    if (path.isEmpty()) return;
    auto opened = waitForRead(&view_, path, [path, open = disk_.openTrace, size = document_.map().grid.size()] {
        return open(path, size, Race::traceBytes / 2);
    });
    if (!opened) return;
    ImportedTrace& imported = *opened;
    const QString name = QFileInfo(path).completeBaseName().remove(QRegularExpression(R"(\.trace$)"));

    // Our searches have to run the trace's query to be compared with it.
    Paths paths = document_.scenario().paths;
    const auto same = [&](const Query& query) { return query.start == imported.start && query.goal == imported.goal; };
    if (imported.goal && !same(document_.query())) {
        if (std::ranges::none_of(paths.queries, same))
            paths.queries.push_back(
                {unusedId(document_.scenario(), paths.queries), name.toStdString(), imported.start, imported.goal});
        const Id<Query> id = std::ranges::find_if(paths.queries, same)->id;
        document_.submit(tr("Add the trace's query"), SetPaths{std::move(paths)});
        document_.selectQuery(id);
    }
    race_.addImported(name, shareLarge(std::move(imported.trace)), std::move(imported.path));
}

void TraceCommands::exportTrace() {
    const Runner runner = race_.runners()[race_.focus()];
    const PathRequest request = *document_.query().request();
    const QString path = askSavePath(&view_, tr("Export Trace"), {tr("Posthoc trace (*.trace.json)")});
    if (path.isEmpty()) return;
    int held = 0;
    const Status written = waitForWrite(&view_, path, [&] {
        const WrittenTrace file = writePosthoc(*runner.trace, request.start, request.goal, runner.route->turns,
                                               maxPosthocBytes, document_.map().shape);
        held = file.steps;
        return disk_.write(path, file.text);
    });
    if (!written) return emit failed(toQt(written.error().message));
    if (held < runner.trace->totalSteps())
        emit noted(
            tr("The file holds the path, and the first %1 of %2 steps.").arg(held).arg(runner.trace->totalSteps()));
}

} // namespace gridwright
