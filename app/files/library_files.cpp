#include "app/files/library_files.h"

#include "app/files/disk.h"
#include "app/files/formats.h"

#include <gridwright/io/sharing.h>

#include <QFileInfo>

namespace gridwright {
namespace {

/// The items whose libraries could not be read, and why not.
using UncheckedItems = std::map<ItemName, Error>;

/// Reads each file once, however the libraries refer to each other. No file is changed.
class LibraryReader {
public:
    struct Read {
        Scenario scenario;
        UncheckedItems unchecked;
    };

    explicit LibraryReader(const QString& ownPath) : following_{ownPath} {}

    Result<Read> readWhole(const QString& path) {
        constexpr int longestChain = 16;
        if (!isScenarioFile(path)) return inFile(path, {"a library must be a .gridwright file"});
        if (following_.size() > longestChain)
            return inFile(path, {concat("a chain of libraries can be at most ", longestChain, " long")});
        auto scenario = openFile(path);
        if (!scenario) return scenario.error();
        std::vector<std::string> notes; // These are for whoever opens the library itself.
        following_ << path;
        UncheckedItems unchecked = follow(*scenario, notes);
        following_.removeLast();
        return Read{*std::move(scenario), std::move(unchecked)};
    }

    UncheckedItems follow(Scenario& scenario, std::vector<std::string>& notes) {
        if (const auto missing = missingSharedItems(scenario); !missing.empty()) {
            stopSharing(scenario, missing);
            notes.push_back("Deleted or renamed here, and so no longer shared: " + listTitles(missing) + '.');
        }
        UncheckedItems unchecked;
        const Libraries libraries = *scenario.libraries;
        for (const Library& library : libraries.files) {
            const QString path = QString::fromStdString(library.path);
            if (isBeingFollowed(path)) continue;
            const Result<Read>& other = readItems(path);
            if (const Error* fault = faultOf(other, library)) {
                notes.push_back("A library was not read, so this scenario's own copies are used. " + fault->message);
                for (const auto& entry : library.items)
                    unchecked.emplace(entry.first, *fault);
            } else {
                std::ranges::move(followLibrary(scenario, library.path, other->scenario), std::back_inserter(notes));
            }
        }
        return unchecked;
    }

    QStringList files() const {
        QStringList files;
        for (const auto& entry : read_)
            files << entry.first;
        return files;
    }

private:
    /// A library's copy of an unchecked item may be older than what was taken through it before, and would undo a fix.
    static const Error* faultOf(const Result<Read>& other, const Library& library) {
        if (!other) return &other.error();
        for (const auto& [item, fault] : other->unchecked)
            if (library.items.contains(item)) return &fault;
        return nullptr;
    }

    bool isBeingFollowed(const QString& path) const {
        const QFileInfo file(path);
        return file.exists() &&
               std::ranges::any_of(following_, [&](const QString& other) { return QFileInfo(other) == file; });
    }

    /// The maps are let go, since there may be a hundred large ones.
    const Result<Read>& readItems(const QString& path) {
        if (const auto known = read_.find(path); known != read_.end()) return known->second;
        Result<Read> library = readWhole(path);
        if (library) {
            library->scenario.map = Scenario().map;
            library->scenario.baseline = {};
        }
        return read_.emplace(path, std::move(library)).first->second;
    }

    QStringList following_;
    std::map<QString, Result<Read>> read_;
};

} // namespace

QStringList libraryFilesOf(const Scenario& scenario) {
    QStringList files;
    for (const Library& library : scenario.libraries->files)
        files << QString::fromStdString(library.path);
    return files;
}

Result<Scenario> readLibrary(const QString& path, const QString& ownPath) {
    LibraryReader reader(ownPath);
    auto library = reader.readWhole(path);
    if (!library) return library.error();
    return std::move(library->scenario);
}

FollowedLibraries followLibraries(Scenario& scenario, const QString& ownPath) {
    LibraryReader reader(ownPath);
    FollowedLibraries followed;
    reader.follow(scenario, followed.notes);
    followed.files = reader.files();
    return followed;
}

} // namespace gridwright
