// Asking for paths, and telling the user what went wrong, in one way throughout the editor.
#pragma once

#include <QMessageBox>

namespace gridwright {

/// Filters are like "Text grid (*.txt)". These start in the folder last used, and give an empty path on Cancel.
QString askOpenPath(QWidget* parent, const QString& title, const QStringList& filters);

/// The path ends in one of the filters' suffixes: the chosen one's, unless the user typed another of them. If that file
/// exists, the user has agreed to replace it.
QString askSavePath(QWidget* parent, const QString& title, const QStringList& filters, const QString& suggestion = {});

void rememberFolderOf(const QString& path);

/// Returns the index of the chosen answer. The first is the default, and the last is what Esc gives.
int ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QStringList& answers);

void showError(QWidget* parent, const QString& text);

} // namespace gridwright
