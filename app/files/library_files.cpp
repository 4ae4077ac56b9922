#include "app/files/library_files.h"

#include "app/files/disk.h"
#include "app/files/formats.h"

#include <gridwright/io/sharing.h>

namespace gridwright {

QStringList libraryFilesOf(const Scenario& scenario) {
    QStringList files;
    for (const Library& library : scenario.libraries->files)
        files << QString::fromStdString(library.path);
    return files;
}

Result<Scenario> readLibrary(const QString& path) {
    if (!isScenarioFile(path)) return inFile(path, {"a library must be a .gridwright file"});
    return openFile(path);
}

std::vector<std::string> followLibraries(Scenario& scenario) {
    std::vector<std::string> notes;
    for (const QString& path : libraryFilesOf(scenario)) {
        if (const auto library = readLibrary(path))
            std::ranges::move(followLibrary(scenario, path.toStdString(), *library), std::back_inserter(notes));
        else
            notes.push_back("A library was not read, so this scenario's own copies are used. " +
                            library.error().message);
    }
    return notes;
}

} // namespace gridwright
