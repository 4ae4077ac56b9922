// What `checkScenario` finds in the document, kept up to date off the GUI thread.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/job.h"

#include <gridwright/verify/check.h>

#include <QTimer>
#include <QWidget>

namespace gridwright {

/// One for a document, however many lists show it.
class ProblemFinder : public QObject {
    Q_OBJECT

public:
    static ProblemFinder& of(Document& document);
    ~ProblemFinder() override { job_.abandon(); } // Waiting for a runaway script would hold up the window.

    const std::vector<Diagnostic>& problems() const { return problems_; }
    bool isBusy() const { return stale_ || checking_; }

signals:
    void found();

private:
    explicit ProblemFinder(Document& document);
    void check();

    Document& document_;
    std::vector<Diagnostic> problems_;
    QTimer checkTimer_;
    Job job_;
    bool stale_ = true;
    bool checking_ = false;
};

class ProblemsList : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsList(Document& document);

    /// "Problems", with their count if there are any: for the dock.
    QString title() const;

signals:
    /// A row was clicked, or Enter was pressed on it. The workspace shows its item.
    void chosen(const gridwright::Diagnostic& problem);
    void titleChanged(const QString& title);

private:
    ProblemFinder& finder_;
    std::optional<Diagnostic> selected_; ///< The highlight follows it from row to row.
};

} // namespace gridwright
