#include "app/editor/map_import.h"

#include "app/editor/art_loader.h"
#include "app/files/disk.h"
#include "app/files/formats.h"
#include "widgets/importing/import_dialog.h"
#include "widgets/importing/merge_dialog.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"

#include <gridwright/io/levels/earlier_import.h>

namespace gridwright {
namespace {

/// A mapping's rules name the scenario's terrains, and a file's own rules name the file's.
Terrains terrainsToMapTo(const levels::Level& level, const Mapping& mapping, const Terrains& own) {
    if (!mapping.rules.empty()) return own;
    Terrains terrains = level.terrains;
    for (const Terrain& terrain : own)
        if (!findTerrain(terrains, terrain.id)) terrains.push_back(terrain);
    return terrains;
}

/// A level whose old name has gone from the file is taken to be renamed.
bool isLevelCalled(const levels::Level& level, const std::string& name) {
    return level.name == name || std::ranges::count(level.allNames, name) == 0;
}

QString importStepName(ImportKind kind) {
    if (kind == ImportKind::Another) return tr("Import a map");
    return kind == ImportKind::Again ? tr("Re-import the map") : tr("Revert to the source");
}

} // namespace

struct MapImport::Import {
    ImportedMap imported;
    std::shared_ptr<const levels::Level> level; ///< Null for a file that needs no mapping.
};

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
      reimport_(makeAction(this,
                           {tr("Re-im&port"), tr("Read the level again from its source, and keep your changes to it"),
                            "", Qt::CTRL | Qt::SHIFT | Qt::Key_I},
                           [this] { reimport(Ask::IfNeeded, ImportKind::Again); })),
      settings_(makeAction(this, {tr("Change &Mapping…"), tr("Choose again what the source's contents become")},
                           [this] { reimport(Ask::Always, ImportKind::Again); })),
      revert_(makeAction(this, {tr("Re&vert to Source"), tr("Read the level again, and drop your changes to it")},
                         [this] { reimport(Ask::IfNeeded, ImportKind::Discarding); })),
      locate_(makeAction(this, {tr("Locate…"), tr("Choose the level's file, and re-import it with your changes kept")},
                         [this] { locateSource(); })) {
    connect(&document.history(), &QUndoStack::indexChanged, this, &MapImport::followHistory);
    connect(&document, &Document::changed, this, &MapImport::followSource);
    followSource();
}

std::optional<Scenario> MapImport::open(const QString& path) {
    const auto mapped = waitForRead(&window_, path, [=] { return Result<bool>(needsMapping(path)); });
    if (!mapped) return std::nullopt;
    if (!*mapped) return waitForRead(&window_, path, [=] { return openWithSource(path); });
    auto found = read(path, {}, {}, Ask::IfNeeded);
    if (!found) return std::nullopt;
    notes_ = toQtList(found->imported.notes).join(' ');
    ArtLoader::offer(document_, found->level);
    return scenarioOn(std::move(found->imported));
}

void MapImport::announce(const QString& openedPath) {
    seen_ = versionsOf(files_);
    if (!notes_.isEmpty()) return emit offered(std::exchange(notes_, {}), settings_);
    if (!isScenarioFile(openedPath)) return;
    if (!seen_.isEmpty() && !seen_.front()) return emit sourceChanged(sourceIsMissing(), locate_);
    // A checkout writes the two files moments apart, in either order.
    const QDateTime saved = QFileInfo(openedPath).lastModified().addSecs(2);
    if (std::ranges::any_of(seen_, [&](const auto& version) { return version && version->modified > saved; }))
        emit sourceChanged(tr("The map's source, %1, is newer than this scenario.").arg(files_.front()), reimport_);
}

std::optional<MapImport::Import> MapImport::read(const QString& path, Mapping mapping,
                                                 const std::optional<Terrains>& own, Ask ask,
                                                 const std::shared_ptr<const World>& earlier) {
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
    if (!*found) {
        auto fixed = waitForRead(&window_, path, [=] { return importFixedMap(path); });
        return fixed ? std::optional(Import{*std::move(fixed)}) : std::nullopt;
    }

    auto level = shareLarge(*std::move(found));
    const auto terrains = own ? std::optional(terrainsToMapTo(*level, mapping, *own)) : std::nullopt;
    const bool mustChooseLevel = level->name != mapping.level && (level->allNames.size() > 1 || !mapping.level.empty());
    const std::string earlierName = mapping.level;
    std::vector<std::string> goneClasses;
    if (earlier) goneClasses = followRenamedClasses(*level, *earlier, mapping.objects);
    if (ask == Ask::Always || mustChooseLevel || !goneClasses.empty() || !resolveRules(*level, mapping)) {
        const bool opening = ask == Ask::IfNeeded && !terrains; // The open scenario is then about to go.
        const auto agentTypes = opening ? std::vector<AgentType>() : document_.scenario().world.types;
        ImportDialog dialog(&window_, level, mapping, terrains.value_or(level->terrains), readLevel, readFile,
                            agentTypes);
        if (!goneClasses.empty()) dialog.showGoneClasses(goneClasses);
        if (dialog.exec() != QDialog::Accepted) return std::nullopt;
        level = dialog.level();
        mapping = dialog.mapping();
    }
    const auto named = earlier && isLevelCalled(*level, earlierName) ? earlier : std::make_shared<const World>();
    auto imported = waitForRead(&window_, path, [=] {
        return inFile(path, applyMapping(*level, mapping, terrains.value_or(level->terrains), *named));
    });
    return imported ? std::optional(Import{*std::move(imported), level}) : std::nullopt;
}

void MapImport::importAnother() {
    const QString path = askOpenPath(&window_, tr("Import Map"), openFilters());
    if (path.isEmpty()) return;
    const QFileInfo chosen(path);
    const QFileInfo source(toQt(document_.map().source->path));
    const bool hasMoved = !source.exists() && source.fileName() == chosen.fileName();
    if (chosen == source || hasMoved) return reimportFrom(path, Ask::Always, ImportKind::Again);
    if (!files_.isEmpty() && !source.exists()) {
        const int answer = ask(&window_, QMessageBox::Question,
                               tr("The map's source, %1, is missing. Is %2 the same level? Your changes to it and its "
                                  "mapping then stay.")
                                   .arg(source.fileName(), chosen.fileName()),
                               {tr("The &Same Level"), tr("&Another Level"), tr("Cancel")});
        if (answer == 0) return reimportFrom(path, Ask::IfNeeded, ImportKind::Again);
        if (answer != 1) return;
    }
    if (auto found = read(path, {}, document_.map().terrains, Ask::Always))
        merge(*std::move(found), ImportKind::Another);
}

void MapImport::reimport(Ask ask, ImportKind kind) {
    if (files_.isEmpty()) return;
    const QString path = files_.front();
    if (!QFileInfo::exists(path)) return emit offered(sourceIsMissing(), locate_);
    reimportFrom(path, ask, kind);
}

QString MapImport::sourceIsMissing() const {
    return tr("The map's source, %1, is missing, so it has no art and cannot be re-imported.").arg(files_.front());
}

void MapImport::locateSource() {
    if (files_.isEmpty()) return;
    const QString title = tr("Locate %1").arg(QFileInfo(files_.front()).fileName());
    if (const QString path = askOpenPath(&window_, title, openFilters()); !path.isEmpty())
        reimportFrom(path, Ask::IfNeeded, ImportKind::Again);
}

void MapImport::reimportFrom(const QString& path, Ask ask, ImportKind kind) {
    const Map map = document_.map();
    seen_ = versionsOf(files_);
    const Scenario& scenario = document_.scenario();
    const auto earlier =
        shareLarge(std::make_unique<World>(scenario.baseline->map ? scenario.baseline->world : scenario.world));
    auto found = read(path, map.source->mapping, map.terrains, ask, earlier);
    if (!found) return;
    if (found->level && !isLevelCalled(*found->level, map.source->mapping.level)) kind = ImportKind::Another;
    merge(*std::move(found), kind);
}

void MapImport::merge(Import read, ImportKind kind) {
    const auto imported = shareLarge(std::make_unique<ImportedMap>(std::move(read.imported)));
    const auto scenario = shareLarge(std::make_unique<Scenario>(document_.scenario()));
    const QString path = toQt(imported->map.source->path);
    const QString fileName = QFileInfo(path).fileName();
    const auto mergeWith = [=](const MergeChoices& choices) {
        return inFile(path, mergeImport(*scenario, imported->map, imported->world, kind, choices));
    };
    auto first = waitForRead(&window_, path, [=] { return mergeWith({}); });
    if (!first) return;
    auto merged = shareLarge(std::make_unique<MergedImport>(*std::move(first)));
    if (!merged->conflicts.empty()) {
        MergeDialog dialog(&window_, fileName, merged, mergeWith);
        dialog.loadArt(read.level, readFile);
        if (dialog.exec() != QDialog::Accepted) return;
        merged = dialog.merged();
    }

    const QString message = kind == ImportKind::Another ? tr("Imported %1.")
                            : kind == ImportKind::Again ? tr("Re-imported %1.")
                                                        : tr("Reverted to %1.");
    ArtLoader::offer(document_, read.level);
    const bool done = document_.submit(importStepName(kind), merged->edit);
    ArtLoader::offer(document_, nullptr); // It is still there if nothing changed.
    if (!done) return;
    QStringList notes = QStringList{message.arg(fileName), describeMerge(*merged, kind)} + toQtList(imported->notes);
    notes.removeAll(QString());
    emit offered(notes.join(' '), nullptr);
}

void MapImport::followSource() {
    const MapSource& source = *document_.map().source;
    reimport_->setEnabled(!source.path.empty());
    settings_->setEnabled(!source.path.empty());
    revert_->setEnabled(!source.path.empty());
    const QStringList files = filesOf(source);
    if (std::exchange(files_, files) == files) return;
    watch_.watch(files);
    seen_ = versionsOf(files_);
}

void MapImport::checkSource() {
    const FileVersions now = versionsOf(files_);
    if (std::exchange(seen_, now) == now) return;
    if (!now.front()) return emit sourceChanged(sourceIsMissing(), locate_);
    emit sourceChanged(tr("The map's source, %1, has changed on disk.").arg(QFileInfo(files_.front()).fileName()),
                       reimport_);
}

void MapImport::followHistory(int index) {
    const int before = std::exchange(historyIndex_, index);
    for (int step = std::min(before, index); step < std::max(before, index); ++step) {
        const QString name = document_.history().text(step);
        const bool again = name == importStepName(ImportKind::Again);
        if (!again && name != importStepName(ImportKind::Another) && name != importStepName(ImportKind::Discarding))
            continue;
        if (index > before) return emit offered(tr("Redone: %1.").arg(name), nullptr);
        if (!again) return emit offered(tr("Undone: %1.").arg(name), nullptr);
        return emit offered(tr("The re-import is undone, so the map may differ from its source."), reimport_);
    }
}

} // namespace gridwright
