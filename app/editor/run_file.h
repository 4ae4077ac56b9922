// Ties the live run to a recording: opening one, following it while a game writes it, and saving the run as one.
#pragma once

#include "app/files/file_watch.h"
#include "app/files/run_files.h"
#include "widgets/document/document.h"
#include "widgets/kit/job.h"

class QAction;

namespace gridwright {

class RunFile : public QObject {
    Q_OBJECT

public:
    RunFile(Document& document, QWidget& window);
    ~RunFile() override { reading_.abandon(); }

    /// For the Run menu.
    QList<QAction*> commands() const { return {takeOver_, goToDeparture_, openAgain_}; }

    /// Reads a recording or a save game, and has `replaceDocument` put its scenario in the document. False after
    /// Cancel or an error, which has been shown.
    bool open(const QString& path, const std::function<void(Scenario)>& replaceDocument);

    /// Asks for a path, and writes the run there. `name` is the document's.
    bool save(const QString& name);

    /// Offers to save the inputs, snapshots or replay that no file has. True if there are none, or the user saved or
    /// discarded them.
    bool mayDiscard(const QString& name);

signals:
    /// What there is to say of the recording. It takes the place of the last such report.
    void reported(const QString& text, bool isProblem, QAction* offer);
    void saved(const QString& path);
    void openRequested(const QString& path);

private:
    /// What is known of the open recording.
    struct Followed {
        QString path;
        std::shared_ptr<RecordingFile> file; ///< Only `reading_` uses it.
        std::optional<FileVersion> version;  ///< As it was last read.
        std::optional<Error> fault;          ///< Why no more can be read.
        bool endsInMidLine = false;
        bool hasGrown = false;
        bool appending = false; ///< The run has yet to take the last entries.
        bool refused = false;   ///< The run takes no more of them.
        bool beganAnew = false; ///< The file now holds another recording.
        bool replaced = false;  ///< It has lost the one that is open.
        bool mayGo = false;     ///< Nobody needs to be asked before that one is dropped.
        QString report;
    };

    void stopFollowing();
    void poll();
    void take(std::vector<RecordingEntry> entries);
    bool hasUnsavedRun() const;
    QString describeFile() const;
    void refresh();

    Document& document_;
    QWidget& window_;
    QAction* takeOver_;
    QAction* goToDeparture_;
    QAction* openAgain_;
    std::optional<Followed> followed_;
    QTimer timer_; ///< A FileWatch waits for a file to be still, which this one never is while the game runs.
    Job reading_;
};

} // namespace gridwright
