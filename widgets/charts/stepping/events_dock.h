// Buttons for the events that the chart can take now, its queues, and why the last event did nothing.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/actions.h"

class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QStringListModel;

namespace gridwright {

class EventsDock : public Panel {
    Q_OBJECT

public:
    explicit EventsDock(ChartRun& run);

signals:
    /// The button that had the focus has gone, and there is no other.
    void focusFreed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void refreshButtons();
    void placeButtons();
    void refreshRemarks();
    void sendTyped();

    ChartRun& run_;
    QStringListModel* names_; ///< All the events that the chart names.
    QGridLayout* grid_;
    std::map<QString, QPushButton*> buttons_;
    QLabel* hint_;
    QLineEdit* typed_;
    QLabel* remarks_;
    QLabel* internal_;
    QLabel* external_;
    QLabel* timers_;
    QAction* queueOnly_;
};

} // namespace gridwright
