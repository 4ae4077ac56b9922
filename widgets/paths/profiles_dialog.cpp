#include "widgets/paths/search_docks.h"

#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/scenario/references.h>

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>
#include <QToolBar>

namespace gridwright {
namespace {

class ProfilesDialog : public FormDialog {
public:
    ProfilesDialog(QWidget* parent, const Scenario& scenario)
        : FormDialog(parent, tr("Movement Profiles")), terrains_(scenario.map.terrains), paths_(scenario.paths),
          highestIds_(highestIdsOf(scenario)) {
        names_ = new TableModel(
            [this] { return paths_.profiles.size(); },
            {{.title = tr("Profile"),
              .tip = tr("Double-click to rename"),
              .value = [this](int row) { return toQt(paths_.profiles[row].name); },
              .edit = [this](int row,
                             const QVariant& name) { paths_.profiles[row].name = name.toString().toStdString(); }}},
            this);
        list_ = new TableView(names_, tr("Add a profile with the + button."));
        const QList<QAction*> buttons{
            makeAction(this, {tr("Add"), tr("Add a profile"), "add"}, [this] { addProfile(); }),
            makeAction(this, {tr("Remove"), tr("Remove the profile"), "remove"}, [this] { removeProfile(); })};
        add({}, stacked(Qt::Vertical, {list_, makeButtonRow(buttons)}));
        gait_ = addChoice(tr("&Gait"), toQtList(gaitNames), 0);
        gap_ = addNumber(tr("&Longest gap"), 1, maxGap, 1);
        opensDoors_ = add({}, new QCheckBox(tr("Opens &doors")));
        opensDoors_->setToolTip(tr("An agent with this profile opens the doors in its way, unless they are locked"));
        costs_ = new TableModel([this] { return selected() ? terrains_.size() : 0; }, costColumns(), this);
        add({}, new TableView(costs_, {}))->setMinimumHeight(150);
        error_ = add({}, makePlainLabel());

        connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { showSelected(); });
        connect(gait_, &QComboBox::activated, this, [this](int gait) {
            selected()->gait = static_cast<Gait>(gait);
            showSelected();
        });
        connect(gap_, &QSpinBox::valueChanged, this, [this](int gap) { selected()->gap = gap; });
        connect(opensDoors_, &QCheckBox::clicked, this, [this](bool opens) { selected()->opensDoors = opens; });
        list_->selectRow(0);
        showSelected();
    }

    const Paths& paths() const { return paths_; }

private:
    Profile* selected() {
        const int row = list_->selectedRow();
        return row >= 0 && row < std::ssize(paths_.profiles) ? &paths_.profiles[row] : nullptr;
    }

    std::vector<TableModel::Column> costColumns() {
        const auto own = [this](int row) { return selected()->costs.contains(terrains_[row].id); };
        const auto cost = [this](int row) { return toQt(costToString(selected()->costOf(terrains_[row]))); };
        return {
            {.title = tr("Terrain"),
             .value = [this](int row) { return toQt(terrains_[row].name); },
             .icon = [this](int row) { return swatch(terrains_[row].colour); }},
            {.title = tr("Its cost for this profile"),
             .tip = tr("Double-click to type a cost or \"blocked\". Leave it empty for the default."),
             .value = [=](int row) { return own(row) ? cost(row) : QString(); },
             .text = [=](int row) { return own(row) ? cost(row) : tr("%1 (default)").arg(cost(row)); },
             .edit = [this](int row, const QVariant& text) { setCost(terrains_[row].id, text.toString().trimmed()); }}};
    }

    void setCost(TerrainId terrain, const QString& text) {
        const auto cost = parseCost(text.toStdString());
        error_->setText(cost || text.isEmpty() ? QString() : sentence(cost.error().message));
        if (cost) selected()->costs[terrain] = *cost;
        if (text.isEmpty()) selected()->costs.erase(terrain);
    }

    void showSelected() {
        const Profile* profile = selected();
        setFieldEnabled(gait_, profile != nullptr);
        setFieldEnabled(gap_, profile && profile->gait == Gait::Jump);
        setFieldEnabled(opensDoors_, profile != nullptr);
        opensDoors_->setChecked(profile && profile->opensDoors);
        costs_->refresh();
        if (!profile) return;
        gait_->setCurrentIndex(static_cast<int>(profile->gait));
        gap_->setValue(profile->gap);
    }

    void addProfile() {
        const Id<Profile> id = unusedId(paths_.profiles, highestIds_);
        paths_.profiles.push_back({id, tr("profile %1").arg(id.value).toStdString()});
        names_->refresh();
        list_->selectRow(names_->rowCount() - 1);
    }

    void removeProfile() {
        if (!selected()) return;
        for (Query& query : paths_.queries)
            if (query.profile == selected()->id) query.profile = {};
        paths_.profiles.erase(paths_.profiles.begin() + list_->selectedRow());
        names_->refresh();
        showSelected();
    }

    Terrains terrains_;
    Paths paths_;
    HighestIds highestIds_;
    TableModel* names_;
    TableView* list_;
    TableModel* costs_;
    QComboBox* gait_;
    QSpinBox* gap_;
    QCheckBox* opensDoors_;
    QLabel* error_;
};

} // namespace

void editProfiles(QWidget* parent, Document& document) {
    ProfilesDialog dialog(parent, document.scenario());
    if (dialog.exec() == QDialog::Accepted) document.submit(tr("Edit the profiles"), SetPaths{dialog.paths()});
}

} // namespace gridwright
