#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>

namespace gridwright {
namespace {

QLabel* pageText(const QString& text, double scale = 1, QFont::Weight weight = QFont::Normal) {
    QLabel* label = makePlainLabel(text);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QFont font;
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(weight);
    label->setFont(font);
    return label;
}

QLabel* pageCaption(const QString& text) {
    QLabel* label = pageText(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

/// The label, if there is one, and then a button for each action.
QWidget* pageRow(QLabel* label, const QList<QAction*>& actions) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    if (label) layout->addWidget(label, 1);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize(QSize(1, 1) * row->fontMetrics().height());
        layout->addWidget(button);
    }
    layout->addStretch();
    return row;
}

CodeView* namedCode(const QString& name, std::string_view text, std::optional<int> firstLine) {
    auto* view = new CodeView(text, firstLine);
    view->setAccessibleName(name);
    return view;
}

/// A program with its output beside it, or below it if there is no room.
class ListingView : public QWidget {
public:
    ListingView(const PatternListing& listing, QAction* copy)
        : code_(namedCode(gridwright::tr("Listing"), listing.code, 1)),
          output_(namedCode(gridwright::tr("Output"), listing.output, std::nullopt)),
          layout_(new QBoxLayout(QBoxLayout::TopToBottom, this)) {
        QWidget* heading = pageRow(pageCaption(toQt(listing.path).section('/', -1)), {copy});
        QLabel* outputHeading = pageCaption(gridwright::tr("Output"));
        outputHeading->setFixedHeight(heading->sizeHint().height());
        layout_->setContentsMargins({});
        layout_->setSpacing(fontMetrics().height() / 2);
        addColumn(heading, code_);
        addColumn(outputHeading, output_);
    }

    /// Slides the output down beside the code, so that it is still in view when the reader gets to `main`.
    void followScroll(int pageTop) {
        pageTop_ = pageTop;
        const int room = layout_->direction() == QBoxLayout::LeftToRight ? code_->height() - output_->height() : 0;
        layout_->itemAt(1)->layout()->setContentsMargins(0, std::max(0, std::min(pageTop - y(), room)), 0, 0);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        const int codeWidth = code_->sizeHint().width();
        const int outputWidth = output_->sizeHint().width();
        const bool beside = width() >= codeWidth + layout_->spacing() + outputWidth;
        layout_->setDirection(beside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        layout_->setStretch(0, beside ? codeWidth : 0);
        layout_->setStretch(1, beside ? outputWidth : 0);
        followScroll(pageTop_);
    }

private:
    void addColumn(QWidget* heading, CodeView* text) {
        auto* column = new QVBoxLayout;
        column->setSpacing(fontMetrics().height() / 4);
        column->addWidget(heading);
        column->addWidget(text);
        column->addStretch();
        layout_->addLayout(column);
    }

    CodeView* code_;
    CodeView* output_;
    QBoxLayout* layout_;
    int pageTop_ = 0;
};

} // namespace

EntryPage::EntryPage(QAction* copy) : copy_(copy) {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setBackgroundRole(QPalette::Base);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Else its coming and going would wrap the text anew.
    setMinimumWidth(420);
    setAccessibleName(tr("Entry"));
}

void EntryPage::showEntry(const GalleryEntry& entry, const QList<QAction*>& actions) {
    entry_ = &entry;
    actions_ = actions;
    build();
}

void EntryPage::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (!entry_ || (event->type() != QEvent::FontChange && event->type() != QEvent::PaletteChange)) return;
    // Qt is still going through the widgets, so the old page cannot be deleted yet.
    QMetaObject::invokeMethod(this, &EntryPage::build, Qt::QueuedConnection);
}

void EntryPage::build() {
    constexpr double bodyScale = 1.1;
    constexpr int proseWidth = 50; // In line heights, as is the next. Longer lines are hard to read.
    constexpr int pageWidth = 84;
    const GalleryEntry& entry = *entry_;
    const int line = fontMetrics().height();

    auto* page = new QWidget;
    page->setMaximumWidth(pageWidth * line);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(line, line * 3 / 4, line, line);
    column->setSpacing(line / 3);
    const auto addProse = [&](const std::string& text, double scale) {
        QLabel* label = pageText(toQt(text), scale);
        label->setMaximumWidth(proseWidth * line);
        column->addWidget(pageRow(label, {}));
    };
    const auto addSection = [&](const QString& heading, const std::string& text) {
        column->addSpacing(line * 2 / 3);
        column->addWidget(pageText(heading, 1.25, QFont::Bold));
        if (!text.empty()) addProse(text, bodyScale);
    };

    // A listing pushes the buttons far down the page, so Try It is beside the title as well.
    column->addWidget(pageRow(pageText(toQt(entry.title), 1.9, QFont::Bold), actions_.first(entry.isPattern ? 1 : 0)));
    addProse(entry.summary, 1.25);
    addSection(tr("The problem"), entry.problem);
    addSection(entry.isPattern ? tr("The pattern") : tr("How it works"), entry.explanation);
    if (entry.isPattern) {
        auto* listing = new ListingView(entry.listing, copy_);
        connect(verticalScrollBar(), &QScrollBar::valueChanged, listing, &ListingView::followScroll);
        column->addWidget(listing);
        addSection(tr("Structure"), {});
    }
    column->addWidget(new DiagramView(entry.diagram));
    if (std::ranges::any_of(entry.diagram.arrows, &Diagram::Arrow::inherits))
        column->addWidget(pageCaption(tr("A hollow arrowhead points to a base class.")));
    column->addSpacing(line / 3);
    column->addWidget(pageRow(nullptr, actions_));
    addSection(tr("When not to use it"), entry.avoid);
    addSection(tr("In this engine"), entry.engine);
    column->addWidget(pageCaption(toQt(entry.excerpt.path)));
    column->addWidget(namedCode(tr("Excerpt"), entry.excerpt.code, entry.excerpt.firstLine));
    column->addStretch(1);
    setWidget(page);
}

} // namespace gridwright
