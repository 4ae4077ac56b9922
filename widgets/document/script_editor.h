// Edits one piece of source, with highlighting, errors in place, and a gutter for line numbers and breakpoints.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/job.h"

#include <gridwright/script/program.h>

#include <QElapsedTimer>
#include <QPlainTextEdit>
#include <QTimer>

namespace gridwright {

class LiveRun;
class ScriptHighlighter;

/// Each keystroke goes to the document at once, so nothing typed can be lost, and Undo is the document's. Tab indents,
/// but if the user has just tabbed into the editor, it moves the focus on.
class ScriptEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    /// Where a piece of source lives in the scenario.
    struct Source {
        script::CompileOptions options;
        /// Gives nothing once the item is gone.
        std::function<std::optional<std::string>(const Scenario&)> read;
        /// An edit that replaces the whole source. With none, it can only be read.
        std::function<Edit(const Scenario&, std::string)> write;
    };

    explicit ScriptEditor(Document& document);

    /// With none, it is empty and read-only, and shows its placeholder. The cursor stays if the text is the same.
    void setSource(std::optional<Source> source);

    /// Lets the gutter and `toggleBreakpoint` set the run's breakpoints.
    void offerBreakpoints(LiveRun& run);
    void toggleBreakpoint(int line);

    // Lines and columns count from 1.
    /// Marks where the debugger stands, or with 0 nothing.
    void setCurrentLine(int line);
    void showLine(int line, int column = 1);
    /// The same, and takes the focus.
    void goTo(int line, int column = 1);
    int cursorLine() const { return textCursor().blockNumber() + 1; }

    /// An error that running it gave. It is shown while the source compiles.
    void setRunError(std::optional<Error> error);
    /// The error that is shown.
    std::optional<Error> error() const { return compileError_ ? compileError_ : runError_; }

    /// The Problems list's warnings about this source.
    const std::vector<Error>& warnings() const { return warnings_; }

    /// Whether a long text is still being inserted, part by part.
    bool isLoading() const { return !unloaded_.isEmpty(); }

    QWidget* gutter() const { return gutter_; }

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void insertFromMimeData(const QMimeData* pasted) override;

private:
    QString typedText() const;
    void loadPart();
    void finishLoading();
    void commit();
    void submit(std::string text);
    void followDocument();
    void compile();
    void shiftBreakpoints(int position, int addedLines);
    void indent(bool outwards);
    void takeWarnings();
    void updateMarks();
    void paintMessage(const Error& fault, const QColor& colour, bool mayUseBottom);
    void placeGutter();
    void paintGutter();
    QTextCursor cursorAt(int line, int column) const;

    Document& document_;
    std::optional<Source> source_;
    std::string shown_;    ///< The source as the document has it.
    bool loading_ = false; ///< The change under way is not typing.
    QString unloaded_;     ///< The part of `shown_` that has yet to be put in at `loadAt_`.
    QTextCursor loadAt_;
    QTimer nextPart_;
    Document::Gesture gesture_ = Document::Gesture::None;
    QElapsedTimer sinceTyping_;

    QWidget* gutter_;
    ScriptHighlighter* highlighter_;
    LiveRun* run_ = nullptr;
    int lines_ = 1;
    int currentLine_ = 0;
    std::optional<Error> compileError_;
    std::optional<Error> runError_;
    std::vector<Error> warnings_;
    std::vector<int> breakable_;
    QTimer compileTimer_;
    Job compiling_;
};

/// Nothing if the item is gone, or has no source.
std::optional<ScriptEditor::Source> sourceOf(const Scenario& scenario, ItemRef item);

} // namespace gridwright
