// The import dialog's second page: which classes or entities become agents, doors or links, and what each object
// became.
#pragma once

#include "widgets/importing/trial_import.h"

#include <QStringList>
#include <QWidget>

class QComboBox;

namespace gridwright {

class DataTable;

class ObjectsPage : public QWidget {
    Q_OBJECT

public:
    /// `agentTypes` are the scenario's own, which are offered for agents.
    ObjectsPage(std::vector<ObjectRule> rules, const QStringList& agentTypes);

    /// A rule for a class that the level lacks is kept, and is listed with no objects.
    void showLevel(std::shared_ptr<const levels::Level> level);

    /// They must be those of the level that is shown.
    void showOutcomes(std::shared_ptr<const std::vector<ObjectOutcome>> outcomes);

    const std::vector<ObjectRule>& rules() const { return rules_; }
    bool hasClasses() const { return !classes_.empty(); }

    /// Of the selected object, or else of all those of the selected classes.
    std::vector<Rect> selectedAreas() const;

signals:
    void rulesChanged();
    void selectionChanged();
    void objectChosen(gridwright::Rect area);

private:
    QWidget* buildClassTable();
    QWidget* buildRoleButtons();
    QWidget* buildTypeField(const QStringList& agentTypes);
    QWidget* buildObjectTable();

    std::vector<int> selectedClasses() const;
    const ObjectRule* ruleOf(int row) const;
    std::optional<levels::ItemKind> kindOf(int row) const;
    QString becomes(int row) const;
    const ObjectOutcome& outcomeOf(const levels::Object* object) const;

    /// With no role, the selected classes no longer have a rule.
    void assign(std::optional<ObjectRole> role, const std::string& type = {});
    void applyType();
    void followSelection();
    void showType();

    std::vector<ObjectRule> rules_;
    std::shared_ptr<const levels::Level> level_;
    std::vector<levels::ObjectClass> classes_;
    std::shared_ptr<const std::vector<ObjectOutcome>> outcomes_;
    std::vector<const levels::Object*> members_; ///< Of the selected classes.
    DataTable* classTable_ = nullptr;
    DataTable* objectTable_ = nullptr;
    QWidget* roles_ = nullptr;
    QComboBox* type_ = nullptr;
};

} // namespace gridwright
