#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QtMath>

namespace gridwright {
namespace {

/// Enough for the project's own C++, whose comments and strings end with their line.
class CppHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression token(
            R"re((//.*|/\*.*?\*/)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])')|(\b\d[\w.']*)|(^#\w+|\b(?:auto|bool|break|case|)re"
            "char|class|co_await|const|constexpr|continue|default|delete|double|else|enum|explicit|false|final|float|"
            "for|friend|if|inline|int|mutable|namespace|new|noexcept|nullptr|operator|override|private|protected|"
            "public|return|sizeof|static|static_cast|struct|switch|template|this|true|typename|using|virtual|void|"
            "while)\\b)");
        const int brightness = isDarkTheme() ? 135 : 80;
        const std::array colours{QPalette().placeholderText().color(), seriesColour(2).lighter(brightness),
                                 seriesColour(1).lighter(brightness), seriesColour(7).lighter(brightness)};
        for (const QRegularExpressionMatch& match : token.globalMatch(line))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colours[match.lastCapturedIndex() - 1]);
    }
};

} // namespace

CodeView::CodeView(std::string_view text, std::optional<int> firstLine) : firstLine_(firstLine) {
    QFont face = codeFont();
    face.setPointSizeF(face.pointSizeF() * 0.95);
    setFont(face);
    setReadOnly(true);
    setFocusPolicy(Qt::ClickFocus);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setBackgroundRole(QPalette::AlternateBase);
    setPlainText(toQt(text.ends_with('\n') ? text.substr(0, text.size() - 1) : text));

    const QFontMetricsF metrics(face);
    const double digit = metrics.horizontalAdvance('0');
    document()->setDocumentMargin(digit);
    if (firstLine) {
        new CppHighlighter(document());
        gutter_ = digit * static_cast<double>(QString::number(*firstLine + document()->blockCount()).size() + 2);
    }
    // The rest of a wrapped line is indented further than its start.
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        const QString line = block.text();
        const double hang = digit * static_cast<double>(line.size() - line.trimmed().size() + 4);
        QTextBlockFormat format;
        format.setLeftMargin(gutter_ + hang);
        format.setTextIndent(-hang);
        QTextCursor(block).setBlockFormat(format);
        naturalWidth_ = std::max(naturalWidth_, gutter_ + metrics.horizontalAdvance(line) + 3 * digit);
    }
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](QSizeF size) { setFixedHeight(qCeil(size.height())); });
}

QSize CodeView::sizeHint() const {
    return {qCeil(naturalWidth_), minimumHeight()};
}

void CodeView::paintEvent(QPaintEvent* event) {
    QTextEdit::paintEvent(event);
    if (!firstLine_) return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        const QRectF place = document()->documentLayout()->blockBoundingRect(block);
        painter.drawText(QRectF(0, place.top(), gutter_ - document()->documentMargin(), place.height()), Qt::AlignRight,
                         QString::number(*firstLine_ + block.blockNumber()));
    }
}

} // namespace gridwright
