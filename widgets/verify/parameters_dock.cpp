#include "widgets/verify/parameters_dock.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/property_sheet.h"
#include "widgets/kit/text.h"

#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/settings.h>

#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QSlider>
#include <QToolBar>

namespace gridwright {
namespace {

double sliderStepOf(const Parameter& parameter) {
    constexpr int mostSteps = 100'000;
    const double length = parameter.high - parameter.low;
    return parameter.step > 0 ? std::max(parameter.step, length / mostSteps) : length / 100;
}

int sliderPositionOf(const Parameter& parameter, double value) {
    return qRound((std::clamp(value, parameter.low, parameter.high) - parameter.low) / sliderStepOf(parameter));
}

} // namespace

ParametersDock::ParametersDock(Document& document) : document_(document), area_(new QScrollArea) {
    addCommand({tr("Add &Parameter…"), tr("Add a number with a slider, for scripts or for a type"), "add"}, [this] {
        const std::vector<Parameter>& parameters = document_.scenario().testing.parameters;
        editInDialog({unusedId(document_.scenario(), parameters), unusedItemName(parameters, "difficulty")});
    });
    area_->setWidgetResizable(true);
    area_->setFrameShape(QFrame::NoFrame);
    area_->setMinimumSize(60, 48);
    stackIn(this, Qt::Vertical, {makeButtonRow(commands()), area_}, 1);
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touchesAny({Aspect::Testing, Aspect::World})) followDocument();
    });
    followDocument();
}

void ParametersDock::followDocument() {
    std::vector<Parameter> parameters = document_.scenario().testing.parameters;
    for (Parameter& parameter : parameters)
        parameter.value = 0;
    if (!area_->widget() || !std::ranges::equal(parameters, rows_, {}, {}, &Row::parameter)) rebuild(parameters);
    const std::vector<Setting> settings = rows_.empty() ? std::vector<Setting>() : settingsOf(document_.scenario());
    for (const auto& [parameter, slider, value] : rows_) {
        const auto setting = std::ranges::find(settings, parameter.name, &Setting::name);
        const bool known = setting != settings.end();
        const QSignalBlocker blocker(slider);
        if (known && !slider->isSliderDown()) slider->setValue(sliderPositionOf(parameter, setting->value));
        value->setText(known ? numberText(setting->value) : QString());
        slider->setEnabled(known);
        value->setEnabled(known);
    }
}

void ParametersDock::rebuild(const std::vector<Parameter>& parameters) {
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(4, 0, 0, 0);
    grid->setVerticalSpacing(0);
    rows_.clear();
    for (const Parameter& parameter : parameters) {
        const Row& row = rows_.emplace_back(Row{parameter, new QSlider(Qt::Horizontal), new QLineEdit});
        const QString name = toQt(parameter.name);
        describeField(row.slider, name, tr("From %1 to %2").arg(numberText(parameter.low), numberText(parameter.high)));
        describeField(row.value, tr("Value of %1").arg(name), tr("It may lie outside the slider's range"));
        row.slider->setRange(0, sliderPositionOf(parameter, parameter.high));
        row.value->setFixedWidth(fontMetrics().horizontalAdvance("00000000"));
        connect(row.slider, &QSlider::sliderPressed, this, [this] { drag_ = document_.newGesture(); });
        connect(row.slider, &QSlider::valueChanged, this, [this, parameter, slider = row.slider](int position) {
            const double value = std::min(parameter.low + position * sliderStepOf(parameter), parameter.high);
            set(parameter, *readNumber(numberText(value)), slider->isSliderDown() ? drag_ : Document::Gesture::None);
        });
        connect(row.value, &QLineEdit::editingFinished, this, [this, parameter, field = row.value] {
            if (!field->isModified()) return;
            const auto value = readNumber(field->text());
            field->setModified(false);
            if (value) set(parameter, *value, Document::Gesture::None);
            if (!value) emit document_.rejected(sentence(value.error().message));
            followDocument();
        });
        QLabel* label = makePlainLabel(fontMetrics().elidedText(name, Qt::ElideMiddle, 200));
        label->setWordWrap(false);
        QToolBar* buttons = makeButtonRow(
            {makeAction(
                 content, {tr("Edit Parameter…"), tr("Change its name or its range"), "options"},
                 [this, id = parameter.id] { editInDialog(*findById(document_.scenario().testing.parameters, id)); }),
             makeAction(content, {tr("Remove Parameter"), tr("Remove this parameter"), "remove"},
                        [this, id = parameter.id] { document_.submit(tr("Remove a parameter"), removeItem(id)); })});
        buttons->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        const int line = 2 * static_cast<int>(rows_.size());
        grid->addWidget(label, line, 0);
        grid->addWidget(buttons, line, 1, Qt::AlignRight);
        grid->addWidget(row.slider, line + 1, 0);
        grid->addWidget(row.value, line + 1, 1);
    }
    if (parameters.empty()) {
        QLabel* hint = makePlainLabel(tr("A parameter is a number with a slider: a constant that scripts read, or a "
                                         "type's field such as guard.speed. Add one with +."));
        hint->setAlignment(Qt::AlignCenter);
        hint->setForegroundRole(QPalette::PlaceholderText);
        grid->addWidget(hint, 0, 0);
    }
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(parameters.empty() ? 0 : grid->rowCount(), 1);
    // One of its buttons may be what is running.
    if (QWidget* old = area_->takeWidget()) {
        old->setParent(this);
        old->deleteLater();
    }
    area_->setWidget(content);
}

void ParametersDock::set(const Parameter& parameter, double value, Document::Gesture gesture) {
    if (auto edit = editSetting(document_.scenario(), {parameter.name, value}))
        document_.submit(tr("Set %1").arg(toQt(parameter.name)), *std::move(edit), gesture);
}

void ParametersDock::editInDialog(Parameter parameter) {
    const Scenario& scenario = document_.scenario();
    FormDialog dialog(this, tr("Parameter"));
    auto* name = dialog.add(tr("&Name"), new QLineEdit(toQt(parameter.name)));
    name->setToolTip(tr("A constant for scripts, or a type's field or stat such as guard.speed"));
    QStringList known;
    for (const Setting& setting : settingsOf(scenario))
        known << toQt(setting.name);
    name->setCompleter(new QCompleter(known.filter("."), name));
    name->selectAll();
    const auto number = [&](const QString& label, double& member) {
        return std::pair(dialog.add(label, new QLineEdit(numberText(member))), &member);
    };
    const std::array numbers{number(tr("M&inimum"), parameter.low), number(tr("M&aximum"), parameter.high),
                             number(tr("&Step"), parameter.step)};
    numbers.back().first->setToolTip(tr("How far the slider moves at a time. With 0, a hundredth of its length"));
    const double value = parameter.value;
    dialog.setValidator([&]() -> Status {
        parameter.name = name->text().trimmed().toStdString();
        parameter.value = parameter.isOfType() ? 0 : value;
        for (const auto& [field, member] : numbers) {
            const auto typed = readNumber(field->text());
            if (!typed) return typed.error();
            *member = *typed;
        }
        Testing trial{scenario.testing.parameters};
        SetItem<Parameter> put = putItem(parameter);
        swapItem(trial.parameters, put);
        return parameter.isOfType() && checkTesting(trial) ? statusOf(readSetting(scenario, parameter.name))
                                                           : checkTesting(trial);
    });
    if (dialog.exec() != QDialog::Accepted) return;
    const bool isNew = !findById(scenario.testing.parameters, parameter.id);
    if (isNew && !parameter.isOfType()) parameter.value = std::clamp(0.0, parameter.low, parameter.high);
    document_.submit(isNew ? tr("Add a parameter") : tr("Change a parameter"), putItem(parameter));
    bringForward();
}

} // namespace gridwright
