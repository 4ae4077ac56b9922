// The views of the gallery: its list, and the page, source and experiment of one entry.
#pragma once

#include "widgets/kit/job.h"

#include <gridwright/experiments/experiment.h>
#include <gridwright/experiments/gallery.h>

#include <QScrollArea>
#include <QWidget>

#include <map>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QProgressBar;
class QStandardItemModel;
class QSyntaxHighlighter;

namespace gridwright {

class Plot;
class TableView;

/// The gallery's entries by group, under a search field.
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

/// Shows the text and the diagram of one entry of the gallery.
class EntryPage : public QScrollArea {
    Q_OBJECT

public:
    EntryPage();

    /// The actions become buttons under its title.
    void showEntry(const GalleryEntry& entry, const QList<QAction*>& actions);
};

/// Draws an entry's boxes and arrows, in the theme's colours.
class DiagramView : public QWidget {
public:
    void setDiagram(const Diagram& diagram);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF placeOf(const Diagram::Box& box) const;
    void paintArrow(QPainter& painter, const Diagram::Arrow& arrow) const;

    Diagram diagram_;
    int columns_ = 1;
};

/// The project's own source files that implement an entry, each opened at the part that matters.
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

/// Runs an entry's experiment in the background, and plots and lists the figures as they come.
class ExperimentDock : public QWidget {
    Q_OBJECT

public:
    ExperimentDock();

    /// Pass null for an entry with no experiment. A running experiment goes on, and each keeps its last results.
    void showExperiment(const Experiment* experiment);

    QAction* runAction() const { return run_; }
    QAction* cancelAction() const { return cancel_; }

private:
    struct Results {
        std::vector<Measurement> measurements;
        QString verdict;
    };

    void start();
    void cancel();
    void refresh();
    void showMeasurements(const std::vector<Measurement>& measurements);

    const Experiment* shown_ = nullptr;
    const Experiment* running_ = nullptr;
    std::map<const Experiment*, Results> results_;
    QAction* run_;
    QAction* cancel_;
    QLabel* method_;
    QLabel* verdict_;
    QProgressBar* progress_;
    QWidget* plotArea_;
    std::vector<Plot*> plots_;
    QStandardItemModel* tableModel_;
    TableView* table_;
    Job job_;
};

} // namespace gridwright
