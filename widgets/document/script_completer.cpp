#include "widgets/document/script_completer.h"

#include "widgets/document/document.h"
#include "widgets/kit/script_highlighter.h"
#include "widgets/kit/text.h"

#include <gridwright/script/debug.h>
#include <gridwright/verify/quoted_names.h>
#include <gridwright/world/bindings/script_api.h>

#include <QAbstractItemView>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QStandardItemModel>
#include <QTextBlock>

#include <set>

namespace gridwright {
namespace {

constexpr int completionTextRole = Qt::UserRole;

/// The position of the quote of a string that the line leaves open.
std::optional<int> openQuoteIn(const QString& line) {
    const std::vector<script::StyledSpan> tokens = script::highlight(line.toStdString());
    if (tokens.empty() || tokens.back().style != script::Style::Invalid) return std::nullopt;
    const int start = tokens.back().start;
    return line[start] == '\'' || line[start] == '"' ? std::optional(start) : std::nullopt;
}

} // namespace

ScriptCompleter::ScriptCompleter(QPlainTextEdit& editor, const Document& document)
    : QCompleter(&editor), editor_(editor), document_(document), choices_(new QStandardItemModel(this)) {
    setModel(choices_);
    setCompletionRole(completionTextRole);
    setCaseSensitivity(Qt::CaseInsensitive);
    new QShortcut(Qt::CTRL | Qt::Key_Space, &editor, this, &ScriptCompleter::offer, Qt::WidgetShortcut);
    connect(this, qOverload<const QModelIndex&>(&QCompleter::activated), this, &ScriptCompleter::insert);
    connect(&editor, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (widget() && popup()->isVisible()) followCursor();
    });
}

void ScriptCompleter::offer() {
    if (editor_.isReadOnly()) return;
    const QTextCursor cursor = editor_.textCursor();
    const QString line = cursor.block().text().left(cursor.positionInBlock());
    QList<QStandardItem*> items;
    const auto add = [&](const QString& text, const QString& label) {
        items << new QStandardItem(label);
        items.back()->setData(text, completionTextRole);
    };
    if (const auto quote = openQuoteIn(line)) {
        start_ = cursor.block().position() + *quote + 1;
        std::set<std::string> names;
        for (const auto& [parameter, list] : quotedNamesOf(document_.scenario()))
            names.insert(list.begin(), list.end());
        for (const std::string& name : names)
            add(toQt(name).replace('\\', "\\\\").replace(line[*quote], QString('\\') + line[*quote]), toQt(name));
    } else {
        start_ = cursor.block().position() + static_cast<int>(line.lastIndexOf(QRegularExpression("[^\\w$]"))) + 1;
        std::vector<ScriptFunction> functions = scriptFunctions();
        for (const HostFunction& own : document_.scenario().schedule.functions) {
            std::erase_if(functions, [&](const ScriptFunction& hidden) { return hidden.name == own.name; });
            functions.push_back(
                {own.name, own.parameters,
                 own.action ? "A function of the game's, which finishes later" : "A function of the game's"});
        }
        std::ranges::sort(functions, {}, &ScriptFunction::name);
        for (const auto& [name, parameters, job, effect] : functions) {
            add(toQt(name), QString("%1(%2)").arg(toQt(name), toQt(parameters)));
            items.back()->setToolTip(plainToolTip(toQt(job)));
        }
        for (const Parameter& parameter : document_.scenario().testing.parameters)
            if (!parameter.isOfType()) add(toQt(parameter.name), toQt(parameter.name));
    }
    choices_->clear();
    choices_->appendColumn(items);
    setWidget(&editor_);
    followCursor();
}

void ScriptCompleter::followCursor() {
    QTextCursor word = editor_.textCursor();
    if (word.position() < start_) return popup()->hide();
    word.setPosition(start_, QTextCursor::KeepAnchor);
    setCompletionPrefix(word.selectedText());
    QRect place = editor_.cursorRect(word).translated(editor_.viewport()->pos());
    place.setWidth(popup()->sizeHintForColumn(0) + popup()->verticalScrollBar()->sizeHint().width());
    complete(place);
    popup()->setCurrentIndex(completionModel()->index(0, 0));
}

void ScriptCompleter::insert(const QModelIndex& choice) {
    const QString text = choice.data(completionTextRole).toString();
    popup()->hide();
    if (text.isEmpty()) return;
    QTextCursor word = editor_.textCursor();
    word.setPosition(start_, QTextCursor::KeepAnchor);
    word.insertText(text);
}

/// QCompleter offers each key to the editor first, which would take these for itself.
bool ScriptCompleter::eventFilter(QObject* watched, QEvent* event) {
    const bool pressed = event->type() == QEvent::KeyPress;
    const int key = pressed || event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool chooses = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab;
    if ((!chooses && key != Qt::Key_Escape) || watched != popup()) return QCompleter::eventFilter(watched, event);
    event->accept(); // Escape is also a shortcut of the window.
    if (pressed) insert(chooses ? popup()->currentIndex() : QModelIndex());
    return true;
}

void offerScenarioNames(QPlainTextEdit& editor, const Document& document) {
    new ScriptCompleter(editor, document);
    const auto colourGameFunctions = [&editor, &document,
                                      highlighter = editor.document()->findChild<ScriptHighlighter*>()] {
        QSet<QString> names;
        for (const HostFunction& function : document.scenario().schedule.functions)
            names << toQt(function.name);
        if (highlighter->setGameFunctions(names)) editor.viewport()->update();
    };
    QObject::connect(&document, &Document::changed, &editor, colourGameFunctions);
    colourGameFunctions();
}

} // namespace gridwright
