#include "widgets/kit/text_zoom.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>
#include <QWidget>

namespace gridwright {
namespace {

const QFont& desktopFont() {
    static const QFont font = QApplication::font();
    return font;
}

class FontFollower : public QObject {
public:
    FontFollower(QWidget* widget, std::function<void()> resize) : QObject(widget), resize_(std::move(resize)) {
        widget->installEventFilter(this);
        resize_();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::FontChange) resize_();
        return false;
    }

private:
    std::function<void()> resize_;
};

} // namespace

void setTextZoom(double zoom) {
    QFont font = desktopFont();
    font.setPointSizeF(font.pointSizeF() * zoom);
    if (font == QApplication::font()) return;
    QApplication::setFont(font);
    QToolTip::setFont(font);
}

double textZoom() {
    return QApplication::font().pointSizeF() / desktopFont().pointSizeF();
}

void followFont(QWidget* widget, std::function<void()> resize) {
    new FontFollower(widget, std::move(resize));
}

QFont codeFont() {
    QFont font;
    font.setFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
    font.setStyleHint(QFont::TypeWriter);
    return font;
}

} // namespace gridwright
