// Lets the user map a level's layers, tiles, values or colours to terrains, beside a live picture of the result.
#pragma once

#include "widgets/kit/job.h"

#include <gridwright/io/levels/mapping.h>

#include <QDialog>

#include <map>

class QLabel;

namespace gridwright {

class DataTable;

class ImportDialog : public QDialog {
    Q_OBJECT

public:
    using Level = levels::Level;
    using ReadLevel = std::function<Result<Level>(const QString& path, const std::string& name)>;

    /// Starts from as much of `mapping` as fits the level. `readLevel` is for when the user chooses another.
    ImportDialog(QWidget* parent, std::shared_ptr<const Level> level, Mapping mapping, Terrains terrains,
                 ReadLevel readLevel);

    /// The user may have chosen another of the file's levels.
    const std::shared_ptr<const Level>& level() const { return level_; }
    Mapping mapping() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* buildOptions();
    QWidget* buildTable();
    QWidget* buildTerrainButtons();
    void showMapping(const Mapping& mapping);
    bool chooseLevel(const std::string& name);
    std::vector<std::string> selectedSelectors() const;
    const Terrain* terrainOf(int row) const;

    /// With null, the selected rows no longer have a rule.
    void assign(const Terrain* terrain);
    void refreshPreview();

    std::shared_ptr<const Level> level_;
    Mapping options_; ///< All but the rules.
    Terrains terrains_;
    ReadLevel readLevel_;
    std::vector<levels::Feature> rows_;
    std::map<std::string, TerrainId> assigned_;
    DataTable* table_ = nullptr;
    QLabel* hint_;
    QLabel* preview_;
    QLabel* summary_;
    Job job_;
};

} // namespace gridwright
