// The cell that the user has asked about, and the selected search's answer, kept up to date in the background.
#pragma once

#include "widgets/paths/race.h"

namespace gridwright {

class Question : public QObject {
    Q_OBJECT

public:
    Question(const Document& document, Race& race);

    /// Selects the runner, and once it has answered goes to the step that the answer is about. A cell that is off the
    /// map withdraws the question.
    void ask(Cell cell, int runner);
    void withdraw() { setCell(std::nullopt, false); }

    std::optional<Cell> cell() const { return cell_; }

    /// Nothing while the selected search is still running, or has no trace.
    const std::optional<CellExplanation>& answer() const { return answer_; }

    /// "x,y", or null. Restoring it leaves the timeline where it is.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    void changed();

private:
    void setCell(std::optional<Cell> cell, bool goToAnswer);
    void findAnswer();

    const Document& document_;
    Race& race_;
    std::optional<Cell> cell_;
    std::optional<CellExplanation> answer_;
    std::shared_ptr<const SearchContext> answering_; ///< Which run of which search the answer is from.
    bool goToAnswer_ = false;
    Job job_;
};

} // namespace gridwright
