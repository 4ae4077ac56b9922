// The project's own source files that implement an entry, each opened at the part that matters.
#pragma once

#include <gridwright/experiments/gallery.h>

#include <QWidget>

class QComboBox;
class QPlainTextEdit;
class QSyntaxHighlighter;

namespace gridwright {

class SourceDock : public QWidget {
    Q_OBJECT

public:
    SourceDock();

    /// The entry must outlive it.
    void showEntry(const GalleryEntry& entry);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showFile(int position);

    const GalleryEntry* entry_ = nullptr;
    QComboBox* files_;
    QPlainTextEdit* text_;
    QSyntaxHighlighter* highlighter_;
};

} // namespace gridwright
