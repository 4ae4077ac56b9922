#include "widgets/paths/explanation_dock.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/paths/search_title.h"

#include <QEvent>
#include <QTextEdit>
#include <QToolBar>

namespace gridwright {

ExplanationDock::ExplanationDock(Race& race, Question& question)
    : race_(race), question_(question),
      forget_(addCommand({tr("&Forget the Asked Cell"), tr("Take away the answer about a cell, and its ring"), "close"},
                         [&question] { question.withdraw(); })),
      text_(new QTextEdit), code_(new PseudoCodeView) {
    QToolBar* buttons = makeButtonRow({forget_});
    heading_ = stacked(Qt::Horizontal, {new SearchTitle(race, std::nullopt), buttons});
    text_->setAccessibleName(tr("Explanation"));
    text_->setReadOnly(true);
    text_->setUndoRedoEnabled(false);
    text_->setFrameShape(QFrame::NoFrame);
    for (QWidget* part : QList<QWidget*>{heading_, text_, code_})
        part->setParent(this);
    connect(&race, &Race::moved, this, &ExplanationDock::refresh);
    connect(&question, &Question::changed, this, [this] {
        forget_->setEnabled(question_.cell().has_value());
        refresh();
    });
    forget_->setEnabled(false);
}

QString ExplanationDock::text() const {
    return text_->toPlainText();
}

QSize ExplanationDock::sizeHint() const {
    return QSize(24, 22) * fontMetrics().height();
}

QSize ExplanationDock::minimumSizeHint() const {
    return QSize(12, 8) * fontMetrics().height();
}

bool ExplanationDock::event(QEvent* event) {
    const bool handled = Panel::event(event);
    if (event->type() == QEvent::PaletteChange) written_.clear();
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::Show) refresh();
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange ||
        event->type() == QEvent::LayoutRequest)
        placeParts();
    return handled;
}

void ExplanationDock::refresh() {
    if (!isVisible()) return;
    const Runner* runner = race_.focused();
    const auto step = runner ? race_.explanationOf(*runner) : std::nullopt;
    const PseudoCode code = step                        ? pseudoCodeOf(*runner->context)
                            : runner && runner->options ? algorithmInfo(runner->options->algorithm).pseudoCode
                                                        : PseudoCode();
    const bool otherCode = code.data() != code_->code().data();
    code_->setCode(code, runner ? runner->colour : QColor());
    code_->setLines(step ? step->lines : std::vector<int>(), step ? step->mainLine : -1);
    if (otherCode) placeParts();
    write(describe(runner, step ? &*step : nullptr));
}

QList<ExplanationDock::Paragraph> ExplanationDock::describe(const Runner* runner, const StepExplanation* step) const {
    using enum Paragraph::Kind;
    if (!runner) return {{tr("Add a search in the Searches dock, and each of its steps is explained here."), Hint}};
    if (!race_.hasQuery())
        return {{tr("Place a start and a goal, and each step of the search is explained here."), Hint}};
    if (!step) return {runner->stale ? Paragraph{tr("Searching…"), Hint} : Paragraph{resultOf(*runner)}};

    QList<Paragraph> paragraphs;
    if (const auto cell = question_.cell()) {
        const auto& answer = question_.answer();
        const QString lead = !answer              ? tr("Why %1?")
                             : answer->expanded() ? tr("Why was %1 expanded?")
                                                  : tr("Why was %1 never expanded?");
        paragraphs << Paragraph{answer ? toQt(answer->text) : tr("Searching…"), Answer,
                                lead.arg(toQt(toString(*cell)))};
    }
    if (race_.position() <= runner->trace->lastStep() || step->truncated)
        paragraphs << Paragraph{toQt(step->text), Plain, tr("Step %1.").arg(race_.stepOf(*runner))};
    if (race_.hasFinished(*runner)) // After an edit, the old path must not be judged against the new optimum.
        paragraphs << Paragraph{runner->stale ? tr("Searching…") : resultOf(*runner), Plain, tr("Result.")};
    if (race_.position() == race_.length() && race_.length() > 0 && !question_.cell())
        paragraphs << Paragraph{tr("F5 replays it. Press W and click a cell to ask why."), Hint};
    return paragraphs;
}

QString ExplanationDock::resultOf(const Runner& runner) const {
    const PathSummary& route = *runner.route;
    if (route.outcome != Outcome::Found) return sentence(route.reason);
    const std::optional<double> known = race_.excessOf(route);
    if (!known) return tr("The path costs %1.").arg(route.cost, 0, 'f', 2);
    const double excess = *known;
    const QString verdict = excess == 0  ? tr("the cheapest there is")
                            : excess > 0 ? tr("%1% more than the cheapest").arg(excess, 0, 'f', 1)
                                         : tr("%1% less than any along the grid").arg(-excess, 0, 'f', 1);
    const QString result = tr("The path costs %1, %2.").arg(QString::number(route.cost, 'f', 2), verdict);
    return excess == 0 ? result : result + ' ' + sentence(runner.remark.toStdString());
}

void ExplanationDock::write(const QList<Paragraph>& paragraphs) {
    if (std::exchange(written_, paragraphs) == paragraphs) return;
    text_->clear();
    QTextCursor cursor(text_->document());
    cursor.beginEditBlock();
    for (const Paragraph& paragraph : paragraphs) {
        if (!cursor.atStart()) cursor.insertBlock();
        QTextBlockFormat block;
        block.setBottomMargin(fontMetrics().height() / 4.0);
        if (paragraph.kind == Paragraph::Kind::Answer)
            block.setBackground(withAlpha(palette().highlight().color(), 40));
        cursor.setBlockFormat(block);
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        if (!paragraph.lead.isEmpty()) cursor.insertText(paragraph.lead + ' ', bold);
        QTextCharFormat body;
        if (paragraph.kind == Paragraph::Kind::Hint) body.setForeground(palette().placeholderText());
        cursor.insertText(paragraph.text, body);
    }
    cursor.endEditBlock();
}

/// The code goes beside the text in a wide dock. Otherwise it goes below, and leaves the text at least two fifths.
void ExplanationDock::placeParts() {
    heading_->setGeometry(0, 0, width(), heading_->sizeHint().height());
    const QRect room = rect().adjusted(0, heading_->height(), 0, 0);
    const int codeWidth = code_->sizeHint().width();
    if (room.width() >= codeWidth + 14 * fontMetrics().height() && room.width() > 3 * room.height() / 2) {
        text_->setGeometry(room.adjusted(0, 0, -codeWidth, 0));
        code_->setGeometry(room.adjusted(room.width() - codeWidth, 0, 0, 0));
    } else {
        const int codeHeight = std::clamp(room.height() - 7 * fontMetrics().height(), 0,
                                          std::min(code_->heightForWidth(room.width()), room.height() * 3 / 5));
        text_->setGeometry(room.adjusted(0, 0, 0, -codeHeight));
        code_->setGeometry(room.adjusted(0, room.height() - codeHeight, 0, 0));
    }
}

} // namespace gridwright
