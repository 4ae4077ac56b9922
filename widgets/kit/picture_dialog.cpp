#include "widgets/kit/picture_dialog.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/gif_writer.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSlider>
#include <QSpinBox>

namespace gridwright {
namespace {

/// The pace that is suggested: about this many frames at most, in about this time.
constexpr int suggestedFrames = 100;
constexpr double suggestedSeconds = 5;

template <typename Box, typename Number>
void setUnnoticed(Box* box, Number value) {
    const QSignalBlocker blocker(box);
    box->setValue(value);
}

QDoubleSpinBox* makeDecimalBox(double lowest, double highest, const QString& suffix) {
    auto* box = new QDoubleSpinBox;
    box->setDecimals(1);
    box->setRange(lowest, highest);
    box->setSuffix(' ' + suffix);
    return box;
}

} // namespace

PictureDialog::PictureDialog(QWidget* parent, QList<View> views, Scrubber& scrubber, QString settingsGroup)
    : QDialog(parent), views_(std::move(views)), scrubber_(scrubber), settingsGroup_(std::move(settingsGroup)),
      waiter_(scrubber) {
    setWindowTitle(tr("Export a Picture or an Animation"));
    buildForm();
    buildLayout();
    recallChoices();
    connectFields();
    if (!scrubber.isBusy()) takeRange();
    showView();
}

void PictureDialog::buildForm() {
    form_ = new QFormLayout;
    const auto add = [this](const char* name, const QString& label, auto* field, const QString& tip) {
        field->setObjectName(name);
        field->setToolTip(tip);
        form_->addRow(label, field);
        return field;
    };
    const auto number = [](int lowest, int highest, const QString& suffix = {}) {
        auto* box = new QSpinBox;
        box->setRange(lowest, highest);
        box->setSuffix(suffix);
        return box;
    };

    view_ = add("View", tr("&View"), new QComboBox, tr("What the picture shows"));
    for (const View& view : views_)
        view_->addItem(view.title);
    view_->setMaxVisibleItems(view_->count());
    format_ = add("Format", tr("F&ormat"), new QComboBox, tr("A PNG or an SVG shows the view as it is now"));
    format_->addItems({tr("PNG picture"), tr("SVG drawing")});
    if (scrubber_.isBusy() || scrubber_.range().limit > 0)
        format_->addItems({tr("Animated GIF"), tr("Numbered PNG frames")});

    preset_ = add("Size", tr("Si&ze"), new QComboBox, tr("The view is drawn anew at this size"));
    preset_->addItem(tr("As on the screen"), 1);
    preset_->addItem(tr("Twice as large"), 2);
    for (const auto& [name, size] : {std::pair{tr("Slide"), QSize(1920, 1080)},
                                     {tr("Small slide"), {1280, 720}},
                                     {tr("4:3 slide"), {1024, 768}},
                                     {tr("Half a slide"), {960, 1080}}})
        preset_->addItem(tr("%1 (%2 × %3)").arg(name).arg(size.width()).arg(size.height()), size);
    preset_->addItem(tr("Custom"));
    // They take more than the limit, so that a side that follows the other is refused and not silently cut.
    const QString sides = tr("From %1 to %2 pixels").arg(PictureSpec::shortestSide).arg(PictureSpec::longestSide);
    width_ = add("Width", tr("&Width"), number(1, 99'999, tr(" pixels")), sides);
    height_ = add("Height", tr("&Height"), number(1, 99'999, tr(" pixels")), sides);
    proportional_ = add("Proportions", {}, new QCheckBox(tr("&Keep the view's proportions")),
                        tr("Otherwise the view is centred, and margins fill the rest"));

    const Scrubber::Range range = scrubber_.range();
    first_ = add("First", tr("&First %1").arg(range.unit), number(0, 0), tr("Where the animation begins"));
    last_ = add("Last", tr("&Last %1").arg(range.unit), number(0, 0), tr("Where the animation ends"));
    stride_ = add("Stride", tr("%1 &a frame").arg(range.units), number(1, 1), tr("How far each frame moves on"));
    speed_ =
        add("Speed", tr("&Speed"), makeDecimalBox(0.1, 1 / GifWriter::shortestFrame.count(), tr("frames a second")),
            tr("Browsers play no more than 50 frames a second"));
    hold_ =
        add("Hold", tr("Hol&d the end"), makeDecimalBox(0, 60, tr("s")), tr("How much longer the last frame stays"));
    loops_ = add("Loop", {}, new QCheckBox(tr("Loo&p")), tr("Start again after the last frame"));
}

void PictureDialog::buildLayout() {
    preview_ = new QLabel;
    preview_->setObjectName("Preview");
    preview_->setAccessibleName(tr("Preview"));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setFrameShape(QFrame::StyledPanel);
    preview_->setBackgroundRole(QPalette::Mid);
    preview_->setAutoFillBackground(true);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    preview_->setMinimumSize(QSize(28, 16) * fontMetrics().height());
    previewed_ = new QSlider(Qt::Horizontal);
    previewed_->setMaximum(0); // It is then at its end, and stays there as the range changes.
    previewed_->setAccessibleName(tr("Previewed frame"));
    previewed_->setToolTip(tr("Drag to preview any frame"));
    caption_ = makePlainLabel();
    caption_->setAlignment(Qt::AlignCenter);
    summary_ = makePlainLabel();
    summary_->setObjectName("Summary");
    problem_ = makePlainLabel();
    problem_->setObjectName("Problem");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    export_ = buttons->button(QDialogButtonBox::Ok);
    export_->setText(tr("&Export…"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* shown = new QVBoxLayout;
    shown->addWidget(preview_, 1);
    shown->addWidget(previewed_);
    shown->addWidget(caption_);
    auto* middle = new QHBoxLayout;
    middle->addLayout(form_);
    middle->addSpacing(fontMetrics().height() / 2);
    middle->addLayout(shown, 1);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(summary_, 1);
    bottom->addWidget(problem_, 1);
    bottom->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addLayout(middle, 1);
    column->addLayout(bottom);
}

void PictureDialog::connectFields() {
    connect(view_, &QComboBox::currentIndexChanged, this, &PictureDialog::showView);
    connect(format_, &QComboBox::currentIndexChanged, this, &PictureDialog::review);
    connect(preset_, &QComboBox::currentIndexChanged, this, &PictureDialog::applyPreset);
    connect(proportional_, &QCheckBox::toggled, this, &PictureDialog::applyPreset);
    connect(width_, &QSpinBox::valueChanged, this, [this] { sideTyped(Qt::Horizontal); });
    connect(height_, &QSpinBox::valueChanged, this, [this] { sideTyped(Qt::Vertical); });
    for (QSpinBox* end : {first_, last_})
        connect(end, &QSpinBox::valueChanged, this, [this, end] {
            suggestPace();
            review();
            previewed_->setValue(end == first_ ? 0 : previewed_->maximum());
        });
    const auto choosePace = [this] {
        paceChosen_ = true;
        review();
    };
    connect(stride_, &QSpinBox::valueChanged, this, choosePace);
    connect(speed_, &QDoubleSpinBox::valueChanged, this, choosePace);
    connect(hold_, &QDoubleSpinBox::valueChanged, this, &PictureDialog::review);
    connect(previewed_, &QSlider::valueChanged, this, &PictureDialog::review);
}

void PictureDialog::recallChoices() {
    QSettings settings;
    settings.beginGroup(settingsGroup_);
    const auto choose = [](QComboBox* box, int index) {
        box->setCurrentIndex(index >= 0 && index < box->count() ? index : 0);
    };
    choose(view_, view_->findText(settings.value("view").toString()));
    choose(format_, settings.value("format", static_cast<int>(PictureSpec::Format::Gif)).toInt());
    choose(preset_, settings.value("preset").toInt());
    width_->setValue(settings.value("width").toInt());
    height_->setValue(settings.value("height").toInt());
    proportional_->setChecked(settings.value("proportional", true).toBool());
    hold_->setValue(settings.value("hold", 1.5).toDouble());
    loops_->setChecked(settings.value("loops", true).toBool());
}

void PictureDialog::takeRange() {
    range_ = scrubber_.range();
    for (QSpinBox* box : {first_, last_, stride_})
        box->setMaximum(std::max(range_->limit, box->minimum()));
    // The steps and the pace that were chosen for one run would not suit another of a different length.
    QSettings settings;
    settings.beginGroup(settingsGroup_);
    const bool sameRun = settings.value("length", -1).toInt() == range_->suggested;
    setUnnoticed(first_, sameRun ? settings.value("first").toInt() : 0);
    setUnnoticed(last_, sameRun ? settings.value("last").toInt() : range_->suggested);
    setUnnoticed(stride_, settings.value("stride").toInt());
    setUnnoticed(speed_, settings.value("speed").toDouble());
    paceChosen_ = sameRun && settings.value("paceChosen").toBool();
    suggestPace();
}

void PictureDialog::accept() {
    QSettings settings;
    settings.beginGroup(settingsGroup_);
    const QVariantMap choices{{"view", view_->currentText()},
                              {"format", format_->currentIndex()},
                              {"preset", preset_->currentIndex()},
                              {"width", width_->value()},
                              {"height", height_->value()},
                              {"proportional", proportional_->isChecked()},
                              {"length", range_ ? range_->suggested : -1},
                              {"first", first_->value()},
                              {"last", last_->value()},
                              {"stride", stride_->value()},
                              {"speed", speed_->value()},
                              {"paceChosen", paceChosen_},
                              {"hold", hold_->value()},
                              {"loops", loops_->isChecked()}};
    for (auto choice = choices.begin(); choice != choices.end(); ++choice)
        settings.setValue(choice.key(), choice.value());
    QDialog::accept();
}

PictureSpec PictureDialog::spec() const {
    return {.parts = views_[view_->currentIndex()].parts,
            .format = static_cast<PictureSpec::Format>(format_->currentIndex()),
            .size = {width_->value(), height_->value()},
            .first = first_->value(),
            .last = last_->value(),
            .stepsPerFrame = stride_->value(),
            .framesPerSecond = speed_->value(),
            .holdSeconds = hold_->value(),
            .loops = loops_->isChecked()};
}

void PictureDialog::resizeEvent(QResizeEvent* /*event*/) {
    review(); // It draws later. Drawing a view sends this event again if the dialog is not yet shown.
}

void PictureDialog::showView() {
    views_[view_->currentIndex()].reveal();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    applyPreset();
}

/// A preset is a multiple of the view's size, or a box to fit it in, or for "Custom" nothing.
void PictureDialog::applyPreset() {
    const QVariant preset = preset_->currentData();
    if (!preset.isValid()) return sideTyped(Qt::Horizontal);
    const QSize natural = sizeOnScreen(spec().parts);
    QSize size = preset.typeId() == QMetaType::QSize ? preset.toSize() : natural * preset.toInt();
    if (proportional_->isChecked())
        size = natural * std::min(1.0 * size.width() / natural.width(), 1.0 * size.height() / natural.height());
    setUnnoticed(width_, size.width());
    setUnnoticed(height_, size.height());
    review();
}

void PictureDialog::sideTyped(Qt::Orientation typed) {
    const QSignalBlocker blocker(preset_);
    preset_->setCurrentIndex(preset_->count() - 1);
    const QSizeF natural = sizeOnScreen(spec().parts);
    const double aspect = natural.width() / natural.height();
    if (proportional_->isChecked() && typed == Qt::Horizontal) setUnnoticed(height_, qRound(width_->value() / aspect));
    if (proportional_->isChecked() && typed == Qt::Vertical) setUnnoticed(width_, qRound(height_->value() * aspect));
    review();
}

void PictureDialog::suggestPace() {
    if (paceChosen_) return;
    const int steps = std::max(last_->value() - first_->value(), 1);
    const int stride = 1 + (steps - 1) / suggestedFrames;
    setUnnoticed(stride_, stride);
    setUnnoticed(speed_, std::max(1.0, std::round(steps / (stride * suggestedSeconds))));
}

void PictureDialog::review() {
    const PictureSpec chosen = spec();
    const bool isGif = chosen.format == PictureSpec::Format::Gif;
    const auto enable = [this](bool enabled, const QList<QWidget*>& fields) {
        for (QWidget* field : fields) {
            field->setEnabled(enabled);
            if (QWidget* label = form_->labelForField(field)) label->setEnabled(enabled);
        }
    };
    enable(range_ && chosen.isAnimated(), {first_, last_, stride_, previewed_});
    enable(range_ && isGif, {speed_, hold_, loops_});

    const Status status = range_ ? chosen.check() : Status();
    export_->setEnabled(range_ && status);
    setErrorText(*problem_, status ? QString() : sentence(status.error().message));
    QString summary = tr("%1 × %2 pixels").arg(chosen.size.width()).arg(chosen.size.height());
    if (chosen.isAnimated()) summary += tr(", %1 frames").arg(chosen.frameCount());
    if (isGif) summary += tr(", %1 s").arg(chosen.seconds(), 0, 'f', 1);
    summary_->setText(range_ ? summary : tr("Waiting for the run…"));
    summary_->setVisible(status.ok());

    if (!range_)
        return waiter_.whenSettled({}, [this] {
            takeRange();
            review();
        });
    QString caption = tr("The view as it is now");
    if (chosen.isAnimated()) {
        const bool atEnd = previewed_->value() == previewed_->maximum();
        const QSignalBlocker blocker(previewed_);
        previewed_->setMaximum(chosen.frameCount() - 1);
        if (atEnd) previewed_->setValue(previewed_->maximum());
        const int step = chosen.stepOf(previewed_->value());
        scrubber_.seek(step);
        caption = tr("Frame %1, at %2 %3").arg(previewed_->value() + 1).arg(range_->unit).arg(step);
        if (scrubber_.isBusy()) caption_->setText(tr("Going to %1 %2…").arg(range_->unit).arg(step));
    } else {
        scrubber_.restore();
    }
    waiter_.whenSettled(chosen.parts, [this, caption] {
        caption_->setText(caption);
        drawPreview();
    });
}

void PictureDialog::drawPreview() {
    const PictureSpec chosen = spec();
    const QSize room = preview_->contentsRect().size() * devicePixelRatio();
    const QSize size = chosen.size.scaled(room.boundedTo(chosen.size), Qt::KeepAspectRatio).expandedTo({1, 1});
    QPixmap picture = QPixmap::fromImage(pictureOf(chosen.parts, size));
    picture.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(picture);
}

} // namespace gridwright
