// Lists what the scenario and a library have, and copies items between them.
#pragma once

#include "widgets/document/document.h"

#include <gridwright/io/sharing.h>

#include <QDialog>

class QComboBox;
class QLabel;

namespace gridwright {

class DataTable;

class SharingDialog : public QDialog {
    Q_OBJECT

public:
    /// `read` and `write` are called off the GUI thread.
    struct Disk {
        Result<Scenario> (*read)(const QString& path, const QString& ownPath);
        Status (*write)(const Scenario& library, const QString& path);
    };

    /// `ownPath` is the scenario's file, which cannot be its own library.
    SharingDialog(QWidget* parent, Document& document, QString ownPath, Disk disk);

private:
    QWidget* buildTable();
    QPushButton* makeButton(const QString& text, const QString& tip, const std::function<void()>& onClicked);
    QString path() const;
    void addLibrary(const QString& added, bool create);
    void readLibrary();
    void refresh();
    void refreshButtons();
    /// The selected items, but for those in these states.
    std::vector<ItemName> selectedUnless(std::initializer_list<Sharing> states) const;
    bool mayOverwrite(const Result<Exchanged>& exchanged, const QString& where);
    void take();
    void give();
    void stop();
    void submit(const QString& name, const Scenario& after, const QString& note);

    Document& document_;
    QString ownPath_;
    Disk disk_;
    std::optional<Scenario> library_;
    std::vector<std::pair<ItemName, Sharing>> rows_;
    QComboBox* libraries_;
    DataTable* table_ = nullptr;
    QPushButton* take_;
    QPushButton* give_;
    QPushButton* stop_;
    QLabel* note_;
};

} // namespace gridwright
