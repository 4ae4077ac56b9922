#include "widgets/kit/file_dialogs.h"

#include <QApplication>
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

/// ".trace.json" for "Posthoc trace (*.trace.json)".
QString suffixOfFilter(const QString& filter) {
    return filter.section('*', 1, 1).section(')', 0, 0).trimmed();
}

/// Qt's default suffix will not do: it takes whatever follows a dot for a suffix, as in "map.v2".
QString withOfferedSuffix(const QString& name, const QStringList& filters, const QString& chosen) {
    const auto endsWith = [&](const QString& end) { return name.endsWith(end, Qt::CaseInsensitive); };
    if (std::ranges::any_of(filters, endsWith, suffixOfFilter)) return name;
    // What was typed of the suffix is not repeated, as in "map.json" for ".trace.json".
    const QString suffix = suffixOfFilter(chosen);
    for (const QString& part : suffix.split('.'))
        if (endsWith('.' + part)) return name.chopped(1 + part.size()) + suffix;
    return name + suffix;
}

} // namespace

QString askOpenPath(QWidget* parent, const QString& title, const QStringList& filters) {
    QFileDialog dialog(parent, title, QSettings().value(folderKey).toString());
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters(filters);
    return chosenPath(dialog);
}

QString askSavePath(QWidget* parent, const QString& title, const QStringList& filters, const QString& suggestion,
                    const std::function<Status(const QString& path)>& check) {
    QString offered = suggestion.isEmpty() ? QString() : withOfferedSuffix(suggestion, filters, filters.front());
    QString filter = filters.front();
    while (true) {
        QFileDialog dialog(parent, title, QSettings().value(folderKey).toString());
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setOption(QFileDialog::DontConfirmOverwrite); // It would ask about the name before its suffix is added.
        dialog.setNameFilters(filters);
        dialog.selectNameFilter(filter);
        if (!offered.isEmpty()) dialog.selectFile(offered);
        const QString typed = chosenPath(dialog);
        if (typed.isEmpty()) return {};
        if (filters.contains(dialog.selectedNameFilter())) filter = dialog.selectedNameFilter();
        offered = withOfferedSuffix(typed, filters, filter);
        if (const Status allowed = check ? check(offered) : Status(); !allowed) {
            if (ask(parent, QMessageBox::Warning, toQt(allowed.error().message),
                    {tr("Choose &Another Name"), tr("Cancel")}) != 0)
                return {};
            continue;
        }
        if (!QFileInfo::exists(offered)) return offered;
        const int answer = ask(parent, QMessageBox::Warning, tr("%1 already exists.").arg(offered),
                               {tr("Choose &Another Name"), tr("&Replace"), tr("Cancel")});
        if (answer != 0) return answer == 1 ? offered : QString();
    }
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

bool userIsBusy() {
    return QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
           QApplication::mouseButtons() != Qt::NoButton;
}

void showError(QWidget* parent, const QString& text) {
    ask(parent, QMessageBox::Critical, text, {tr("OK")});
}

Status waitForWrite(QWidget* parent, const QString& path, const std::function<Status()>& write) {
    return *waitForResult(
        parent, tr("Writing %1…").arg(path), [&](Progress&) { return write(); }, OnCancel::NoButton);
}

QString exportedNote(const QString& path, const std::vector<std::string>& losses) {
    const QString note = tr("Exported %1.").arg(QFileInfo(path).fileName());
    return losses.empty() ? note : note + ' ' + tr("The format cannot hold %1.").arg(toQtList(losses).join("; "));
}

} // namespace gridwright
