#include "app/editor/map_import.h"

#include "app/files/disk.h"
#include "app/files/formats.h"
#include "widgets/importing/import_dialog.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"
#include "widgets/map/map_dialogs.h"

#include <gridwright/scenario/edit.h>

namespace gridwright {

QStringList openFilters() {
    QStringList names;
    QHash<QString, QStringList> patterns;
    QStringList all;
    for (const FileFormat& format : fileFormats()) {
        if (!format.open && !format.read) continue;
        if (!names.contains(format.name)) names << format.name;
        patterns[format.name] << "*." + format.suffix;
        all << "*." + format.suffix;
    }
    QStringList filters{tr("All that Gridwright opens (%1)").arg(all.join(' '))};
    for (const QString& name : names)
        filters << QString("%1 (%2)").arg(name, patterns[name].join(' '));
    return filters;
}

MapImport::MapImport(Document& document, QWidget& window)
    : document_(document), window_(window),
      import_(makeAction(this, {tr("&Import Map…"), tr("Replace the map with one from a file, and keep all the rest")},
                         [this] { importAnother(); })),
      reimport_(
          makeAction(this,
                     {tr("Re-im&port"), tr("Read the map again from its source. What was painted on it is replaced"),
                      "", Qt::CTRL | Qt::SHIFT | Qt::Key_I},
                     [this] { reimport(Ask::IfNeeded); })),
      settings_(makeAction(this, {tr("Change &Mapping…"), tr("Choose again what the source's contents become")},
                           [this] { reimport(Ask::Always); })) {
    connect(&document, &Document::changed, this, &MapImport::followSource);
    followSource();
}

std::optional<Scenario> MapImport::open(const QString& path) {
    const auto mapped = waitForRead(&window_, path, [=] { return Result<bool>(needsMapping(path)); });
    if (!mapped) return std::nullopt;
    if (!*mapped) return waitForRead(&window_, path, [=] { return openWithSource(path); });
    auto imported = read(path, {}, {}, Ask::IfNeeded);
    if (!imported) return std::nullopt;
    notes_ = toQtList(imported->notes).join(' ');
    return scenarioOn(*std::move(imported));
}

void MapImport::announce(const QString& openedPath) {
    seen_ = sourceVersions();
    if (!notes_.isEmpty()) return emit offered(std::exchange(notes_, {}), settings_);
    if (!isScenarioFile(openedPath)) return;
    // A checkout writes the two files moments apart, in either order.
    const QDateTime saved = QFileInfo(openedPath).lastModified().addSecs(2);
    if (std::ranges::any_of(seen_, [&](const auto& version) { return version && version->modified > saved; }))
        emit sourceChanged(tr("The map's source, %1, is newer than this scenario.").arg(files_.front()), reimport_);
}

std::optional<ImportedMap> MapImport::read(const QString& path, Mapping mapping,
                                           const std::optional<Terrains>& terrains, Ask ask) {
    using levels::Level;
    auto found = waitForRead(&window_, path, [=]() -> Result<std::unique_ptr<Level>> {
        if (!needsMapping(path)) return std::unique_ptr<Level>();
        auto level = readLevel(path, mapping.level);
        if (!level && !mapping.level.empty()) { // The level may have been renamed.
            if (auto first = readLevel(path)) level = std::move(first);
        }
        if (!level) return level.error();
        return std::make_unique<Level>(*std::move(level));
    });
    if (!found) return std::nullopt;
    if (!*found) return waitForRead(&window_, path, [=] { return importFixedMap(path, terrains); });

    auto level = shareLarge(*std::move(found));
    const bool mustChooseLevel = level->name != mapping.level && (level->allNames.size() > 1 || !mapping.level.empty());
    if (ask == Ask::Always || mustChooseLevel || !resolveRules(*level, mapping)) {
        const bool opening = ask == Ask::IfNeeded && !terrains; // The open scenario is then about to go.
        const auto agentTypes = opening ? std::vector<AgentType>() : document_.scenario().world.types;
        ImportDialog dialog(&window_, level, mapping, terrains.value_or(level->terrains), readLevel, readFile,
                            agentTypes);
        if (dialog.exec() != QDialog::Accepted) return std::nullopt;
        level = dialog.level();
        mapping = dialog.mapping();
    }
    return waitForRead(&window_, path,
                       [=] { return inFile(path, applyMapping(*level, mapping, terrains.value_or(level->terrains))); });
}

void MapImport::importAnother() {
    const QString path = askOpenPath(&window_, tr("Import Map"), openFilters());
    if (path.isEmpty()) return;
    if (auto imported = read(path, {}, {}, Ask::Always))
        submit(tr("Import a map"), tr("Imported %1.").arg(QFileInfo(path).fileName()), *std::move(imported));
}

void MapImport::reimport(Ask ask) {
    const Map map = document_.map();
    const QString path = toQt(map.source->path);
    if (path.isEmpty()) return;
    seen_ = sourceVersions();
    if (auto imported = read(path, map.source->mapping, map.terrains, ask))
        submit(tr("Re-import the map"), tr("Re-imported %1.").arg(QFileInfo(path).fileName()), *std::move(imported));
}

void MapImport::submit(const QString& name, const QString& message, ImportedMap imported) {
    const MapSource& before = *document_.map().source;
    const MapSource& after = *imported.map.source;
    const Cell origin = before.path == after.path ? after.origin - before.origin : Cell{};
    const Scenario& scenario = document_.scenario();
    const Map old = scenario.map;
    if (!document_.submit(name, withWorldInPlace(scenario, importMap(scenario, std::move(imported.map)), origin)))
        return;
    QStringList notes = QStringList(message) + toQtList(imported.notes);
    notes << droppedNote(droppedBetween(old, document_.map()));
    if (const Shape shape = document_.map().shape; shape.kind != old.shape.kind)
        notes << tr("The map's shape is now %1.").arg(toQt(shapeNames[static_cast<int>(shape.kind)]));
    emit offered(notes.join(' ').trimmed(), nullptr);
}

void MapImport::followSource() {
    const MapSource& source = *document_.map().source;
    reimport_->setEnabled(!source.path.empty());
    settings_->setEnabled(!source.path.empty());
    const QStringList files = filesOf(source);
    if (std::exchange(files_, files) == files) return;
    watch_.watch(files);
    seen_ = sourceVersions();
}

void MapImport::checkSource() {
    const Versions now = sourceVersions();
    if (std::exchange(seen_, now) != now && now.front())
        emit sourceChanged(tr("The map's source, %1, has changed on disk.").arg(QFileInfo(files_.front()).fileName()),
                           reimport_);
}

MapImport::Versions MapImport::sourceVersions() const {
    Versions versions;
    for (const QString& path : files_)
        versions << versionOf(path);
    return versions;
}

} // namespace gridwright
