#include "app/editor/shared_items.h"

#include "app/files/formats.h"
#include "app/files/library_files.h"
#include "app/files/run_files.h"
#include "widgets/document/sharing_dialog.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"

namespace gridwright {

SharedItems::SharedItems(Document& document, QWidget& window, const QString& path)
    : document_(document), window_(window), path_(path),
      show_(makeAction(this, {tr("S&hared Items…"), tr("Share types, brains and scripts with other scenarios")},
                       [this] { show(); })) {
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::Sources)) watchLibraries();
    });
}

void SharedItems::follow() {
    if (libraries_.isEmpty() || isRunFile(path_)) return; // A recording keeps the items that it ran with.
    seen_ = versionsOf(files_);
    finishTyping();
    const auto followed = waitForResult(
        &window_, tr("Reading the libraries…"),
        [scenario = document_.scenario(), path = path_](Progress&) mutable {
            FollowedLibraries found = followLibraries(scenario, path);
            return std::pair(std::move(scenario), std::move(found));
        },
        OnCancel::Abandon);
    if (!followed) return;
    const auto& [scenario, found] = *followed;
    document_.submit(tr("Update the shared items"), sharingEdit(document_.scenario(), scenario));
    watch(found.files);
    if (!found.notes.empty()) emit offered(toQtList(found.notes).join(' '), show_);
}

void SharedItems::remind() {
    if (const auto changed = changedSharedItems(document_.scenario()); !changed.empty())
        emit offered(tr("Changed here, and not yet saved to the library: %1.").arg(toQt(listTitles(changed))), show_);
}

void SharedItems::show() {
    finishTyping();
    const auto write = [](const Scenario& library, const QString& file) {
        const auto written = exportFile(library, file);
        return written ? Status() : Status(written.error());
    };
    const QStringList before = libraries_;
    SharingDialog(&window_, document_, path_, {readLibrary, write}).exec();
    if (libraries_ != before) follow(); // That finds the libraries' own libraries, which are watched too.
}

void SharedItems::watchLibraries() {
    const QStringList libraries = libraryFilesOf(document_.scenario());
    if (std::exchange(libraries_, libraries) != libraries) watch(libraries);
}

void SharedItems::watch(const QStringList& files) {
    if (std::exchange(files_, files) == files) return;
    watch_.watch(files);
    seen_ = versionsOf(files_);
}

void SharedItems::checkLibraries() {
    if (userIsBusy()) return watch_.postpone();
    if (versionsOf(files_) != seen_) follow();
}

} // namespace gridwright
