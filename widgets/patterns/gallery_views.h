// The views of the gallery: its list, and the page and the experiment of one entry.
#pragma once

#include "widgets/kit/job.h"

#include <gridwright/experiments/experiment.h>
#include <gridwright/experiments/gallery.h>

#include <QScrollArea>
#include <QTextEdit>

#include <map>
#include <optional>

class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;
class QStandardItemModel;

namespace gridwright {

class Plot;
class TableView;

/// The gallery's entries by group, or a search's matches with the best first.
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
    /// Lists the matches, and selects `preferred` if it is among them, or else the first.
    void fill(const GalleryEntry* preferred);

    const Gallery& gallery_;
    const GalleryEntry* current_ = nullptr;
    QLineEdit* search_;
    QListWidget* list_;
    QLabel* noMatches_;
};

/// One entry of the gallery, to be read from top to bottom.
class EntryPage : public QScrollArea {
    Q_OBJECT

public:
    /// `copy` becomes a button above the listing.
    explicit EntryPage(QAction* copy);

    /// The entry must outlive it. The actions become buttons under the diagram.
    void showEntry(const GalleryEntry& entry, const QList<QAction*>& actions);

protected:
    void changeEvent(QEvent* event) override;

private:
    void build();

    const GalleryEntry* entry_ = nullptr;
    QAction* copy_;
    QList<QAction*> actions_;
};

/// Draws an entry's boxes and arrows, in the theme's colours. It shrinks them if it is too narrow.
class DiagramView : public QWidget {
public:
    explicit DiagramView(Diagram diagram);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// The sizes that the text needs, in pixels.
    struct Measures {
        double line;
        QSizeF box;
        QSizeF gap;
        QSizeF whole;

        QRectF placeOf(const Diagram::Box& placed) const;
    };

    Measures measure() const;
    QFont smallFont() const;
    void paintArrow(QPainter& painter, const Measures& measures, const Diagram::Arrow& arrow) const;

    Diagram diagram_;
};

/// Text in a fixed-width font, which can be selected. It is as tall as its text, and wraps lines that do not fit.
class CodeView : public QTextEdit {
public:
    /// With a `firstLine`, the text is highlighted as C++, and its lines are numbered from there.
    CodeView(std::string_view text, std::optional<int> firstLine);

    /// As wide as its longest line.
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<int> firstLine_;
    double gutter_ = 0;
    double naturalWidth_ = 0;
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
