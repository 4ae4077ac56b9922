#include "widgets/schedule/scripts/script_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/schedule/scripts/script_stepper.h"

#include <gridwright/base/text.h>

#include <QComboBox>
#include <QLineEdit>
#include <QToolBar>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

/// The longest array whose items get a row each in the list of variables.
constexpr std::size_t maxItemRows = 10;
constexpr std::size_t maxVariableRows = 2000;

} // namespace

ScriptDebugger::ScriptDebugger(Document& document, const ScriptStepper& stepper)
    : RunView(document, 200ms), calls_(new QComboBox) {
    evaluating_.setParent(this); // So that an export waits for it.
    describeField(calls_, tr("Calls"), tr("The calls in progress, the innermost first"));
    calls_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    stackIn(this, Qt::Vertical,
            {stacked(Qt::Horizontal, {makeButtonRow(stepper.commands().mid(2, 3)), calls_}, 1), buildVariables()}, 1);

    connect(calls_, &QComboBox::activated, this, [this](int depth) {
        showCall();
        if (call()) emit stoppedAt(call()->program, call()->line);
        emit callChosen(depth);
    });
    document.session().keep("watches", *this);
    // The source's mark has to follow the run even while this dock is out of sight.
    connect(&run(), &LiveRun::advanced, this, &ScriptDebugger::followStop);
}

void ScriptDebugger::followStop() {
    const Simulation& now = run().simulation();
    const PausedScript view = pausedScript(now);
    if (view.frames.empty()) {
        stop_.reset();
        return emit stoppedAt(nullptr, 0);
    }
    const script::FrameView& top = view.frames.front();
    const Stop stop{now.tick(), view.fiber, script::programItem(*top.program), top.address, top.locals};
    if (std::exchange(stop_, stop) != stop) emit stoppedAt(top.program, top.line);
}

QWidget* ScriptDebugger::buildVariables() {
    const auto at = [this](int row) -> const Row& {
        return row < std::ssize(watches_) ? watches_[row] : variables_[row - watches_.size()];
    };
    const auto editWatch = [this](int row, const QVariant& text) {
        if (row >= std::ssize(watches_)) return;
        watches_[row].name = text.toString().trimmed();
        std::erase_if(watches_, [](const Row& watch) { return watch.name.isEmpty(); });
        refreshSoon();
    };
    variablesTable_ = makeTable(
        tr("Variables"), [this] { return watches_.size() + variables_.size(); },
        {{.title = tr("Variable"),
          .tip = tr("Double-click a watch to change it, and empty it to remove it"),
          .value = [at](int row) { return at(row).name; },
          .edit = editWatch},
         {tr("Value"), {}, [at](int row) { return at(row).value; }}},
        tr("The scripts' variables appear here."), 1);
    variablesTable_->setRowData(Qt::ToolTipRole, [at](int row) {
        return QString("%1 (%2): %3").arg(at(row).name, at(row).kind, at(row).value);
    });
    variablesTable_->setRowData(Qt::FontRole, [at](int row) {
        QFont font;
        font.setBold(at(row).kind == tr("local"));
        font.setItalic(at(row).kind == tr("watch"));
        return font;
    });

    auto* expression = new QLineEdit;
    describeField(expression, tr("Watch"), tr("It is evaluated on a copy, so it cannot change the run"));
    expression->setPlaceholderText(tr("Watch an expression of the globals"));
    connect(expression, &QLineEdit::returnPressed, this, [this, expression] {
        if (expression->text().trimmed().isEmpty()) return;
        watches_.push_back({expression->text().trimmed(), {}, tr("watch")});
        expression->clear();
        refreshSoon();
    });
    return stacked(Qt::Vertical, {variablesTable_, expression});
}

QJsonValue ScriptDebugger::sessionState() const {
    QJsonArray expressions;
    for (const Row& watch : watches_)
        expressions << watch.name;
    return expressions;
}

void ScriptDebugger::restoreSession(const QJsonValue& state) {
    watches_.clear();
    for (const QJsonValue expression : state.toArray())
        watches_.push_back({expression.toString(), {}, tr("watch")});
    refreshSoon();
}

const script::FrameView* ScriptDebugger::call() const {
    const int index = calls_->currentIndex();
    return index >= 0 && index < std::ssize(fiber_.frames) ? &fiber_.frames[index] : nullptr;
}

void ScriptDebugger::refresh() {
    fiber_ = pausedScript(shown());
    calls_->clear();
    for (const script::FrameView& each : fiber_.frames)
        calls_->addItem(QString("%1:%2").arg(toQt(each.function)).arg(each.line));
    calls_->setEnabled(!fiber_.frames.empty());
    showCall();
    evaluateWatches();
}

void ScriptDebugger::showCall() {
    listVariables();
    refreshTables();
}

void ScriptDebugger::listVariables() {
    variables_.clear();
    const auto list = [this](const std::string& name, const std::string& value, const QString& kind) {
        variables_.push_back({toQt(name), toQt(value), kind});
    };
    if (call()) {
        for (const auto* locals : {&call()->locals, &call()->captured})
            for (const script::Variable& local : *locals)
                list(local.name, local.value, tr("local"));
    }
    const script::Vm& vm = vmOf(shown());
    for (const std::string& name : vm.globalNames()) {
        const script::Value value = vm.global(name).value_or(script::Value::empty());
        if (value.isFunction() || value == script::Value::empty()) continue;
        if (variables_.size() >= maxVariableRows) break;
        // One line cannot show the objects in an array, so each gets its own.
        const std::vector<script::Value> items = vm.items(value, maxItemRows + 1);
        if (items.empty() || items.size() > maxItemRows || !std::ranges::all_of(items, &script::Value::isObject))
            list(name, vm.display(value), tr("global"));
        else
            for (std::size_t i = 0; i < items.size(); ++i)
                list(concat(name, '[', i, ']'), vm.display(items[i]), tr("global"));
    }
}

void ScriptDebugger::evaluateWatches() {
    if (watches_.empty()) return evaluating_.cancel();
    if (evaluating_.isBusy() && run().isPlaying()) return; // Otherwise a slow one would never arrive.
    evaluating_.start([this, simulation = frame().simulation, watches = watches_](Progress& progress,
                                                                                  const Job::Deliver& deliver) mutable {
        for (Row& watch : watches)
            if (!progress.cancelled()) watch.value = toQt(evaluateWatch(*simulation, watch.name.toStdString()));
        deliver([this, watches] {
            if (std::ranges::equal(watches, watches_, {}, &Row::name, &Row::name)) watches_ = watches;
            refreshTables();
        });
    });
}

} // namespace gridwright
