#include "widgets/schedule/scripts/script_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"
#include "widgets/schedule/scripts/script_stepper.h"
#include "widgets/schedule/scripts/stack_picture.h"

#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace gridwright {
namespace {

/// Counts from 1. Of a very long line it gives only the start.
QString lineOfSource(std::string_view source, int line) {
    for (; line > 1 && source.find('\n') != std::string_view::npos; --line)
        source.remove_prefix(source.find('\n') + 1);
    return toQt(source.substr(0, 400)).section('\n', 0, 0).simplified().left(120);
}

QToolButton* makeStepButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setToolButtonStyle(style);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return button;
}

} // namespace

BytecodeView::BytecodeView(Document& document, const ScriptStepper& stepper)
    : RunView(document, std::chrono::milliseconds(200)), source_(makePlainLabel()), sentence_(makePlainLabel()),
      stack_(new StackPicture) {
    source_->setAccessibleName(tr("Source line"));
    source_->setFont(codeFont());
    sentence_->setAccessibleName(tr("Next instruction"));
    for (QLabel* label : {source_, sentence_}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setIndent(6);
    }

    listing_ = makeTable(
        tr("Bytecode"), [this] { return call() ? script::instructionCount(*call()->program) : 0; },
        {{tr("#"), tr("The address"), [](int row) { return row; }, 0},
         {tr("Line"), tr("The line of the source that it was compiled from"),
          [this](int row) { return listed(row).line; }, 0},
         {tr("Instruction"), tr("The marked instruction runs next"),
          [this](int row) {
              const script::ListedInstruction instruction = listed(row);
              return toQt(instruction.operation + ' ' + instruction.operand).trimmed();
          }}},
        tr("A script's instructions appear here."), 2);
    listing_->setAlternatingRowColors(false);
    listing_->setSelectionMode(QAbstractItemView::NoSelection);
    listing_->setRowData(Qt::BackgroundRole, [this](int row) {
        const int alpha = row == call()->address ? 150 : listed(row).line == line_ ? 35 : 0;
        return withAlpha(seriesColour(4), alpha);
    });
    listing_->setRowData(Qt::ForegroundRole, [this](int row) {
        return palette().color(listed(row).line == line_ ? QPalette::Text : QPalette::PlaceholderText);
    });

    auto* panes = new QSplitter;
    panes->addWidget(listing_);
    panes->addWidget(stack_);
    panes->setChildrenCollapsible(false);
    panes->setSizes({4200, 5800});
    QWidget* top = stacked(Qt::Horizontal,
                           {makeStepButton(stepper.backAction(), Qt::ToolButtonIconOnly),
                            makeStepButton(stepper.instructionAction(), Qt::ToolButtonTextBesideIcon), source_},
                           2);
    stackIn(this, Qt::Vertical, {top, sentence_, panes}, 2);
}

const script::FrameView* BytecodeView::call() const {
    return depth_ < std::ssize(fiber_.frames) ? &fiber_.frames[depth_] : nullptr;
}

script::ListedInstruction BytecodeView::listed(int address) const {
    return script::disassemble(*call()->program, address, 1).front();
}

void BytecodeView::refresh() {
    fiber_ = pausedScript(shown());
    showCall(0);
}

void BytecodeView::showCall(int depth) {
    depth_ = depth;
    refreshTables();
    if (!call()) {
        source_->clear();
        sentence_->setText(tr("No script is stopped. Press Step Instruction, or play to a breakpoint."));
        return stack_->setStack({}, {});
    }
    line_ = listed(call()->address).line;
    source_->setText(tr("Line %1:  %2").arg(line_).arg(lineOfSource(script::programSource(*call()->program), line_)));
    const auto effect = depth == 0 ? std::optional(previewInstruction(vmOf(shown()), fiber_.fiber)) : std::nullopt;
    sentence_->setText(effect ? toQt(effect->sentence)
                              : tr("This call waits for %1 to return.").arg(toQt(fiber_.frames[depth - 1].function)));
    stack_->setStack(call()->operands, effect);
    scrollToCall();
}

void BytecodeView::scrollToCall() {
    if (!call()) return;
    listing_->doItemsLayout(); // Until then, it cannot scroll to rows that have just come.
    listing_->scrollTo(listing_->model()->index(call()->address, 0), QAbstractItemView::PositionAtCenter);
}

bool BytecodeView::event(QEvent* event) {
    const bool handled = RunView::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange) fitToSize();
    return handled;
}

/// With room to spare, the sentence is larger, and keeps two lines so that the rest does not move from step to step.
void BytecodeView::fitToSize() {
    const bool roomy = height() > 26 * fontMetrics().height();
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * (roomy ? 1.3 : 1));
    sentence_->setFont(large);
    sentence_->setMinimumHeight(qRound(QFontMetricsF(large).height() * (roomy ? 2.4 : 1.2)));
    scrollToCall();
}

} // namespace gridwright
