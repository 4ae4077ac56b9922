// Keeps the document's art in step with the map's source and with the files on disk, in the background.
#pragma once

#include "app/files/file_watch.h"
#include "widgets/document/document.h"
#include "widgets/kit/job.h"

namespace gridwright {

namespace levels {
class Level;
}

class ArtLoader : public QObject {
    Q_OBJECT

public:
    explicit ArtLoader(Document& document);
    ~ArtLoader() override { job_.abandon(); }

    /// Call with a level that is about to become the document's map, so that its file is not read a second time.
    static void offer(const Document& document, std::shared_ptr<const levels::Level> level);

private:
    void followSource();
    void checkFiles();
    void watch(const QStringList& files);

    /// With no level, it is read from the source.
    void load(std::shared_ptr<const levels::Level> level);

    Document& document_;
    MapSource source_;
    std::shared_ptr<const levels::Level> offered_;
    QStringList files_;
    FileVersions seen_;
    FileWatch watch_{[this] { checkFiles(); }};
    Job job_;
};

} // namespace gridwright
