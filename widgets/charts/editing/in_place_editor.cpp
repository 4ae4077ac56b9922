#include "widgets/charts/editing/in_place_editor.h"

#include "widgets/kit/text.h"
#include "widgets/kit/typed_field.h"

#include <gridwright/chart/editing/arranging.h>
#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/chart_notation.h>

#include <QLineEdit>

namespace gridwright {

InPlaceEditor::InPlaceEditor(ChartSelection& selection, ChartCanvas& canvas)
    : selection_(selection), canvas_(canvas), field_(new QLineEdit(&canvas)) {
    field_->hide();
    field_->setAccessibleName(tr("Name or trigger"));
    auto* typed = new TypedField(*field_);
    connect(typed, &TypedField::finished, this, [this] { finish(true); });
    connect(typed, &TypedField::abandoned, this, [this] { finish(false); });
    connect(&selection, &ChartSelection::chartChanged, this, [this] { finish(false); });
    connect(&canvas, &ChartCanvas::moved, this, &InPlaceEditor::place);
}

void InPlaceEditor::open(ChartPart part) {
    const ChartState* state = findById(selection_.chart().states, part.state);
    const ChartTransition* transition = findById(selection_.chart().transitions, part.transition);
    if (!state && !transition) return;
    part_ = part;
    selection_.select({part});
    place();
    if (canvas_.scene()->boundsOf(part).isNull() || !canvas_.rect().contains(field_->geometry().center()))
        canvas_.reveal(part);
    field_->setText(toQt(state ? state->name : describeTrigger(*transition)));
    field_->setPlaceholderText(state ? tr("name") : tr("event, or after 2 s"));
    field_->selectAll();
    field_->show();
    field_->setFocus();
}

void InPlaceEditor::place() {
    if (!part_) return;
    const DrawnArrow* arrow = canvas_.scene()->find(part_.transition);
    const DrawnState* state = canvas_.scene()->find(part_.state);
    const QRectF box = state                            ? toQt(state->textBox)
                       : arrow && !arrow->label.empty() ? toQt(arrow->labelBox)
                                                        : canvas_.scene()->boundsOf(part_);
    field_->resize(150, field_->sizeHint().height());
    field_->move(canvas_.toPixel({box.center().x(), box.top() + 10}).toPoint() - field_->rect().center());
}

void InPlaceEditor::finish(bool keep) {
    const ChartPart part = std::exchange(part_, {});
    if (!part) return;
    if (field_->hasFocus()) canvas_.setFocus();
    field_->hide();
    if (!keep || !field_->isModified()) return;
    const std::string text = field_->text().trimmed().toStdString();
    selection_.edit(part.state ? tr("Rename a state") : tr("Change the trigger"), [&](Chart& chart) {
        if (part.transition) return setLabel(*findById(chart.transitions, part.transition), text);
        Status renamed = renameState(chart, part.state, text);
        fitText(chart, part.state, chartFont());
        return renamed;
    });
}

} // namespace gridwright
