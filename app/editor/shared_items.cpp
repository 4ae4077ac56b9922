#include "app/editor/shared_items.h"

#include "app/files/formats.h"
#include "app/files/library_files.h"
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
    if (files_.isEmpty()) return;
    seen_ = versions();
    finishTyping();
    const auto followed = waitForResult(
        &window_, tr("Reading the libraries…"),
        [scenario = document_.scenario()](Progress&) mutable {
            std::vector<std::string> notes = followLibraries(scenario);
            return std::pair(std::move(scenario), std::move(notes));
        },
        OnCancel::Abandon);
    if (!followed) return;
    const auto& [scenario, notes] = *followed;
    document_.submit(tr("Update the shared items"), sharingEdit(document_.scenario(), scenario));
    if (!notes.empty()) emit offered(toQtList(notes).join(' '), show_);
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
    SharingDialog(&window_, document_, path_, {readLibrary, write}).exec();
}

void SharedItems::watchLibraries() {
    const QStringList files = libraryFilesOf(document_.scenario());
    if (std::exchange(files_, files) == files) return;
    watch_.watch(files);
    seen_ = versions();
}

void SharedItems::checkLibraries() {
    if (userIsBusy()) return watch_.postpone();
    if (versions() != seen_) follow();
}

SharedItems::Versions SharedItems::versions() const {
    Versions found;
    for (const QString& file : files_)
        found << versionOf(file);
    return found;
}

} // namespace gridwright
