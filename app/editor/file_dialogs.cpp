#include "app/editor/file_dialogs.h"

#include <QFileDialog>
#include <QPushButton>
#include <QSettings>

namespace gridwright {
namespace {

constexpr QLatin1StringView folderKey("files/folder");

QString chosenPath(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted) return {};
    rememberFolderOf(dialog.selectedFiles().front());
    return dialog.selectedFiles().front();
}

} // namespace

QString askOpenPath(QWidget* parent, const QString& title, const QStringList& filters) {
    QFileDialog dialog(parent, title, QSettings().value(folderKey).toString());
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters(filters);
    return chosenPath(dialog);
}

QString askSavePath(QWidget* parent, const QString& title, const QStringList& filters, const QString& suggestion) {
    QFileDialog dialog(parent, title, QSettings().value(folderKey).toString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    // The dialog has to add the extension itself, or it would not warn about replacing that file.
    const auto useSuffixOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0).trimmed());
    };
    useSuffixOf(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, useSuffixOf);
    if (!suggestion.isEmpty()) dialog.selectFile(suggestion);
    return chosenPath(dialog);
}

void rememberFolderOf(const QString& path) {
    QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
}

int ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QStringList& answers) {
    QMessageBox box(icon, "Gridwright", {}, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    QList<QPushButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer, QMessageBox::ActionRole);
    box.setDefaultButton(buttons.front());
    box.setEscapeButton(buttons.back());
    box.exec();
    return static_cast<int>(box.clickedButton() ? buttons.indexOf(box.clickedButton()) : buttons.size() - 1);
}

void showError(QWidget* parent, const QString& text) {
    ask(parent, QMessageBox::Critical, text, {QObject::tr("OK")});
}

} // namespace gridwright
