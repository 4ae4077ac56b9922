// The import dialog's first page: which of the level's layers, tiles, values or colours become which terrain.
#pragma once

#include <gridwright/io/levels/level.h>

#include <QWidget>

#include <map>

class QLabel;
class QLineEdit;

namespace gridwright {

class Banner;
class DataTable;

class TerrainPage : public QWidget {
    Q_OBJECT

public:
    /// The first of `terrains` is the ground.
    explicit TerrainPage(Terrains terrains);

    /// Starts from as many of `rules` as fit the level, or with none from what its file says.
    void showLevel(std::shared_ptr<const levels::Level> level, const std::vector<MappingRule>& rules);

    /// Empty while they are what the file says.
    std::vector<MappingRule> rules() const;
    bool hasRules() const { return !rows_.assigned.empty(); }

    /// Whether the file gives competing walls, and the user has not yet chosen.
    bool awaitsAnswer() const { return !level_->doubts.empty() && !hasRules(); }

    std::vector<std::string> selectedSelectors() const;

signals:
    void rulesChanged();
    void selectionChanged();

private:
    struct Rows {
        std::vector<levels::Feature> features;
        std::map<std::string, TerrainId> assigned; ///< By selector.
        QStringList gone;                          ///< The selectors of rules that no longer fit.
    };

    static Rows rowsFor(const levels::Level& level, const std::vector<MappingRule>& rules, const Terrains& terrains);

    QWidget* buildTable();
    QWidget* buildTerrainButtons();
    QWidget* buildSelectorField();
    void showQuestion();

    const Terrain* terrainOf(int row) const;
    const Terrain* firstBlocked() const;
    bool isCandidate(int row) const;
    std::vector<std::string> candidates() const;

    /// With null, they no longer have a rule.
    void assign(const std::vector<std::string>& selectors, const Terrain* terrain);
    void addTypedSelector();
    void invertSelected();

    /// Adds a row for each that has none.
    void select(const std::vector<std::string>& selectors);

    Terrains terrains_;
    std::shared_ptr<const levels::Level> level_;
    Rows rows_;
    Banner* question_;
    QAction* joinCandidates_;
    DataTable* table_ = nullptr;
    QLineEdit* typed_ = nullptr;
    QLabel* fault_;
};

} // namespace gridwright
