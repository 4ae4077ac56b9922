#include "widgets/charts/view/chart_selection.h"

#include "widgets/document/session_json.h"
#include "widgets/kit/job.h"
#include "widgets/kit/text.h"

#include <gridwright/chart/model/chart_markup.h>

#include <QAction>

namespace gridwright {
namespace {

Result<Chart> applied(const ChartSelection::Operation& operation, Chart chart, const ChartFont& font) {
    completeLayout(chart, font);
    Status status = operation(chart);
    if (status) status = checkMarkupDepth(chart);
    if (!status) return status.error();
    return chart;
}

} // namespace

ChartSelection::ChartSelection(Document& document, ChartFont font) : document_(document), font_(std::move(font)) {
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::Charts)) followDocument();
    });
    connect(&document, &Document::replaced, this, [this] {
        select({});
        if (!document_.scenario().charts.empty()) selectChart(document_.scenario().charts.front().id);
    });
    document.session().keep("chart", *this);
    followDocument();
}

const Chart& ChartSelection::chart() const {
    static const Chart none;
    const std::vector<Chart>& charts = document_.scenario().charts;
    const Chart* selected = findById(charts, chart_);
    return selected ? *selected : charts.empty() ? none : charts.front();
}

void ChartSelection::selectChart(Id<Chart> id) {
    if (id == chart_) return;
    select({});
    chart_ = id;
    followDocument();
}

bool ChartSelection::add(const QString& name, Chart chart) {
    SetItem<Chart> edit = addChart(document_.scenario(), std::move(chart));
    const Id<Chart> id = edit.id;
    if (!document_.submit(name, std::move(edit))) return false;
    selectChart(id);
    return true;
}

std::vector<StateId> ChartSelection::states() const {
    std::vector<StateId> states;
    for (const ChartPart part : parts_)
        if (part.state) states.push_back(part.state);
    return states;
}

void ChartSelection::select(ChartParts parts) {
    parts.erase(ChartPart());
    parts.erase(chart().root().id);
    if (parts == parts_) return;
    parts_ = std::move(parts);
    emit partsChanged();
}

void ChartSelection::jumpTo(ChartPart part) {
    select({part});
    emit revealRequested(part);
}

Status ChartSelection::submit(const QString& name, Result<Chart> edited, Document::Gesture gesture) {
    if (!edited) return edited.error();
    if (edited->id)
        document_.submit(name, putItem(*std::move(edited)), gesture);
    else
        add(name, *std::move(edited));
    return {};
}

bool ChartSelection::report(const Status& status) {
    if (!status) emit document_.rejected(sentence(status.error().describe()));
    return status.ok();
}

Status ChartSelection::tryEdit(const QString& name, const Operation& operation, Document::Gesture gesture) {
    return submit(name, applied(operation, chart(), font_), gesture);
}

bool ChartSelection::edit(const QString& name, const Operation& operation, Document::Gesture gesture) {
    return report(tryEdit(name, operation, gesture));
}

bool ChartSelection::editOnWorker(QWidget* parent, const QString& name, const QString& label,
                                  const Operation& operation) {
    // A breakpoint may select another chart meanwhile.
    auto result =
        waitForResult(parent, label, [&, &shown = chart()](Progress&) { return applied(operation, shown, font_); });
    return result && report(submit(name, *std::move(result), Document::Gesture::None));
}

void ChartSelection::enableWhen(QAction* action, const std::function<bool()>& condition) {
    const auto refresh = [action, condition] { action->setEnabled(condition()); };
    connect(this, &ChartSelection::chartChanged, action, refresh);
    connect(this, &ChartSelection::partsChanged, action, refresh);
    refresh();
}

void ChartSelection::followDocument() {
    ChartParts kept;
    if (const Chart& shown = chart(); std::exchange(chart_, shown.id) == shown.id) {
        for (const ChartState& state : shown.states)
            if (parts_.contains(state.id)) kept.insert(state.id);
        for (const ChartTransition& transition : shown.transitions)
            if (parts_.contains(transition.id)) kept.insert(transition.id);
    }
    const bool pruned = std::exchange(parts_, kept) != kept;
    emit chartChanged();
    if (pruned) emit partsChanged();
}

QJsonValue ChartSelection::sessionState() const {
    const ChartParts kept(parts_.begin(), std::ranges::next(parts_.begin(), Session::maxSelected, parts_.end()));
    return QJsonObject{{"name", toQt(chart().name)}, {"parts", partsToJson(chart(), kept)}};
}

void ChartSelection::restoreSession(const QJsonValue& state) {
    const Chart* found = findNamed(document_.scenario().charts, state["name"]);
    if (!found) return;
    selectChart(found->id);
    select(partsFromJson(*found, state["parts"]));
}

} // namespace gridwright
