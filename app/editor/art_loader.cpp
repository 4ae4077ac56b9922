#include "app/editor/art_loader.h"

#include "app/files/disk.h"
#include "app/files/formats.h"
#include "widgets/kit/app_log.h"
#include "widgets/kit/text.h"
#include "widgets/map/view/document_art.h"

#include <gridwright/io/levels/mapping.h>

namespace gridwright {
namespace {

/// Tables and text grids have none, so they are not read again.
bool mayHaveArt(const MapSource& source) {
    const FileFormat* format = findFormat(toQt(source.path));
    return format && format->read && !QStringList{"csv", "tsv", "txt"}.contains(format->suffix);
}

/// Null if the source cannot be read, which is no fault: a scenario holds its own cells.
std::shared_ptr<const LevelArt> readArt(const MapSource& source, std::shared_ptr<const levels::Level> level,
                                        Progress& progress) try {
    if (!level) {
        auto read = readLevel(toQt(source.path), source.mapping.level);
        if (!read) return nullptr;
        level = std::make_shared<const levels::Level>(*std::move(read));
    }
    if (level->art.pictures.empty()) return nullptr;
    return shareLarge(std::make_unique<LevelArt>(std::move(level), readFile, progress));
} catch (const std::bad_alloc&) {
    return nullptr;
}

} // namespace

ArtLoader::ArtLoader(Document& document) : QObject(&document), document_(document) {
    job_.setParent(this);
    connect(&document, &Document::changed, this, &ArtLoader::followSource);
}

void ArtLoader::offer(const Document& document, std::shared_ptr<const levels::Level> level) {
    if (auto* loader = document.findChild<ArtLoader*>(QString(), Qt::FindDirectChildrenOnly))
        loader->offered_ = std::move(level);
}

bool ArtLoader::Loaded::linesUpWith(const Scenario& scenario) const {
    const Baseline& baseline = *scenario.baseline;
    if (!art || !baseline.map) return true;
    const Rect bounds = art->level()->bounds;
    const Rect cells{bounds.x / unitsPerCell, bounds.y / unitsPerCell, (bounds.width - 1) / unitsPerCell + 1,
                     (bounds.height - 1) / unitsPerCell + 1};
    const std::vector<WorldMap>& imported = scenario.map.source->maps;
    return cells == Rect::at(baseline.origin, baseline.map->grid.size()) && (imported.empty() || imported == maps);
}

void ArtLoader::show() {
    const Scenario& scenario = document_.scenario();
    const Loaded& fitting = latest_.linesUpWith(scenario) ? latest_ : earlier_;
    DocumentArt::of(document_).setArt(fitting.linesUpWith(scenario) ? fitting.art : nullptr, fitting.unitsPerCell);
}

void ArtLoader::followSource() {
    const MapSource& source = *document_.map().source;
    auto offered = std::exchange(offered_, nullptr);
    if (offered && (offered->path != source.path || offered->name != source.mapping.level)) offered.reset();
    if (!offered && source == source_) return show();
    const MapSource before = std::exchange(source_, source);
    const bool sameLevel = source.path == before.path && source.mapping.level == before.mapping.level;
    if (!sameLevel) latest_ = earlier_ = {};
    show();
    if (!offered && sameLevel && source.mapping == before.mapping && source.parts == before.parts)
        return; // A resize moves the origin, which the views follow.

    watch(mayHaveArt(source) ? filesOf(source) : QStringList());
    if (files_.isEmpty()) return job_.cancel();
    load(std::move(offered));
}

void ArtLoader::checkFiles() {
    if (const FileVersions now = versionsOf(files_); std::exchange(seen_, now) != now) load(nullptr);
}

void ArtLoader::watch(const QStringList& files) {
    files_ = files;
    files_.removeDuplicates();
    seen_ = versionsOf(files_);
    watch_.watch(files_);
}

void ArtLoader::load(std::shared_ptr<const levels::Level> level) {
    job_.start(
        [this, level = std::move(level), map = document_.map()](Progress& progress, const Job::Deliver& deliver) {
            const auto art = readArt(*map.source, level, progress);
            Loaded loaded{art, art ? art->unitsPerCell(map) : 1};
            if (art) loaded.maps = worldMapsOf(*art->level(), loaded.unitsPerCell);
            deliver([this, art, loaded] {
                const Scenario& scenario = document_.scenario();
                if (latest_.art && latest_.linesUpWith(scenario) != loaded.linesUpWith(scenario)) earlier_ = latest_;
                latest_ = loaded;
                show();
                if (!art) return;
                if (!DocumentArt::of(document_).shown().art)
                    AppLog::instance().write(tr("The level's size or layout has changed, so its art is hidden until "
                                                "it is re-imported."));
                if (!art->notes().isEmpty())
                    AppLog::instance().write(tr("Art is missing. %1").arg(art->notes().join(' ')));
                QStringList files = files_;
                for (const levels::Picture& picture : art->level()->art.pictures)
                    if (!picture.path.empty()) files << toQt(picture.path);
                files.removeDuplicates();
                if (files == files_) return;
                seen_ << versionsOf(files.sliced(files_.size()));
                watch_.watch(files_ = files);
            });
        });
}

} // namespace gridwright
