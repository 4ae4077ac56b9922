// What the selected search did in this step and why, beside its pseudo-code, and its answer about the asked cell.
#pragma once

#include "widgets/kit/actions.h"
#include "widgets/paths/pseudo_code_view.h"
#include "widgets/paths/question.h"

class QTextEdit;

namespace gridwright {

/// The parts are placed by the dock's size and font, and never by the sentence, so nothing moves during playback.
class ExplanationDock : public Panel {
    Q_OBJECT

public:
    ExplanationDock(Race& race, Question& question);

    /// All that it says, a paragraph a line.
    QString text() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    struct Paragraph {
        enum class Kind : std::uint8_t { Plain, Answer, Hint };

        QString text;
        Kind kind = Kind::Plain;
        QString lead; ///< In bold, before the text.

        bool operator==(const Paragraph&) const = default;
    };

    void refresh();
    QList<Paragraph> describe(const Runner* runner, const StepExplanation* step) const;
    QString resultOf(const Runner& runner) const;
    void write(const QList<Paragraph>& paragraphs);
    void placeParts();

    const Race& race_;
    const Question& question_;
    QAction* forget_;
    QWidget* heading_;
    QTextEdit* text_;
    PseudoCodeView* code_;
    QList<Paragraph> written_;
};

} // namespace gridwright
