// The game loop: its policy and rates, a made-up load, and how well it keeps time under that.
#pragma once

#include "widgets/document/run_view.h"

class QComboBox;
class QSlider;
class QSpinBox;

namespace gridwright {

class Plot;

class LoopDock : public RunView {
    Q_OBJECT

public:
    explicit LoopDock(Document& document);

protected:
    void refresh() override;

private:
    QWidget* makeLoadRow(QSlider* slider, const QString& name, const QString& tip);
    void showSettings();
    void submitSettings(const QString& name, const std::function<void(LoopSettings&)>& modify);

    QComboBox* policy_;
    QSpinBox* tickRate_;
    QSpinBox* rate_;
    QSpinBox* skips_;
    QSlider* slowUpdate_;
    QSlider* slowDraw_;
    QLabel* readings_;
    Plot* plot_;
};

} // namespace gridwright
