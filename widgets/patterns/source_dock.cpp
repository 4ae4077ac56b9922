#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QComboBox>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>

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
            "char|class|const|constexpr|continue|default|delete|double|else|enum|explicit|false|final|float|for|friend|"
            "if|inline|int|mutable|namespace|new|nullptr|operator|override|private|protected|public|return|static|"
            "struct|switch|template|this|true|typename|using|virtual|void|while)\\b)");
        const std::array colours{QPalette().placeholderText().color(), seriesColour(2), seriesColour(1),
                                 seriesColour(7).lighter(isDarkTheme() ? 135 : 90)};
        for (const QRegularExpressionMatch& match : token.globalMatch(line))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colours[match.lastCapturedIndex() - 1]);
    }
};

} // namespace

SourceDock::SourceDock()
    : files_(new QComboBox), text_(new QPlainTextEdit), highlighter_(new CppHighlighter(text_->document())) {
    files_->setAccessibleName(tr("Source file"));
    files_->setToolTip(tr("The files of this program that implement it, as they were when it was built"));
    files_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF() * 0.9);
    text_->setFont(fixed);
    text_->setReadOnly(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setCenterOnScroll(true); // So that any line can be at the top, whatever the dock's height.
    text_->setAccessibleName(tr("Source"));
    stackIn(this, Qt::Vertical, {files_, text_}, 1);
    connect(files_, &QComboBox::activated, this, &SourceDock::showFile);
}

void SourceDock::showEntry(const GalleryEntry& entry) {
    entry_ = &entry;
    files_->clear();
    for (const SourceFile& source : entry.sources)
        files_->addItem(tr("%1 of %2:  %3").arg(files_->count() + 1).arg(entry.sources.size()).arg(toQt(source.path)));
    showFile(0);
}

void SourceDock::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) highlighter_->rehighlight();
}

void SourceDock::showFile(int position) {
    constexpr int linesAbove = 4;
    const SourceFile& source = entry_->sources[position];
    text_->setPlainText(toQt(source.text));
    QTextEdit::ExtraSelection mark{text_->document()->find(toQt(source.anchor), 0, QTextDocument::FindCaseSensitively)};
    mark.cursor.movePosition(QTextCursor::StartOfBlock);
    mark.format.setBackground(withAlpha(palette().highlight().color(), 45));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    text_->setExtraSelections({mark});
    text_->setTextCursor(mark.cursor);
    text_->verticalScrollBar()->setValue(mark.cursor.blockNumber() - linesAbove);
}

} // namespace gridwright
