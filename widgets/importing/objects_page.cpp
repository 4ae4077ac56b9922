#include "widgets/importing/objects_page.h"

#include "widgets/importing/choice_row.h"
#include "widgets/importing/import_preview.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/base/text.h>

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

#include <set>

namespace gridwright {

ObjectsPage::ObjectsPage(std::vector<ObjectRule> rules, const QStringList& agentTypes) : rules_(std::move(rules)) {
    auto* column = new QVBoxLayout(this);
    column->addWidget(makePlainLabel(tr("Objects come along as zones, routes and objects. Select a class to make "
                                        "agents, doors or links of it. A re-import then moves those too.")));
    column->addWidget(buildClassTable(), 3);
    column->addWidget(buildRoleButtons());
    column->addWidget(buildTypeField(agentTypes));
    column->addWidget(buildObjectTable(), 2);
    setFocusProxy(classTable_);
    followSelection();
}

void ObjectsPage::showLevel(std::shared_ptr<const levels::Level> level) {
    classTable_->clearSelection();
    classes_ = listClasses(*level);
    level_ = std::move(level);
    for (const ObjectRule& rule : rules_)
        if (std::ranges::none_of(classes_,
                                 [&](const auto& one) { return equalIgnoringCase(one.name, rule.className); }))
            classes_.push_back({rule.className});
    showOutcomes(nullptr);
}

void ObjectsPage::showOutcomes(std::shared_ptr<const std::vector<ObjectOutcome>> outcomes) {
    outcomes_ = std::move(outcomes);
    classTable_->refresh();
    objectTable_->refresh();
}

std::vector<Rect> ObjectsPage::selectedAreas() const {
    if (const int row = objectTable_->selectedRow(); row >= 0) return {outcomeOf(members_[row]).area};
    std::vector<Rect> areas;
    areas.reserve(members_.size());
    for (const levels::Object* object : members_)
        areas.push_back(outcomeOf(object).area);
    return areas;
}

QWidget* ObjectsPage::buildClassTable() {
    classTable_ = new DataTable(
        tr("Classes"), [this] { return classes_.size(); },
        {{.title = tr("Class or entity"),
          .tip = tr("Objects with no class go by their names, or else by their layer's, in italics"),
          .value = [this](int row) { return toQt(classes_[row].name); }},
         {.title = tr("Count"),
          .tip = tr("How many objects have it"),
          .value = [this](int row) { return static_cast<qlonglong>(classes_[row].objects.size()); },
          .decimals = 0},
         {.title = tr("Becomes"),
          .tip = tr("In the colour that the picture gives it"),
          .value = [this](int row) { return becomes(row); },
          .icon =
              [this](int row) { return kindOf(row) ? QVariant(swatch(previewColourOf(*kindOf(row)))) : QVariant(); }}},
        tr("The level has no objects to choose from."));
    classTable_->setRowData(Qt::FontRole, [this](int row) {
        QFont font = classTable_->font();
        font.setItalic(classes_[row].byName);
        return font;
    });
    classTable_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    connect(classTable_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ObjectsPage::followSelection);
    return classTable_;
}

QWidget* ObjectsPage::buildRoleButtons() {
    const auto roleAction = [this](ObjectRole role, const QString& text, const QString& tip) {
        QAction* action = makeAction(this, {text, tip}, [this, role] {
            assign(role);
            showType();
        });
        action->setIcon(swatch(previewColourOf(static_cast<levels::ItemKind>(role))));
        return action;
    };
    return roles_ = makeChoiceRow(
               tr("Make"),
               {roleAction(
                    ObjectRole::Agent, tr("agents"),
                    tr("Numbers become stats. A line, a list of points or a reference to a line gives waypoints")),
                roleAction(ObjectRole::Door, tr("doors"),
                           tr("Each is shut, unless it has the property open. The property locked locks it")),
                roleAction(ObjectRole::Link, tr("links"),
                           tr("Each leads to the point or the object that a property names, or along its own line")),
                makeAction(this, {tr("Leave as drawn"), tr("Keep them as zones, routes and objects")}, [this] {
                    assign(std::nullopt);
                    showType();
                })});
}

QWidget* ObjectsPage::buildTypeField(const QStringList& agentTypes) {
    type_ = new QComboBox;
    type_->setObjectName("Agent type");
    type_->setEditable(true);
    type_->setCompleter(nullptr); // It would turn a new name into an old one that starts in the same way.
    type_->setInsertPolicy(QComboBox::NoInsert);
    type_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    type_->addItems(agentTypes);
    type_->setToolTip(tr("One of the scenario's types, or the name of a new one. By default it is the class's name"));
    type_->lineEdit()->setPlaceholderText(tr("Named as the class"));
    connect(type_, &QComboBox::activated, this, &ObjectsPage::applyType);
    connect(type_->lineEdit(), &QLineEdit::textEdited, this, &ObjectsPage::applyType);
    auto* label = new QLabel(tr("Agent t&ype"));
    label->setBuddy(type_);
    QWidget* row = stacked(Qt::Horizontal, {label, type_}, 1);
    row->layout()->setSpacing(6);
    return row;
}

QWidget* ObjectsPage::buildObjectTable() {
    const auto outcome = [this](int row) -> const ObjectOutcome& { return outcomeOf(members_[row]); };
    objectTable_ = new DataTable(
        tr("Objects"), [this] { return members_.size(); },
        {{.title = tr("Name"),
          .tip = tr("As scripts will know it"),
          .value = [=](int row) { return outcome(row).name.left(28); }},
         {.title = tr("At"),
          .tip = tr("Its first cell"),
          .value =
              [=](int row) {
                  const Rect area = outcome(row).area;
                  return area.empty() ? QString() : toQt(toString(area.origin()));
              }},
         {.title = tr("Gets"),
          .tip = tr("What its properties or fields give it. Scripts can also read all of them"),
          .value = [=](int row) { return outcome(row).details; }}},
        tr("Select a class to see what each of its objects gets."), 2);
    objectTable_->setRowData(Qt::ToolTipRole, [=](int row) { return outcome(row).name + '\n' + outcome(row).details; });
    connect(objectTable_, &TableView::rowSelected, this, [=, this](int row) {
        emit selectionChanged();
        if (!outcome(row).area.empty()) emit objectChosen(outcome(row).area);
    });
    return objectTable_;
}

std::vector<int> ObjectsPage::selectedClasses() const {
    std::vector<int> rows;
    for (const QItemSelectionRange& range : classTable_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    return rows;
}

const ObjectRule* ObjectsPage::ruleOf(int row) const {
    return levels::findObjectRule(rules_, classes_[row].name);
}

/// Its rule's, or else what the first of its objects became.
std::optional<levels::ItemKind> ObjectsPage::kindOf(int row) const {
    if (const ObjectRule* rule = ruleOf(row)) return static_cast<levels::ItemKind>(rule->role);
    for (const levels::Object* object : classes_[row].objects)
        if (const auto kind = outcomeOf(object).kind) return kind;
    return std::nullopt;
}

QString ObjectsPage::becomes(int row) const {
    const auto plural = [](auto kind) { return toQt(levels::itemKindNames[static_cast<int>(kind)]) + 's'; };
    if (const ObjectRule* rule = ruleOf(row))
        return plural(rule->role) + (rule->type.empty() ? QString() : ": " + toQt(rule->type).left(20));
    std::set<levels::ItemKind> kinds;
    for (const levels::Object* object : classes_[row].objects)
        if (const auto kind = outcomeOf(object).kind) kinds.insert(*kind);
    QStringList names;
    for (const levels::ItemKind kind : kinds)
        names << plural(kind);
    return names.join(", ");
}

const ObjectOutcome& ObjectsPage::outcomeOf(const levels::Object* object) const {
    static const ObjectOutcome notYetKnown;
    return outcomes_ ? (*outcomes_)[object - level_->objects.data()] : notYetKnown;
}

void ObjectsPage::assign(std::optional<ObjectRole> role, const std::string& type) {
    const std::vector<int> rows = selectedClasses();
    std::set<const ObjectRule*> replaced;
    std::set<std::string_view> names;
    for (const int row : rows) {
        names.insert(classes_[row].name);
        replaced.insert(ruleOf(row));
    }
    // A rule in another letter case goes too, unless that is another class's own name.
    std::set<std::string_view> others;
    for (const levels::ObjectClass& one : classes_)
        if (!names.contains(one.name)) others.insert(one.name);
    std::vector<ObjectRule> rules;
    for (const ObjectRule& rule : rules_)
        if (!names.contains(rule.className) && (!replaced.contains(&rule) || others.contains(rule.className)))
            rules.push_back(rule);
    for (const int row : rows)
        if (role) rules.push_back({classes_[row].name, *role, type});
    rules_ = std::move(rules);
    classTable_->refresh();
    emit rulesChanged();
}

void ObjectsPage::applyType() {
    assign(ObjectRole::Agent, type_->currentText().trimmed().toStdString());
}

void ObjectsPage::followSelection() {
    const std::vector<int> rows = selectedClasses();
    objectTable_->clearSelection();
    members_.clear();
    for (const int row : rows)
        members_.insert(members_.end(), classes_[row].objects.begin(), classes_[row].objects.end());
    objectTable_->refresh();
    roles_->setEnabled(!rows.empty());
    showType();
    emit selectionChanged();
}

void ObjectsPage::showType() {
    const int row = classTable_->selectedRow();
    const ObjectRule* rule = row < 0 ? nullptr : ruleOf(row);
    type_->parentWidget()->setEnabled(rule && rule->role == ObjectRole::Agent);
    type_->setCurrentIndex(-1);
    type_->setEditText(rule ? toQt(rule->type) : QString());
}

} // namespace gridwright
