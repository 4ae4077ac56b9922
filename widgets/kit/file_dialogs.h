// The dialogs round reading and writing a file: its path, the wait, and what went wrong. The caller does the reading.
#pragma once

#include "widgets/kit/job.h"
#include "widgets/kit/text.h"

#include <gridwright/base/result.h>

#include <QFileInfo>
#include <QMessageBox>

namespace gridwright {

/// Filters are like "Text grid (*.txt)". These start in the folder last used, and give an empty path on Cancel.
QString askOpenPath(QWidget* parent, const QString& title, const QStringList& filters);

/// The path ends in one of the filters' suffixes: the chosen one's, unless the user typed another of them. If that file
/// exists, the user has agreed to replace it. A path that `check` refuses is not offered for replacing.
QString askSavePath(QWidget* parent, const QString& title, const QStringList& filters, const QString& suggestion = {},
                    const std::function<Status(const QString& path)>& check = {});

void rememberFolderOf(const QString& path);

/// Returns the index of the chosen answer. The first is the default, and the last is what Esc gives.
int ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QStringList& answers);

/// Whether a dialog, a menu or a drag is open. Those expect the document not to change under them.
bool userIsBusy();

void showError(QWidget* parent, const QString& text);

/// Waits for `read`, which returns a Result, and shows its error. Gives nothing after an error or Cancel. The libraries
/// that parse cannot be stopped, so Cancel abandons `read`: it must own all that it uses.
template <typename Read>
auto waitForRead(QWidget* parent, const QString& path, Read read) {
    const QString label = tr("Reading %1…").arg(QFileInfo(path).fileName());
    auto result = waitForResult(
        parent, label, [read = std::move(read)](Progress&) { return read(); }, OnCancel::Abandon);
    if (result && !*result) showError(parent, toQt(result->error().message));
    return result && *result ? std::optional(**std::move(result)) : std::nullopt;
}

/// Waits for `write`, which cannot be cancelled.
Status waitForWrite(QWidget* parent, const QString& path, const std::function<Status()>& write);

/// Widgets never touch the disk, so one that exports is handed a function like this.
using WriteFile = std::function<Status(const QString& path, std::string_view bytes)>;

/// "Exported a.png.", and then what its format could not hold.
QString exportedNote(const QString& path, const std::vector<std::string>& losses);

} // namespace gridwright
