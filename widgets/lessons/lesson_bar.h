// The strip above the workspace that leads through a lesson's steps.
#pragma once

#include <gridwright/experiments/lesson.h>

#include <QWidget>

class QLabel;
class QStackedLayout;

namespace gridwright {

class Session;

class LessonBar : public QWidget {
    Q_OBJECT

public:
    explicit LessonBar(Session& session);

    void start(const Lesson& lesson);
    void end();

    /// Between lessons it is empty.
    const Lesson& lesson() const { return lesson_; }

    /// The step that is shown, or null between lessons.
    const Lesson::Step* step() const;

    /// Next, back and end.
    QList<QAction*> commands() const { return {next_, back_, end_}; }

    /// Lets Page Down and Page Up turn the steps too, since a presenter's remote control sends those.
    void usePageKeys(bool use);

signals:
    void lessonChanged();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showStep(int index);

    Session& session_;
    Lesson lesson_;
    std::string view_; ///< The one that was set last.
    QLabel* heading_;
    QStackedLayout* pages_; ///< One for each step. It is as high as the highest, so the canvas holds still.
    QAction* next_;
    QAction* back_;
    QAction* end_;
};

} // namespace gridwright
