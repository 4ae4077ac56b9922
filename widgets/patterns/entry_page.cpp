#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace gridwright {

EntryPage::EntryPage() {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setBackgroundRole(QPalette::Base);
    setMinimumWidth(420);
    setAccessibleName(tr("Entry"));
}

void EntryPage::showEntry(const GalleryEntry& entry, const QList<QAction*>& actions) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(18, 12, 18, 12);
    column->setSpacing(4);
    const auto addText = [column](const QString& text) {
        QLabel* label = makePlainLabel(text);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
        return label;
    };
    const auto addHeading = [&](const QString& text, double scale) {
        QFont bold = font();
        bold.setBold(true);
        bold.setPointSizeF(bold.pointSizeF() * scale);
        addText(text)->setFont(bold);
    };
    const auto addSection = [&](const QString& heading, const std::string& text) {
        if (text.empty()) return;
        column->addSpacing(12);
        addHeading(heading, 1);
        addText(toQt(text));
    };

    addHeading(toQt(entry.title), 1.6);
    addText(toQt(entry.summary))->setForegroundRole(QPalette::PlaceholderText);
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(0, 6, 0, 10);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    column->addLayout(buttons);
    addText(toQt(entry.explanation));
    auto* diagram = new DiagramView;
    diagram->setDiagram(entry.diagram);
    column->addSpacing(14);
    column->addWidget(diagram);
    addSection(tr("When not to use it"), entry.avoid);
    column->addStretch();
    setWidget(page);
}

} // namespace gridwright
