// Asks which view to export, in what format and size, and which of its steps, beside a preview.
#pragma once

#include "widgets/kit/picture_writer.h"
#include "widgets/kit/view_waiter.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSlider;
class QSpinBox;

namespace gridwright {

class PictureDialog : public QDialog {
    Q_OBJECT

public:
    struct View {
        QString title;
        ViewParts parts;
        std::function<void()> reveal; ///< Brings it into sight, since a hidden view neither refreshes nor has a size.
    };

    /// The choices are remembered in the settings, under `settingsGroup`. The preview moves the scrubber, which the
    /// caller restores.
    PictureDialog(QWidget* parent, QList<View> views, Scrubber& scrubber, QString settingsGroup);

    PictureSpec spec() const;

    void accept() override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void buildForm();
    void buildLayout();
    void connectFields();
    void recallChoices();
    /// Called once the playback is at rest, and so knows its range.
    void takeRange();

    void showView();
    void applyPreset();
    void sideTyped(Qt::Orientation typed);
    void suggestPace();
    void review();
    void drawPreview();

    QList<View> views_;
    Scrubber& scrubber_;
    QString settingsGroup_;
    std::optional<Scrubber::Range> range_;
    bool paceChosen_ = false; ///< Until then, the steps a frame and the speed follow the range.
    ViewWaiter waiter_;

    QFormLayout* form_ = nullptr;
    QComboBox* view_ = nullptr;
    QComboBox* format_ = nullptr;
    QComboBox* preset_ = nullptr;
    QSpinBox* width_ = nullptr;
    QSpinBox* height_ = nullptr;
    QCheckBox* proportional_ = nullptr;
    QSpinBox* first_ = nullptr;
    QSpinBox* last_ = nullptr;
    QSpinBox* stride_ = nullptr;
    QDoubleSpinBox* speed_ = nullptr;
    QDoubleSpinBox* hold_ = nullptr;
    QCheckBox* loops_ = nullptr;
    QLabel* preview_ = nullptr;
    QSlider* previewed_ = nullptr;
    QLabel* caption_ = nullptr;
    QLabel* summary_ = nullptr;
    QLabel* problem_ = nullptr;
    QPushButton* export_ = nullptr;
};

} // namespace gridwright
