#include "widgets/kit/banner.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace gridwright {

Banner::Banner() : label_(makePlainLabel()) {
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setToolTip(tr("Hide this message"));
    close->setAccessibleName(close->toolTip());
    close->setAutoRaise(true);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    followFont(this, [this] { label_->setMaximumHeight(6 * fontMetrics().lineSpacing()); });
    label_->setMinimumWidth(1); // One long word must not widen the window.
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 2, 4, 2);
    row->addWidget(label_, 1);
    row->addWidget(close);
    hide();
}

void Banner::showMessage(const QString& text, Kind kind, QAction* action) {
    kind_ = kind;
    std::erase_if(offers_, [&](const Offer& earlier) {
        if (action && !isHidden() && earlier.button->defaultAction() != action) return false;
        earlier.button->hide();
        earlier.button->deleteLater();
        return true;
    });
    QString all = text;
    for (const Offer& earlier : offers_)
        all += '\n' + earlier.text;
    label_->setText(all);
    label_->setToolTip(plainToolTip(all)); // The label shows only the first lines.
    if (action) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        static_cast<QHBoxLayout*>(layout())->insertWidget(1, button);
        offers_.insert(offers_.begin(), {text, button});
    }
    setVisible(!text.isEmpty());
    update();
}

QString Banner::text() const {
    return isHidden() ? QString() : label_->text();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    const QColor colour = kind_ == Kind::Problem ? problemColour() : palette().highlight().color();
    QPainter painter(this);
    painter.fillRect(0, 0, 4, height(), colour);
    painter.fillRect(rect(), withAlpha(colour, 36));
}

} // namespace gridwright
