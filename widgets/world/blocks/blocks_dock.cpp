#include "widgets/world/blocks/blocks_dock.h"

#include "widgets/kit/actions.h"
#include "widgets/world/blocks/block_canvas.h"

#include <gridwright/debug/run_inspection.h>
#include <gridwright/world/agents/agent_inspection.h>

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolBar>

namespace gridwright {

using namespace std::chrono_literals;

BlocksDock::BlocksDock(WorldSelection& selection)
    : RunView(selection.document(), 16ms), selection_(selection), choices_(new QComboBox), delay_(new QDoubleSpinBox),
      canvas_(new BlockCanvas) {
    describeField(choices_, tr("Program"), tr("The block programs"));
    describeField(delay_, tr("Delay"), tr("The pause after each action. With none, it runs one a tick"));
    choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choices_->setPlaceholderText(tr("No programs yet"));
    delay_->setPrefix(tr("delay "));
    delay_->setSuffix(tr(" s"));
    delay_->setSingleStep(0.05);
    delay_->setKeyboardTracking(false);
    QAction* add = makeAction(this, {tr("Add"), tr("Add a block program"), "add"},
                              [this] { addWorldItem(selection_, newItem(scenario(), selection_.world().programs)); });
    stackIn(this, Qt::Vertical, {stacked(Qt::Horizontal, {choices_, delay_, makeButtonRow({add})}), canvas_}, 1);
    setFocusProxy(canvas_);

    connect(canvas_, &BlockCanvas::edited, this, &BlocksDock::store);
    connect(delay_, &QDoubleSpinBox::valueChanged, this, [this](double seconds) {
        BlockProgram changed = *findById(selection_.world().programs, program_);
        changed.delay = *fromSeconds(seconds);
        store(tr("Change the delay"), changed);
    });
    connect(choices_, &QComboBox::activated, this,
            [this](int index) { selection_.choose(selection_.world().programs[index].id); });
    connect(&selection, &WorldSelection::itemChosen, this, [this] {
        if (const auto* chosen = std::get_if<Id<BlockProgram>>(&selection_.item())) display(*chosen);
    });
    connect(&selection, &WorldSelection::agentsSelected, this, [this] {
        if (const auto view = viewAgent(run().simulation(), selection_.agent()); view && !selection_.isRestoring())
            if (const auto* running = std::get_if<Id<BlockProgram>>(&view->brain)) display(*running);
        refreshSoon();
    });
    connect(&document(), &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::World)) followDocument();
    });
    document().session().keep(
        "blocks", this, [this] { return choices_->currentText(); },
        [this](const QJsonValue& name) {
            if (const BlockProgram* found = findNamed(selection_.world().programs, name)) display(found->id);
        });
    followDocument();
}

void BlocksDock::goTo(int block) {
    canvas_->selectNumber(block);
}

/// The first block that is dropped in a world without programs makes one.
void BlocksDock::store(const QString& name, BlockProgram program) {
    if (!program.id) {
        const BlockProgram first = newItem(scenario(), selection_.world().programs);
        program.id = first.id;
        program.name = first.name;
    }
    submit(name, putItem(std::move(program)));
}

void BlocksDock::followDocument() {
    choices_->clear();
    for (const BlockProgram& program : selection_.world().programs)
        choices_->addItem(toQt(program.name));
    display(program_);
}

void BlocksDock::display(Id<BlockProgram> program) {
    const std::vector<BlockProgram>& programs = selection_.world().programs;
    const BlockProgram* found = findById(programs, program);
    if (!found && !programs.empty()) found = programs.data();
    const BlockProgram none;
    const BlockProgram& displayed = found ? *found : none;
    program_ = displayed.id;
    choices_->setCurrentIndex(found ? static_cast<int>(found - programs.data()) : -1);
    const QSignalBlocker blocker(delay_);
    delay_->setEnabled(found != nullptr);
    delay_->setValue(toSeconds(displayed.delay));
    canvas_->setProgram(displayed);
    refreshSoon();
}

/// It lights the selected agent's blocks if that runs this program, and else those of the first that does.
void BlocksDock::refresh() {
    AgentId runner;
    if (program_)
        for (const AgentId agent : livingAgents(shown()))
            if (brainOf(shown(), agent) == Brain(program_) && (!runner || agent == selection_.agent())) runner = agent;
    const auto view = viewAgent(shown(), runner);
    canvas_->setRunning(view ? view->runningBlock : BlockPath());
}

} // namespace gridwright
