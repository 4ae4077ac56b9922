#include "widgets/paths/question.h"

#include "widgets/kit/text.h"

namespace gridwright {

Question::Question(const Document& document, Race& race) : document_(document), race_(race) {
    connect(&race, &Race::runnersChanged, this, &Question::findAnswer);
    connect(&document, &Document::replaced, this, &Question::withdraw);
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::MapSize)) withdraw();
    });
}

void Question::ask(Cell cell, int runner) {
    race_.setFocus(runner);
    setCell(cell, true);
}

QJsonValue Question::sessionState() const {
    return cell_ ? QJsonValue(toQt(toString(*cell_))) : QJsonValue();
}

void Question::restoreSession(const QJsonValue& state) {
    setCell(parseCell(state.toString().toStdString()), false);
}

void Question::setCell(std::optional<Cell> cell, bool goToAnswer) {
    cell_ = cell && document_.map().grid.bounds().contains(*cell) ? cell : std::nullopt;
    goToAnswer_ = goToAnswer;
    job_.cancel();
    answer_.reset();
    answering_.reset();
    findAnswer();
    emit changed();
}

void Question::findAnswer() {
    const Runner* runner = race_.focused();
    const auto context = cell_ && runner && !runner->stale ? runner->context : nullptr;
    if (std::exchange(answering_, context) == context) return;
    job_.cancel();
    answer_.reset();
    emit changed();
    if (!context) return;
    job_.start(
        [this, context, trace = runner->trace, cell = *cell_](Progress& /*progress*/, const Job::Deliver& deliver) {
            deliver([this, answer = explainCell(*trace, *context, cell)] {
                answer_ = answer;
                if (std::exchange(goToAnswer_, false) && answer.step) race_.pauseAt(*answer.step);
                emit changed();
            });
        });
}

} // namespace gridwright
