// Keeps the document's art in step with the map's source and with the files on disk, in the background.
#pragma once

#include "app/files/file_watch.h"
#include "widgets/document/document.h"
#include "widgets/kit/job.h"

namespace gridwright {

namespace levels {
class Level;
}

class LevelArt;

class ArtLoader : public QObject {
    Q_OBJECT

public:
    explicit ArtLoader(Document& document);
    ~ArtLoader() override { job_.abandon(); }

    /// Call with a level that is about to become the document's map, so that its file is not read a second time.
    static void offer(const Document& document, std::shared_ptr<const levels::Level> level);

private:
    /// The art of one version of the level's file.
    struct Loaded {
        std::shared_ptr<const LevelArt> art; ///< May be null.
        int unitsPerCell = 1;
        std::vector<WorldMap> maps;

        /// False if the level has another size or layout than when the scenario's cells were imported.
        bool linesUpWith(const Scenario& scenario) const;
    };

    void show();
    void followSource();
    void checkFiles();
    void watch(const QStringList& files);

    /// With no level, it is read from the source.
    void load(std::shared_ptr<const levels::Level> level);

    Document& document_;
    MapSource source_;
    std::shared_ptr<const levels::Level> offered_;
    Loaded latest_;
    Loaded earlier_; ///< For a map that has not yet been re-imported, or whose re-import is undone.
    QStringList files_;
    FileVersions seen_;
    FileWatch watch_{[this] { checkFiles(); }};
    Job job_;
};

} // namespace gridwright
