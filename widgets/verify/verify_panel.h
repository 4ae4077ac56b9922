// What the docks of the Verify workspace share: a form, work in the background with progress and Stop, and a verdict.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/job.h"

#include <gridwright/debug/debugger.h>

#include <QTimer>

class QFormLayout;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;

namespace gridwright {

class VerifyPanel : public Panel {
    Q_OBJECT

public:
    ~VerifyPanel() override;

    bool isBusy() const { return job_.isBusy(); }
    /// The text of its fields.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    /// The live run is now one that it found. `chart` is the one to look at, if any.
    void runOpened(gridwright::Id<gridwright::Chart> chart);
    void finished();

protected:
    /// Runs off the GUI thread on what it owns, and gives a function that shows the result. That is called after Stop
    /// too, so the work should give what it has.
    using Work = std::function<std::function<void()>(Progress&)>;

    /// `name` is its key in the session. `about` is shown until there is a verdict.
    VerifyPanel(Document& document, const QString& name, const ActionSpec& start, QString about);

    /// An error is about the fields.
    virtual Result<Work> prepare() = 0;
    /// Forgets the results.
    virtual void clear() = 0;
    /// Fills in the fields for a file that has no session.
    virtual void suggest() {}
    /// Called a few times a second while the work runs.
    virtual void poll() {}

    Document& document() const { return document_; }
    const Scenario& scenario() const { return document_.scenario(); }

    QLineEdit* addField(const QString& label, const QString& placeholder, const QString& tip);
    QPlainTextEdit* addLines(const QString& label, const QString& placeholder, const QString& tip);
    void addRow(const QString& label, QWidget* field, const QString& tip);
    /// Lays the dock out. `results` take the spare room, and `more` stand beside the start button.
    void finishLayout(QWidget* results, const QList<QAction*>& more = {});

    /// The first line is the verdict, and `detail` is fainter.
    void say(const QString& verdict, bool isProblem, const QString& detail = {});
    void open(command::OpenPlaythrough run, Id<Chart> chart = {});

    /// An empty field gives nothing. An error names the field.
    template <typename Parse>
    static auto read(const QLineEdit* field, Parse parse)
        -> Result<std::optional<std::remove_cvref_t<decltype(*parse(std::string()))>>> {
        const std::string text = textOf(field);
        if (text.empty()) return {};
        auto value = parse(text);
        if (!value) return faultIn(field, value.error());
        return std::optional(*std::move(value));
    }
    static std::string textOf(const QLineEdit* field);

private:
    static Error faultIn(const QLineEdit* field, const Error& error);
    void start();
    void reset();
    void showActivity();

    Document& document_;
    QString about_;
    QAction* start_;
    QAction* stop_;
    QFormLayout* form_;
    QProgressBar* bar_;
    QLabel* verdict_;
    QLabel* detail_;
    QLabel* outdated_;
    QList<QWidget*> fields_;
    bool hasResults_ = false;
    QTimer pollTimer_;
    std::shared_ptr<Progress> progress_; ///< Not the job's own, which would drop the results on Stop.
    Job job_;
};

} // namespace gridwright
