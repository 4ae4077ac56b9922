#include "widgets/charts/stepping/stepping_docks.h"

#include "widgets/charts/view/chart_scene.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/chart/model/chart_markup.h>

#include <QCompleter>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QStringListModel>
#include <QToolBar>

namespace gridwright {
namespace {

constexpr std::size_t maxKeptButtons = 8;
constexpr std::size_t maxButtons = 200;
constexpr std::size_t maxNamedTransitions = 8;
constexpr qsizetype maxListed = 40;

QString eventTitle(const QString& name) {
    return isTimerEvent(name.toStdString()) ? tr("(timer)") : name;
}

QLabel* addList(QFormLayout& form, const QString& name) {
    QLabel* label = makePlainLabel();
    label->setAccessibleName(name);
    label->setWordWrap(false);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form.addRow(name, label);
    return label;
}

void showList(QLabel& label, const QStringList& items) {
    QStringList shown;
    std::ranges::transform(items.mid(0, maxListed), std::back_inserter(shown), eventTitle);
    if (items.size() > maxListed) shown << tr("and %1 more").arg(items.size() - maxListed);
    label.setText(label.fontMetrics().elidedText(items.isEmpty() ? tr("empty") : shown.join(", "), Qt::ElideRight,
                                                 label.width()));
    label.setForegroundRole(items.isEmpty() ? QPalette::PlaceholderText : QPalette::WindowText);
    label.setToolTip(plainToolTip(shown.join('\n')));
}

} // namespace

EventsDock::EventsDock(ChartRun& run)
    : run_(run), names_(new QStringListModel(this)), grid_(new QGridLayout), hint_(makePlainLabel()),
      typed_(new QLineEdit), remarks_(makePlainLabel()),
      queueOnly_(makeToggle(
          this, {tr("Only &Queue Events"), tr("Leave events in the queue, to take them a step at a time"), "queue"},
          [](bool) {})) {
    hint_->setForegroundRole(QPalette::PlaceholderText);
    remarks_->setAccessibleName(tr("Remarks"));
    remarks_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    remarks_->setMargin(4);
    remarks_->setAutoFillBackground(true);
    remarks_->setBackgroundRole(QPalette::Base);
    remarks_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    grid_->setSpacing(3);
    auto* top = new QWidget;
    auto* column = new QVBoxLayout(top);
    column->setContentsMargins(4, 2, 4, 2);
    column->addLayout(grid_);
    column->addWidget(hint_);
    column->addStretch();
    auto* scroller = new QScrollArea;
    scroller->setWidget(top);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setMinimumHeight(36);
    scroller->setFocusPolicy(Qt::NoFocus);

    typed_->setAccessibleName(tr("Event to send"));
    typed_->setPlaceholderText(tr("Send any event…"));
    typed_->setToolTip(tr("A name, and then any data as JSON: hit {\"damage\": 3}"));
    typed_->setCompleter(new QCompleter(names_, this));
    connect(typed_, &QLineEdit::returnPressed, this, &EventsDock::sendTyped);
    const auto listNames = [this] {
        names_->setStringList(toQtList(eventNames(run_.selection().chart())));
        refreshButtons();
    };
    connect(&run.selection(), &ChartSelection::chartChanged, this, listNames);
    listNames();
    addCommand({tr("Send an &Event"), tr("Type any event to send to the chart"), "", Qt::CTRL | Qt::Key_E}, [this] {
        bringForward();
        typed_->setFocus();
        typed_->selectAll();
    });
    addCommand(queueOnly_);

    auto* lists = new QWidget;
    auto* form = new QFormLayout(lists);
    form->setContentsMargins(4, 2, 4, 2);
    form->setVerticalSpacing(1);
    internal_ = addList(*form, tr("Internal queue"));
    external_ = addList(*form, tr("External queue"));
    timers_ = addList(*form, tr("Timers"));
    stackIn(this, Qt::Vertical,
            {scroller, remarks_, stacked(Qt::Horizontal, {typed_, makeButtonRow({queueOnly_})}), lists});
    connect(&run, &ChartRun::updated, this, &EventsDock::refresh);
    refresh();
}

void EventsDock::sendTyped() {
    const QString text = typed_->text().trimmed();
    if (text.isEmpty()) return;
    const qsizetype end = text.indexOf(QRegularExpression("[\\s{]"));
    run_.send(text.left(end), end < 0 ? QString() : text.mid(end).trimmed(), queueOnly_->isChecked());
    typed_->selectAll();
}

void EventsDock::refresh() {
    const ChartView& view = run_.view();
    typed_->setEnabled(run_.chart().chart && (!run_.isBrain() || view.status != ChartStatus::Gone));
    refreshButtons();
    refreshRemarks();
    showList(*internal_, toQtList(view.internalQueue));
    showList(*external_, run_.externalQueue());
    QStringList timers;
    for (const PendingChartTimer& timer : view.timers) {
        const QString left = tr("%1 s").arg(toSeconds(timer.remaining), 0, 'f', 1);
        timers << (isTimerEvent(timer.event) ? left : tr("%1 in %2").arg(toQt(timer.event), left));
    }
    showList(*timers_, timers);
}

/// A button that stays is left alone, so that a click is not lost while the chart plays.
void EventsDock::refreshButtons() {
    const ChartView& view = run_.view();
    std::map<QString, QPushButton*> before = std::exchange(buttons_, {});
    bool changed = false;
    for (const AvailableEvent& event : std::span(view.events).first(std::min(view.events.size(), maxButtons))) {
        const QString name = toQt(event.name);
        auto kept = before.extract(name);
        QPushButton* button = kept ? kept.mapped() : new QPushButton(plainLabel(name));
        if (!kept) {
            changed = true;
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            connect(button, &QPushButton::clicked, this,
                    [this, name] { run_.send(name, {}, queueOnly_->isChecked()); });
        }
        QStringList tip{event.guarded ? tr("Send %1, which a guard may refuse").arg(name) : tr("Send %1").arg(name)};
        const std::size_t named = std::min(event.transitions.size(), maxNamedTransitions);
        for (const TransitionId transition : std::span(event.transitions).first(named))
            tip << nameOf(run_.selection().chart(), transition);
        if (named < event.transitions.size()) tip << tr("and %1 more").arg(event.transitions.size() - named);
        button->setToolTip(plainToolTip(tip.join('\n')));
        button->setEnabled(true);
        buttons_.emplace(name, button);
    }
    const bool any = !buttons_.empty();
    // While there are few buttons, unavailable ones stay, disabled, so that none moves under the pointer.
    const QStringList named = names_->stringList();
    const bool keepsDisabled = buttons_.size() + before.size() <= maxKeptButtons &&
                               std::ranges::all_of(before, [&](const auto& old) { return named.contains(old.first); });
    bool lostFocus = false;
    for (const auto& [name, button] : before) {
        // Left alone, the focus would pass to a text field, which takes the tools' keys.
        lostFocus |= button->hasFocus();
        button->clearFocus();
        button->setEnabled(false);
        if (!keepsDisabled) delete button;
    }
    QPushButton* nextFocus = any ? buttons_.begin()->second : nullptr;
    if (keepsDisabled) buttons_.merge(before);
    if (changed || !before.empty()) placeButtons();
    if (lostFocus && nextFocus) nextFocus->setFocus();
    if (lostFocus && !nextFocus) emit focusFreed();
    hint_->setVisible(!any);
    hint_->setText(view.status == ChartStatus::Gone      ? tr("The events that a chart can take appear here.")
                   : view.status == ChartStatus::Created ? tr("Step (F10) to start the chart.")
                   : !view.timers.empty() ? tr("Only timers move it now. Step with F10, or play with F5.")
                                          : tr("No active state waits for an event."));
}

void EventsDock::placeButtons() {
    int widest = 1;
    for (const auto& [name, button] : buttons_) {
        grid_->removeWidget(button);
        widest = std::max(widest, fontMetrics().horizontalAdvance(name) + 18);
    }
    const int columns = std::clamp((width() - 24) / widest, 1, 4);
    int place = 0;
    QWidget* previous = typed_;
    for (const auto& [name, button] : buttons_) {
        grid_->addWidget(button, place / columns, place % columns);
        setTabOrder(std::exchange(previous, button), button);
        ++place;
    }
}

void EventsDock::refreshRemarks() {
    // The rest is in the tooltip, so that the dock keeps its size.
    constexpr qsizetype longest = 170;
    QStringList lines;
    bool problem = false;
    for (const ChartRun::Remark& remark : run_.remarks()) {
        lines << remark.text;
        problem |= remark.isProblem;
    }
    const QString text = lines.join('\n');
    QPalette colours;
    if (problem) colours.setColor(QPalette::Text, problemColour());
    remarks_->setPalette(colours);
    remarks_->setText(text.size() > longest ? text.left(longest) + "…" : text);
    remarks_->setToolTip(plainToolTip(text));
    remarks_->setVisible(!lines.isEmpty());
}

void EventsDock::resizeEvent(QResizeEvent* /*event*/) {
    placeButtons();
    refresh();
}

} // namespace gridwright
