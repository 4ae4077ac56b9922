#include "widgets/document/script_editor.h"

#include "widgets/document/live_run.h"
#include "widgets/document/problems_list.h"
#include "widgets/document/script_completer.h"
#include "widgets/kit/script_highlighter.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"

#include <gridwright/scenario/references.h>
#include <gridwright/scenario/sources.h>

#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QTextBlock>
#include <QToolTip>

namespace gridwright {
namespace {

constexpr int indentWidth = 4;
/// A longer pause in typing begins a new undo step.
constexpr int undoPauseMs = 1500;
/// Qt takes microseconds over each line, so a longer text goes in a part at a time.
constexpr qsizetype partLength = 100'000;
/// Qt goes through all the marks at each paint.
constexpr std::size_t maxWarningMarks = 200;

int leadingSpaces(const QString& line) {
    return static_cast<int>(std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin());
}

/// The editor has one kind of line break.
QString asShown(const std::string& source) {
    return toQt(source).replace("\r\n", "\n").replace('\r', '\n').replace(QChar::ParagraphSeparator, '\n');
}

QColor warningColour() {
    return seriesColour(4).darker(isDarkTheme() ? 100 : 150);
}

} // namespace

std::optional<ScriptEditor::Source> sourceOf(const Scenario& scenario, ItemRef item) {
    const auto source = findSource(scenario, item);
    if (!source) return std::nullopt;
    return ScriptEditor::Source{
        source->options,
        [item](const Scenario& now) {
            const auto found = findSource(now, item);
            return found ? std::optional(std::string(found->text)) : std::nullopt;
        },
        [item](const Scenario& now, std::string text) { return putSource(now, item, std::move(text)); }};
}

ScriptEditor::ScriptEditor(Document& document)
    : document_(document), gutter_(new QWidget(this)), highlighter_(new ScriptHighlighter(this->document())) {
    setFont(codeFont());
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    followFont(this, [this] {
        setTabStopDistance(indentWidth * fontMetrics().horizontalAdvance(' '));
        placeGutter();
    });
    setReadOnly(true);
    gutter_->installEventFilter(this);
    offerScenarioNames(*this, document);

    compileTimer_.setSingleShot(true);
    compileTimer_.setInterval(250);
    connect(&compileTimer_, &QTimer::timeout, this, &ScriptEditor::compile);
    connect(this->document(), &QTextDocument::contentsChange, this, [this](int position) {
        const int added = blockCount() - std::exchange(lines_, blockCount());
        if (added != 0 && !loading_) shiftBreakpoints(position, added);
    });
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (!warnings_.empty()) viewport()->update();
    });
    nextPart_.callOnTimeout(this, &ScriptEditor::loadPart);
    connect(this, &QPlainTextEdit::textChanged, this, &ScriptEditor::commit);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &ScriptEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(&document, &Document::changed, this, &ScriptEditor::followDocument);
    connect(&ProblemFinder::of(document), &ProblemFinder::found, this, &ScriptEditor::takeWarnings);
    placeGutter();
}

void ScriptEditor::setSource(std::optional<Source> source) {
    source_ = std::move(source);
    gesture_ = Document::Gesture::None;
    const auto text = source_ ? source_->read(document_.scenario()) : std::nullopt;
    setReadOnly(!text || !source_->write);
    setTextInteractionFlags(textInteractionFlags() | Qt::TextSelectableByKeyboard);
    if (text.value_or("") != shown_) {
        const QScopedValueRollback loading(loading_, true);
        shown_ = text.value_or("");
        clear();
        unloaded_ = asShown(shown_);
        loadAt_ = textCursor();
        loadPart();
        moveCursor(QTextCursor::Start);
        compileError_ = runError_ = std::nullopt;
        currentLine_ = 0;
    }
    takeWarnings();
    compile();
}

/// Unlike `toPlainText`, it keeps a no-break space in a string.
QString ScriptEditor::typedText() const {
    QString text = document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
    return isLoading() ? text.insert(loadAt_.position(), unloaded_) : text;
}

void ScriptEditor::loadPart() {
    const QScopedValueRollback loading(loading_, true);
    const QString part = unloaded_.left(unloaded_.indexOf('\n', partLength));
    unloaded_.remove(0, part.size());
    loadAt_.insertText(part);
    if (isLoading()) return nextPart_.start();
    nextPart_.stop();
    updateMarks();
    if (textCursor() == loadAt_) ensureCursorVisible();
}

void ScriptEditor::finishLoading() {
    while (isLoading())
        loadPart();
}

void ScriptEditor::commit() {
    if (loading_ || isReadOnly()) return;
    const QString typed = typedText();
    if (typed == asShown(shown_)) return; // So that its line breaks stay as they are.
    shown_ = typed.toStdString();
    breakable_.clear();
    runError_.reset();
    warnings_.clear();
    compileTimer_.start();
    submit(shown_);
}

void ScriptEditor::submit(std::string text) {
    if (!document_.isLatest(gesture_) || !document_.isModified() || sinceTyping_.hasExpired(undoPauseMs))
        gesture_ = document_.newGesture();
    sinceTyping_.start();
    if (!document_.submit(tr("Edit %1").arg(toQt(titleOf(document_.scenario(), source_->options.item))),
                          source_->write(document_.scenario(), std::move(text)), gesture_))
        QTimer::singleShot(0, this, &ScriptEditor::followDocument);
}

/// Replaces only what differs, so that after an undo the cursor stands at the change.
void ScriptEditor::followDocument() {
    if (!source_) return;
    const auto text = source_->read(document_.scenario());
    if (!text) return setSource(std::nullopt);
    if (*text == shown_) return;
    finishLoading();
    shown_ = *text;
    const QString before = typedText();
    const QString after = asShown(shown_);
    const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto tail = std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
                      before.rbegin();
    const QScopedValueRollback loading(loading_, true);
    loadAt_ = QTextCursor(document());
    loadAt_.setPosition(static_cast<int>(head));
    loadAt_.setPosition(static_cast<int>(before.size() - tail), QTextCursor::KeepAnchor);
    unloaded_ = after.mid(head, after.size() - tail - head);
    loadPart();
    setTextCursor(loadAt_);
    shiftBreakpoints(static_cast<int>(head), static_cast<int>(after.count('\n') - before.count('\n')));
    runError_.reset();
    warnings_.clear();
    compile();
}

void ScriptEditor::compile() {
    compileTimer_.stop();
    if (!source_) return compiling_.cancel();
    compiling_.start([this, text = shown_, options = source_->options](Progress&, const Job::Deliver& deliver) {
        const auto program = script::compile(text, options);
        deliver([this, program] {
            compileError_ = program || shown_.empty() ? std::nullopt : std::optional(program.error());
            breakable_ = program ? script::breakableLines(**program) : std::vector<int>();
            updateMarks();
        });
    });
}

void ScriptEditor::offerBreakpoints(LiveRun& run) {
    run_ = &run;
    gutter_->setToolTip(tr("Click to set or clear a breakpoint"));
    connect(&run, &LiveRun::breakpointsChanged, gutter_, qOverload<>(&QWidget::update));
}

void ScriptEditor::toggleBreakpoint(int line) {
    if (!run_ || !source_ || !source_->options.item) return;
    auto breakpoints = run_->breakpoints().lines;
    const ItemRef program = source_->options.item;
    if (breakpoints.erase({program, line}) == 0) {
        // One on a comment or a brace would never be hit.
        if (const auto next = std::ranges::lower_bound(breakable_, line); next != breakable_.end()) line = *next;
        if (breakpoints.erase({program, line}) == 0) breakpoints.insert({program, line});
    }
    run_->setBreakpoints(&Breakpoints::lines, std::move(breakpoints));
}

/// Keeps breakpoints with their statements when lines come or go at `position`.
void ScriptEditor::shiftBreakpoints(int position, int addedLines) {
    if (!run_ || !source_) return;
    const QTextBlock block = document()->findBlock(position);
    const int firstMoved = block.blockNumber() + (position - block.position() <= leadingSpaces(block.text()) ? 1 : 2);
    std::set<script::Breakpoint> shifted;
    for (script::Breakpoint each : run_->breakpoints().lines) {
        if (each.program == source_->options.item && each.line >= firstMoved) {
            each.line += addedLines;
            if (each.line < firstMoved) continue;
        }
        shifted.insert(each);
    }
    run_->setBreakpoints(&Breakpoints::lines, std::move(shifted));
}

QTextCursor ScriptEditor::cursorAt(int line, int column) const {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 1, block.length()) - 1);
    return cursor;
}

void ScriptEditor::showLine(int line, int column) {
    finishLoading();
    setTextCursor(cursorAt(line, column));
    centerCursor();
}

void ScriptEditor::goTo(int line, int column) {
    showLine(line, column);
    setFocus();
}

void ScriptEditor::setCurrentLine(int line) {
    if (std::exchange(currentLine_, line) == line) return;
    if (line > 0) {
        finishLoading();
        setTextCursor(cursorAt(line, 1));
    }
    updateMarks();
}

void ScriptEditor::setRunError(std::optional<Error> error) {
    if (error == runError_) return;
    runError_ = std::move(error);
    updateMarks();
}

void ScriptEditor::takeWarnings() {
    warnings_.clear();
    // While the finder is busy, its lines may be those of older text.
    if (const ProblemFinder& finder = ProblemFinder::of(document_); source_ && !finder.isBusy())
        for (const Diagnostic& problem : finder.problems())
            if (!problem.isError() && problem.line > 0 && problem.item == source_->options.item &&
                warnings_.size() < maxWarningMarks)
                warnings_.push_back(problem.error());
    updateMarks();
}

void ScriptEditor::updateMarks() {
    QList<QTextEdit::ExtraSelection> marks;
    const auto markLine = [&](int line, const QColor& colour) {
        QTextEdit::ExtraSelection whole{cursorAt(line, 1), {}};
        whole.format.setBackground(colour);
        whole.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << whole;
    };
    const auto markFault = [&](const Error& fault, const QColor& colour) {
        markLine(fault.line, withAlpha(colour, 24));
        QTextEdit::ExtraSelection word{cursorAt(fault.line, fault.column), {}};
        word.cursor.movePosition(word.cursor.atBlockEnd() ? QTextCursor::PreviousCharacter : QTextCursor::EndOfWord,
                                 QTextCursor::KeepAnchor);
        word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        word.format.setUnderlineColor(colour);
        marks << word;
    };
    if (currentLine_ > 0) markLine(currentLine_, withAlpha(seriesColour(4), 70));
    for (const Error& warning : warnings_)
        markFault(warning, warningColour());
    if (const auto shown = error()) markFault(*shown, problemColour());
    setExtraSelections(marks);
    viewport()->update();
    gutter_->update();
}

bool ScriptEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) return false; // For the window.
    } else if (event->type() == QEvent::PaletteChange) {

        updateMarks();
    }
    return QPlainTextEdit::event(event);
}

bool ScriptEditor::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        gesture_ = Document::Gesture::None;
        setTabChangesFocus(false);
    }
    if (event->type() != QEvent::ToolTip) return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QTextBlock pointed = cursorForPosition(help->pos()).block();
    QStringList messages;
    if (const auto shown = error(); shown && cursorAt(shown->line, 1).block() == pointed)
        messages << sentence(shown->message);
    for (const Error& warning : warnings_)
        if (warning.line == pointed.blockNumber() + 1) messages << sentence(warning.message);
    QToolTip::showText(help->globalPos(), messages.empty() ? toolTip() : plainToolTip(messages.join('\n')), this);
    return true;
}

bool ScriptEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_) return QPlainTextEdit::eventFilter(watched, event);
    if (event->type() == QEvent::Paint) paintGutter();
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick) return false;
    toggleBreakpoint(cursorForPosition({0, static_cast<QMouseEvent*>(event)->pos().y()}).blockNumber() + 1);
    return true;
}

void ScriptEditor::focusInEvent(QFocusEvent* event) {
    const Qt::FocusReason reason = event->reason();
    if (reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason && reason != Qt::MenuBarFocusReason)
        setTabChangesFocus(reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason);
    QPlainTextEdit::focusInEvent(event);
}

void ScriptEditor::keyPressEvent(QKeyEvent* event) {
    finishLoading();
    const int key = event->key();
    if (key < Qt::Key_Shift || key > Qt::Key_Alt) setTabChangesFocus(false);
    if (isReadOnly()) return QPlainTextEdit::keyPressEvent(event);
    if (key >= Qt::Key_Home && key <= Qt::Key_PageDown) gesture_ = Document::Gesture::None;
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab) return indent(key == Qt::Key_Backtab);
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    // A closing brace goes back a level, unless it already stands further out than the line above.
    if (event->text() == "}" && line.trimmed().isEmpty() && !textCursor().hasSelection()) {
        const QString above = textCursor().block().previous().text();
        if (line.size() >= leadingSpaces(above) + (above.endsWith('{') ? indentWidth : 0)) indent(true);
    }
    if (key != Qt::Key_Return && key != Qt::Key_Enter) return QPlainTextEdit::keyPressEvent(event);
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        setTabChangesFocus(true);
        focusNextChild();
        return;
    }
    insertPlainText('\n' + line.left(leadingSpaces(line)) + QString(line.endsWith('{') ? indentWidth : 0, ' '));
    gesture_ = Document::Gesture::None;
}

void ScriptEditor::indent(bool outwards) {
    QTextCursor cursor = textCursor();
    if (!outwards && !cursor.hasSelection())
        return insertPlainText(QString(indentWidth - cursor.positionInBlock() % indentWidth, ' '));
    const QTextBlock end = document()->findBlock(cursor.selectionEnd() - (cursor.hasSelection() ? 1 : 0)).next();
    cursor.beginEditBlock();
    for (QTextBlock block = document()->findBlock(cursor.selectionStart()); block != end; block = block.next()) {
        QTextCursor start(block);
        if (outwards)
            start.setPosition(block.position() + std::min(indentWidth, leadingSpaces(block.text())),
                              QTextCursor::KeepAnchor);
        start.insertText(QString(outwards ? 0 : indentWidth, ' '));
    }
    cursor.endEditBlock();
}

void ScriptEditor::insertFromMimeData(const QMimeData* pasted) {
    gesture_ = Document::Gesture::None;
    if (const QString text = pasted->text(); text.size() > partLength && !isReadOnly()) {
        // Submit it directly. `followDocument` then inserts it part by part.
        finishLoading();
        const QTextCursor replaced = textCursor();
        submit(typedText()
                   .replace(replaced.selectionStart(), replaced.selectionEnd() - replaced.selectionStart(),
                            asShown(text.toStdString()))
                   .toStdString());
    } else {
        QPlainTextEdit::insertFromMimeData(pasted);
    }
    gesture_ = Document::Gesture::None;
}

void ScriptEditor::paintEvent(QPaintEvent* event) {
    if (!highlighter_->colour(firstVisibleBlock(), viewport()->height() / fontMetrics().height() + 2))
        QTimer::singleShot(0, viewport(), qOverload<>(&QWidget::update));
    QPlainTextEdit::paintEvent(event);
    const auto shown = error();
    std::set<int> taken{shown ? shown->line : 0}; // A line has room for one message.
    for (const Error& warning : warnings_)
        if (cursorAt(warning.line, 1).blockNumber() >= firstVisibleBlock().blockNumber() &&
            taken.insert(warning.line).second)
            paintMessage(warning, warningColour(), !shown && warning.line == cursorLine());
    if (shown) paintMessage(*shown, problemColour(), true);
}

/// The message follows its line, or if that leaves no room, lies along the bottom.
void ScriptEditor::paintMessage(const Error& fault, const QColor& colour, bool mayUseBottom) {
    QPainter painter(viewport());
    const QString message = sentence(fault.message);
    QRect room = cursorRect(cursorAt(fault.line, INT_MAX)).translated(16, 0);
    room.setRight(viewport()->width() - 4);
    if (painter.fontMetrics().horizontalAdvance(message) > room.width()) {
        if (!mayUseBottom) return;
        room = painter.boundingRect(viewport()->rect().adjusted(4, 0, -4, -2), Qt::AlignBottom | Qt::TextWordWrap,
                                    message);
        painter.fillRect(0, room.top() - 2, viewport()->width(), room.height() + 4, palette().alternateBase());
    }
    painter.setPen(colour);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextWordWrap, message);
}

void ScriptEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void ScriptEditor::placeGutter() {
    const int width =
        fontMetrics().height() + fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 6;
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

void ScriptEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(gutter_->rect(), palette().alternateBase());
    if (!source_) return;
    const auto shown = error();
    const double size = fontMetrics().height();
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > gutter_->height()) break;
        const int line = block.blockNumber() + 1;
        painter.setPen(shown && shown->line == line ? problemColour() : palette().placeholderText().color());
        painter.drawText(QRectF(0, top, gutter_->width() - 4, size), Qt::AlignRight, QString::number(line));
        painter.setPen(Qt::NoPen);
        const QPointF centre(size / 2 + 1, top + size / 2);
        const double radius = size * 0.32;
        if (run_ && run_->breakpoints().lines.contains({source_->options.item, line})) {
            painter.setBrush(problemColour());
            painter.drawEllipse(centre, radius, radius);
        }
        if (line != currentLine_) continue;
        painter.setBrush(seriesColour(4));
        painter.drawPolygon(
            QPolygonF({{-radius * 0.7, -radius}, {radius, 0}, {-radius * 0.7, radius}}).translated(centre));
    }
}

} // namespace gridwright
