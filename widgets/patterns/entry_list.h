// The gallery's entries by group, under a search field.
#pragma once

#include <gridwright/experiments/gallery.h>

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace gridwright {

class EntryList : public QWidget {
    Q_OBJECT

public:
    /// The gallery must outlive it.
    explicit EntryList(const Gallery& gallery);

    void beginSearch();

signals:
    void selected(const gridwright::GalleryEntry& entry);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();

    const Gallery& gallery_;
    const GalleryEntry* current_ = nullptr;
    QLineEdit* search_;
    QListWidget* list_;
    QLabel* noMatches_;
};

} // namespace gridwright
