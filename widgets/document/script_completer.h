// Ctrl+Space in a script editor: offers the functions or, inside quotes, the scenario's names and events.
#pragma once

#include <QCompleter>

class QPlainTextEdit;
class QStandardItemModel;

namespace gridwright {

class Document;

class ScriptCompleter : public QCompleter {
    Q_OBJECT

public:
    /// The editor owns it.
    ScriptCompleter(QPlainTextEdit& editor, const Document& document);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void offer();
    /// Narrows the list to what has been typed, and closes it once the cursor has left that word.
    void followCursor();
    void insert(const QModelIndex& choice);

    QPlainTextEdit& editor_;
    const Document& document_;
    QStandardItemModel* choices_;
    int start_ = 0; ///< Where in the text the word begins.
};

/// Gives an editor that has a ScriptHighlighter its completer, and has it colour the scenario's game functions.
void offerScenarioNames(QPlainTextEdit& editor, const Document& document);

} // namespace gridwright
